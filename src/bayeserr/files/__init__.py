"""Read samples and class statistics from files, and write statistics. docs/formats.md describes the formats."""

from bayeserr.files.dataset import Dataset, open_dataset
from bayeserr.files.options import ReadOptions
from bayeserr.files.readers import (
    DroppedSamplesWarning,
    read_classes,
    read_samples,
    read_statistics,
    read_unlabelled,
)
from bayeserr.files.statistics_json import write_statistics
from bayeserr.files.stream import Samples

__all__ = [
    "Dataset",
    "DroppedSamplesWarning",
    "ReadOptions",
    "Samples",
    "open_dataset",
    "read_classes",
    "read_samples",
    "read_statistics",
    "read_unlabelled",
    "write_statistics",
]
