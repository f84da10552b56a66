"""What each sample-size rule really delivers, by the exact binomial law."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtri

from bayeserr.confidence import binomial_interval, half_width, sample_size, worst_miss_rate
from bayeserr.replication.audit.count_laws import count_law, miss_rate

RULES = {"B2": "chebyshev", "Hoeffding": "hoeffding", "exact": "exact", "B3": "normal"}
B1_ACCURACY = 0.8
"""Of every class, as in the paper's example."""
LITERAL_B3 = "B3 read literally"
INTERVAL_SAMPLES = (20, 50, 100, 200, 400, 1000, 10_000, 100_000)
INTERVAL_PROPORTIONS = (0.5, 0.7, 0.9)


def coverage_tables(deltas: Sequence[float], confidences: Sequence[float]) -> dict[str, pd.DataFrame]:
    return {"coverage": coverage(deltas, confidences), "binomial_intervals": binomial_intervals()}


def coverage(deltas: Sequence[float], confidences: Sequence[float]) -> pd.DataFrame:
    """Each rule's sample size, and the real chance of missing by δ or more at the worst accuracy that it allows.

    Selective sampling is at its worst when all classes are equally accurate, and its count is then binomial.
    """
    records = []
    for delta in deltas:
        for confidence in confidences:
            size = sample_size(delta, confidence, "chebyshev", class_accuracies=[B1_ACCURACY])
            records.append(
                ("B1", delta, confidence, size, miss_rate(count_law([size], [B1_ACCURACY]), B1_ACCURACY, delta))
            )
            sizes = {rule: sample_size(delta, confidence, method) for rule, method in RULES.items()}
            # Equation 8 calls α the confidence, and then takes z from Φ(z) = 1 − α/2.
            sizes[LITERAL_B3] = int(np.ceil((ndtri(1 - confidence / 2) / (2 * delta)) ** 2))
            records += [(rule, delta, confidence, size, worst_miss_rate(size, delta)) for rule, size in sizes.items()]
    return pd.DataFrame(records, columns=["rule", "delta", "confidence", "samples", "miss_rate"])


def binomial_intervals() -> pd.DataFrame:
    """The classic 95% intervals of Clopper and Pearson, beside the 75% line of the paper's Figure 1."""
    samples, observed = (grid.ravel() for grid in np.meshgrid(INTERVAL_SAMPLES, INTERVAL_PROPORTIONS))
    low, high = binomial_interval(np.rint(observed * samples), samples)
    return pd.DataFrame(
        {
            "samples": samples,
            "observed": observed,
            "reach_below": observed - low,
            "reach_above": high - observed,
            "chebyshev_75": half_width(samples, 0.75, "chebyshev"),
        }
    )
