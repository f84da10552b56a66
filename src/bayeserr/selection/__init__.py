"""Choose the features that tell the classes apart best."""

from bayeserr.selection.criteria import AGGREGATES, CRITERIA
from bayeserr.selection.select import select_by_size, select_features
from bayeserr.selection.strategy import SEARCHES

__all__ = ["AGGREGATES", "CRITERIA", "SEARCHES", "select_by_size", "select_features"]
