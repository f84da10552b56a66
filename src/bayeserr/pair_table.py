"""The exact error and every measure, for each pair of classes."""

import numpy as np
import pandas as pd

from bayeserr.classes import Classes
from bayeserr.two_class.exact import exact_error
from bayeserr.two_class.measures import MEASURES


def separability(classes: Classes) -> pd.DataFrame:
    """A row for each pair, worst first: `class_1`, `class_2`, `error`, `log_error` and a column for each measure.

    The error is that of the two classes alone, with their priors scaled to sum to 1. `attrs["ranges"]` gives
    each measure's range.
    """
    pairs = classes.pairs()
    first, second = np.triu_indices(classes.n_classes, 1)
    exact = exact_error(pairs)
    table = pd.DataFrame(
        {
            "class_1": [classes.names[index] for index in first],
            "class_2": [classes.names[index] for index in second],
            "error": exact.error,
            "log_error": exact.log_error,
            **{name: measure.function(pairs) for name, measure in MEASURES.items()},
        }
    ).sort_values("log_error", ascending=False, kind="stable", ignore_index=True)
    table.attrs["ranges"] = {name: measure.range for name, measure in MEASURES.items()}
    return table
