"""Slides 2 to 5: the law of h = −ln(p1/p2) in each class, and the two errors that a threshold on it makes."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from bayeserr._model.classes import Classes
from bayeserr._model.decisions import classify
from bayeserr._multiclass.colouring import colour
from bayeserr._two_class.roc import errors_at_threshold
from bayeserr._util.arrays import Floats
from bayeserr.replication.lecture.examples import EQUAL_COVARIANCES, FUKUNAGA, in_general_position

SPANS = {"I-I": (-13.0, 13.0), "I-4I": (-7.0, 35.0), "I-Λ": (-75.0, 125.0)}
"""Each holds over 99.9% of both classes."""
BINS = 60
CURVE_POINTS = 200
EVEN_WITHIN = 4.0
"""Grids are evenly spaced within about this of the threshold, and ever wider beyond it."""
STEP = 1e-3
"""Half the width over which a tail is differenced to give its density."""


def ratio_tables(seed: int, prior: float, samples: int) -> dict[str, pd.DataFrame]:
    """Densities and errors three ways: exact, simulated and, for equal covariances, by the slides' closed form."""
    rng = np.random.default_rng(seed)
    curves, densities, errors = [], [], []
    for example in FUKUNAGA:
        classes = in_general_position(example, prior)
        pair = classes.pair(0, 1)
        threshold = float(pair.threshold)
        edges, places = (_grid(SPANS[example], threshold, count) for count in (BINS, CURVE_POINTS))
        width = np.diff(edges)
        slopes = np.diff(errors_at_threshold(pair, np.add.outer([-STEP, STEP], places)), axis=0)[0] / (2 * STEP)
        eta = half_squared_distance(classes) if example == EQUAL_COVARIANCES else np.nan
        tails, exact = errors_at_threshold(pair, edges), errors_at_threshold(pair, threshold)

        for index, sign in enumerate([-1, 1]):
            x = colour(
                rng.standard_normal((samples, classes.n_features)), classes.means[index], classes.covariances[index]
            )
            h = log_ratio(classes, x)
            case = {"example": example, "class": index + 1, "threshold": threshold}
            bins = {
                "left": edges[:-1],
                "right": edges[1:],
                "exact": sign * np.diff(tails[:, index]) / width,
                "closed_form": np.diff(ndtr((edges - sign * eta) / np.sqrt(2 * eta))) / width,
                "simulated": np.histogram(h, edges)[0] / (samples * width),
            }
            normal = np.exp(-((places - sign * eta) ** 2) / (4 * eta)) / np.sqrt(4 * np.pi * eta)
            curves.append(pd.DataFrame(case | {"h": places, "exact": sign * slopes[:, index], "closed_form": normal}))
            densities.append(pd.DataFrame(case | bins))
            errors.append(
                case
                | {
                    "exact": exact[index],
                    "closed_form": ndtr((sign * threshold - eta) / np.sqrt(2 * eta)),
                    "simulated": np.mean(classify(classes, x) != index),
                    "standard_error": np.sqrt(exact[index] * (1 - exact[index]) / samples),
                    "samples": samples,
                    "mean": h.mean(),
                    "closed_form_mean": sign * eta,
                    "variance": h.var(ddof=1),
                    "closed_form_variance": 2 * eta,
                }
            )
    return {
        "lecture_ratio_curves": pd.concat(curves),
        "lecture_ratio_densities": pd.concat(densities),
        "lecture_ratio_errors": pd.DataFrame(errors),
    }


def _grid(span: tuple[float, float], threshold: float, count: int) -> Floats:
    """About `count` values of h that cover `span`. One is the threshold, so that each bin belongs to one decision."""
    low, high = np.arcsinh((np.array(span) - threshold) / EVEN_WITHIN)
    step = (high - low) / count
    return threshold + EVEN_WITHIN * np.sinh(step * np.arange(np.floor(low / step), np.ceil(high / step) + 1))


def half_squared_distance(classes: Classes) -> float:
    """Slide 4's η = ½ (M2 − M1)ᵀ Σ⁻¹ (M2 − M1)."""
    gap = classes.means[1] - classes.means[0]
    return float(gap @ np.linalg.solve(classes.covariances[0], gap) / 2)


def log_ratio(classes: Classes, x: Floats) -> Floats:
    whitened = (x - classes.means[:, None]) @ classes.whitening.mT
    first, second = np.square(whitened).sum(axis=-1) + classes.log_determinants[:, None]
    return (first - second) / 2
