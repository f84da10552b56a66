"""The exact law of the selective estimate of accuracy, by convolving the classes' binomial counts."""

from collections.abc import Sequence
from functools import reduce

import numpy as np
import pandas as pd
from scipy.special import ndtr

from bayeserr.confidence import worst_miss_rate

# Name: (priors, class accuracies).
CASES: dict[str, tuple[Sequence[float], Sequence[float]]] = {
    "two alike": ([0.5, 0.5], [0.8, 0.8]),
    "two at chance": ([0.5, 0.5], [0.5, 0.5]),
    "two unlike": ([0.5, 0.5], [0.9, 0.5]),
    "two nearly perfect": ([0.5, 0.5], [0.99, 0.98]),
    "three with unequal priors": ([0.7, 0.2, 0.1], [0.95, 0.7, 0.4]),
    "ten alike": ([0.1] * 10, [0.8] * 10),
    "ten unlike": ([0.1] * 10, [0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95]),
}
SAMPLES = (20, 400, 8000)
"""Each gives every class of every case a whole number of samples."""
DELTA = 0.05
CLASS_COUNTS = (2, 5, 10, 20, 50)
CLASS_COUNT_SAMPLES = 400


def count_law_tables() -> dict[str, pd.DataFrame]:
    return {"count_laws": count_laws(), "class_count_coverage": class_count_coverage()}


def count_law(sizes: Sequence[int], accuracies: Sequence[float]) -> np.ndarray:
    """The chances of 0, 1, …, N right answers when class i has `sizes[i]` samples."""
    from scipy.stats import binom

    laws = (binom.pmf(np.arange(size + 1), size, accuracy) for size, accuracy in zip(sizes, accuracies, strict=True))
    return reduce(np.convolve, laws)


def miss_rate(law: np.ndarray, accuracy: float, delta: float) -> float:
    """The chance that the estimate is `delta` or more from `accuracy`."""
    deviations = np.abs(np.linspace(0, 1, len(law)) - accuracy)
    return law[deviations > delta - 1e-12].sum()  # a tie is a miss, whichever way it was rounded


def count_laws() -> pd.DataFrame:
    """Selective sampling beside the paper's formulas, random sampling and the normal limit."""
    return pd.DataFrame(
        {"case": case, **_describe_law(np.array(priors), np.array(accuracies), samples)}
        for case, (priors, accuracies) in CASES.items()
        for samples in SAMPLES
    )


def _describe_law(priors: np.ndarray, accuracies: np.ndarray, samples: int) -> dict[str, float]:
    accuracy = float(priors @ accuracies)
    law = count_law(np.rint(priors * samples).astype(int).tolist(), accuracies.tolist())
    random_law = count_law([samples], [accuracy])
    deviations = np.linspace(0, 1, len(law)) - accuracy
    formula = priors @ (accuracies * (1 - accuracies)) / samples
    normal_cdf, cdf = ndtr(deviations / np.sqrt(formula)), law.cumsum()
    return {
        "classes": len(priors),
        "samples": samples,
        "accuracy": accuracy,
        "accuracy_range": np.ptp(accuracies),
        "bias": law @ deviations,
        "variance": _variance(law, deviations),
        "variance_formula": formula,
        "variance_of_absolute_error": _variance(law, np.abs(deviations)),
        "random_variance": _variance(random_law, deviations),
        "distance_from_binomial": np.abs(law - random_law).sum() / 2,
        "distance_from_normal": np.abs([cdf - normal_cdf, cdf - law - normal_cdf]).max(),
        "largest_jump": law.max(),
        "delta": DELTA,
        "miss_rate": miss_rate(law, accuracy, DELTA),
        "random_miss_rate": miss_rate(random_law, accuracy, DELTA),
        "b1": formula / DELTA**2,
        "b2": 1 / (4 * samples * DELTA**2),
    }


def _variance(law: np.ndarray, values: np.ndarray) -> float:
    return law @ (values - law @ values) ** 2


def class_count_coverage() -> pd.DataFrame:
    """The worst miss rates, of the overall estimate and of one class's, as more classes share a fixed total."""
    samples = CLASS_COUNT_SAMPLES
    # A miss rate peaks where an end of the window is a whole count, and does so highest near an accuracy of one half.
    overall_accuracies = 0.5 + np.arange(4) / samples
    return pd.DataFrame(
        {
            "classes": classes,
            "samples": samples,
            "delta": DELTA,
            "overall_miss_rate": max(
                miss_rate(
                    count_law(
                        [samples // classes] * classes, np.linspace(mean - spread, mean + spread, classes).tolist()
                    ),
                    mean,
                    DELTA,
                )
                for mean in overall_accuracies
                for spread in (0, 0.05, 0.2, 0.45)
            ),
            "class_miss_rate": worst_miss_rate(samples // classes, DELTA),
        }
        for classes in CLASS_COUNTS
    )
