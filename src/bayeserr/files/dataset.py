"""Any supported file as class statistics, with its samples if it has them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bayeserr.exceptions import InputError
from bayeserr.files.description import Description
from bayeserr.files.formats import holds_statistics, open_source, open_statistics, reading
from bayeserr.files.labels import find_classes
from bayeserr.files.names import find_columns
from bayeserr.files.options import FilePath, ReadOptions
from bayeserr.files.stream import SampleStream
from bayeserr.statistics import Statistics


@dataclass(frozen=True)
class Dataset:
    statistics: Statistics
    description: Description
    samples: SampleStream | None = None
    shrinkage: float = 0.0
    """How far the covariances are from the samples' own."""


def open_dataset(path: FilePath, *, progress: Callable[[int], None] | None = None, **options: Any) -> Dataset:
    """Read a file in bounded memory. The options are those of `ReadOptions`; `progress` gets a count of samples."""
    path, chosen = Path(path), ReadOptions(**options)
    with reading(path):
        if holds_statistics(path):
            return _statistics_dataset(path, chosen)
        samples = SampleStream(path, open_source(path, chosen, labelled=True), chosen, progress)
        with samples.description.explaining():
            return Dataset(samples.statistics(), samples.description, samples)


def _statistics_dataset(path: Path, options: ReadOptions) -> Dataset:
    if options.label is not None or options.group is not None:
        raise InputError("This holds class statistics and no samples, so --label and --group do not apply.")
    statistics, shrinkage = open_statistics(path, options)
    if options.features is not None:
        columns = find_columns([str(feature) for feature in statistics.features], options.features)
        statistics = statistics.subset([statistics.features[column] for column in columns])
    if options.classes is not None:
        rows = sorted(find_classes(statistics.names, options.classes))
        statistics = statistics.subset(names=[statistics.names[row] for row in rows])
    notes = [f"The covariances were saved with shrinkage {shrinkage:g}."] if shrinkage else []
    return Dataset(statistics, Description(path=path, features=statistics.features, notes=notes), shrinkage=shrinkage)
