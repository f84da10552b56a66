"""What tables and images have in common: blocks of samples, as the file holds them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bayeserr.files.labels import Coded


class Block(NamedTuple):
    X: np.ndarray
    """A row for each sample, with NaN for what the file says is missing."""
    rows: np.ndarray
    """Where each sample stands in the file, counting from 1."""
    labels: Coded | None
    groups: Coded | None


@dataclass(frozen=True)
class Source:
    features: tuple[str, ...]
    blocks: Callable[[], Iterator[Block]]
    label: str | None
    group: str | None
    unit: str
    """What a sample is called: a row or a pixel."""
    ignored: dict[str, str] = field(default_factory=dict)
    """The role of each column that was left out without being asked."""
    notes: list[str] = field(default_factory=list)
    files: tuple[Path, ...] = ()
    """Files that are read besides the one that was named."""
