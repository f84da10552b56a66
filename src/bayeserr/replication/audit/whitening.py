"""Classifying raw N(0, I) draws in a class's whitened space: the identities behind it, and the work it saves."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from bayeserr._model.classes import Classes
from bayeserr._model.decisions import classify
from bayeserr._model.discriminants import sample_blocks
from bayeserr._model.pair import pair_order
from bayeserr._multiclass.colouring import colour, principal_axes
from bayeserr.replication.audit.operations import tallied
from bayeserr.replication.audit.real_classes import real_classes, real_scenes

CLASS_COUNTS = (2, 4, 8, 16)
FEATURE_COUNTS = (2, 4, 12)
UNIFORMS_SUMMED = 6
"""Not twelve, whose sum would need a shift but no scaling."""


def whitening_tables(
    indian_pines_file: Path, landsat_file: Path, samples_per_class: int, seed: int
) -> dict[str, pd.DataFrame]:
    return {
        "whitening_identities": whitening_identities(
            real_scenes(indian_pines_file, landsat_file), samples_per_class, seed
        ),
        "whitening_work": whitening_work(real_classes(indian_pines_file, max(CLASS_COUNTS))),
    }


def whitened(classes: Classes, index: int) -> Classes:
    """Equations 12 and 13 as printed: all classes in the space where the one at `index` is N(0, I)."""
    deviations, axes = principal_axes(classes.covariances[index])
    to_white = (axes / deviations).T
    return Classes((classes.means - classes.means[index]) @ to_white.T, to_white @ classes.covariances @ to_white.T)


def whitening_identities(scenes: dict[str, Classes], samples_per_class: int, seed: int) -> pd.DataFrame:
    """For each identity, the largest difference between its two sides on real classes."""
    rng = np.random.default_rng(seed)
    differences = pd.DataFrame(
        (scene, identity, np.size(difference), float(np.abs(difference).max()))
        for scene, classes in scenes.items()
        for index in range(classes.n_classes)
        for identity, difference in _differences(classes, index, samples_per_class, rng)
    ).set_axis(["scene", "identity", "values", "difference"], axis=1)
    return differences.groupby(["scene", "identity"], sort=False, as_index=False).agg(
        values_compared=("values", "sum"), largest_difference=("difference", "max")
    )


def _differences(
    classes: Classes, index: int, samples: int, rng: np.random.Generator
) -> Iterator[tuple[str, np.ndarray]]:
    mean, covariance = classes.means[index], classes.covariances[index]
    colouring = colour(np.eye(classes.n_features), 0 * mean, covariance).T
    yield "colouring", (colouring @ colouring.T - covariance) / np.abs(covariance).max()

    starred, log_determinant = whitened(classes, index), classes.log_determinants[index]
    normals = rng.standard_normal((samples, classes.n_features))
    coloured = colour(normals, mean, covariance)
    yield "decisions", classify(starred, normals) != classify(classes, coloured)
    yield "discriminants", _discriminants(starred, normals) - (_discriminants(classes, coloured) - log_determinant)
    yield "log-determinants", starred.log_determinants - (classes.log_determinants - log_determinant)

    sums = rng.random((*normals.shape, UNIFORMS_SUMMED)).sum(axis=-1)
    centre, scale = UNIFORMS_SUMMED / 2, np.sqrt(UNIFORMS_SUMMED / 12)
    absorbed = Classes(centre + scale * starred.means, scale**2 * starred.covariances)
    yield "raw sums", classify(absorbed, sums) != classify(starred, (sums - centre) / scale)

    for other in set(range(classes.n_classes)) - {index}:
        _, variance, axes = classes.diagonalise(index, other)
        transform = axes.T @ classes.whitening[index]
        both = transform @ classes.covariances[[index, other]] @ transform.T
        yield "diagonalisation", both - [np.eye(classes.n_features), np.diag(variance)]


def _discriminants(classes: Classes, samples: np.ndarray) -> np.ndarray:
    return np.hstack([discriminants(points) for _, discriminants, points in sample_blocks(classes, samples)])


def whitening_work(scene: Classes) -> pd.DataFrame:
    """Arithmetic for one sample by the paper's two routes. Both use triangular factors for their quadratic forms."""
    return pd.DataFrame(
        _work(scene.subset(scene.features[:features], scene.names[:count]))
        for features in FEATURE_COUNTS
        for count in CLASS_COUNTS
    )


def _work(classes: Classes) -> dict[str, float]:
    draw = np.ones((1, classes.n_features))
    plain: Counter[str] = Counter()
    colouring = colour(np.eye(classes.n_features), 0 * draw, classes.covariances[0])
    coloured = tallied(draw, plain) @ colouring + classes.means[0]
    for_colouring = plain.copy()
    _distances(coloured, classes.means, classes.whitening)

    white: Counter[str] = Counter()
    starred, raw = whitened(classes, 0), tallied(draw, white)
    _squared_length(raw)  # the sampled class is N(0, I)
    _distances(raw, starred.means[1:], starred.whitening[1:])
    return {
        "classes": classes.n_classes,
        "features": classes.n_features,
        "colouring_products": for_colouring["multiply"],
        "colouring_sums": for_colouring["add"],
        "plain_operations": plain.total(),
        "whitened_operations": white.total(),
        "share_saved": 1 - white.total() / plain.total(),
        "bhattacharyya_operations": counted_bhattacharyya(classes)[1],
    }


def counted_bhattacharyya(classes: Classes) -> tuple[np.ndarray, int]:
    """The distances of all pairs, and the operations that they take when no use is made of symmetry."""
    tally: Counter[str] = Counter()
    means, covariances = (tallied(np.array(values), tally) for values in (classes.means, classes.covariances))
    first, second = pair_order(classes.n_classes)
    own, _ = _eliminate(covariances, means[:, :0])
    pooled, form = _eliminate((covariances[first] + covariances[second]) / 2, means[first] - means[second])
    return np.asarray(form / 8 + (pooled - (own[first] + own[second]) / 2) / 2), tally.total()


def _eliminate(matrices: np.ndarray, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """ln|K| and vᵀK⁻¹v by Gaussian elimination, since the work inside a library's solver cannot be counted."""
    log_determinant = form = np.zeros(len(matrices))
    while matrices.size:
        pivot = matrices[:, 0, 0]
        factors = matrices[:, 1:, 0] / pivot[:, None]
        log_determinant = log_determinant + np.log(pivot)
        if vectors.size:
            form = form + vectors[:, 0] ** 2 / pivot
            vectors = vectors[:, 1:] - factors * vectors[:, :1]
        matrices = matrices[:, 1:, 1:] - factors[:, :, None] * matrices[:, :1, 1:]
    return log_determinant, form


def _distances(sample: np.ndarray, means: np.ndarray, whitenings: np.ndarray) -> list[np.ndarray]:
    return [_squared_length((sample - mean) @ white.T) for mean, white in zip(means, whitenings, strict=True)]


def _squared_length(sample: np.ndarray) -> np.ndarray:
    return (sample * sample).sum(axis=1)
