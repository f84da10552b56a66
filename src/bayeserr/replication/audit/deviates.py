"""How normal, how independent and how costly the period's deviates are."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.optimize.elementwise import find_root
from scipy.special import ndtr
from scipy.stats import irwinhall

from bayeserr.replication.audit.generators import (
    METHODS,
    RANDU_MODULUS,
    SUMMED,
    Shape,
    Source,
    hastings_quantile,
    normal_sources,
)
from bayeserr.replication.audit.operations import tallied

LAGS = 24
TAIL_POINTS = np.arange(51) / 10
SMALLEST_UNIFORM = 1 / RANDU_MODULUS


def deviate_tables(deviates: int, seed: int) -> dict[str, pd.DataFrame]:
    return {
        "deviate_correlation": deviate_correlation(deviates, seed),
        "deviate_tails": deviate_tails(),
        "deviate_methods": deviate_methods(),
    }


def deviate_correlation(deviates: int, seed: int) -> pd.DataFrame:
    """Each source's largest serial correlation, over lags 1 to 24."""
    records = []
    for (uniforms, method), source in normal_sources(np.random.default_rng(seed)).items():
        values = source((deviates,))
        values = (values - values.mean()) / values.std()
        correlations = [values[lag:] @ values[:-lag] / deviates for lag in range(1, LAGS + 1)]
        records.append(
            {
                "uniforms": uniforms,
                "method": method,
                "deviates": deviates,
                "lags": LAGS,
                "largest_correlation": np.abs(correlations).max(),
                "standard_error": deviates**-0.5,
            }
        )
    return pd.DataFrame(records)


def deviate_tails() -> pd.DataFrame:
    """The exact chance that each method, fed perfect uniforms, exceeds z."""
    tails = {"sums of twelve": irwinhall.cdf(SUMMED / 2 - TAIL_POINTS, SUMMED), "Hastings": _hastings_tail(TAIL_POINTS)}
    return pd.concat(
        pd.DataFrame({"method": method, "z": TAIL_POINTS, "tail": tail, "normal_tail": ndtr(-TAIL_POINTS)})
        for method, tail in tails.items()
    ).reset_index(drop=True)


def _hastings_tail(z: np.ndarray) -> np.ndarray:
    found = find_root(lambda tail, z: hastings_quantile(tail) + z, (SMALLEST_UNIFORM, 0.75), args=(z,))
    return found.x


def deviate_methods() -> pd.DataFrame:
    """What one deviate costs by each method, and the largest that 31-bit uniforms can give."""
    records = []
    for name, method in METHODS.items():
        tally = _operations_for_one(method)
        reach = -method(lambda shape: np.full(shape, SMALLEST_UNIFORM), (1,))[0]
        records.append(
            {
                "method": name,
                "uniforms": tally.pop("uniform"),
                "logs_and_roots": tally.pop("log", 0) + tally.pop("sqrt", 0),
                "other_operations": tally.total(),
                "reach": reach,
                "normal_mass_beyond": 2 * ndtr(-reach),
            }
        )
    return pd.DataFrame(records)


def _operations_for_one(method: Callable[[Source, Shape], np.ndarray]) -> Counter[str]:
    tally: Counter[str] = Counter()

    def uniforms(shape: Shape) -> np.ndarray:
        tally["uniform"] += math.prod(shape)
        return tallied(np.full(shape, 0.25), tally)

    method(uniforms, (1,))
    return tally
