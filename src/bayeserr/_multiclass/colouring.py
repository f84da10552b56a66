"""The paper's plain route: turn N(0, I) draws into samples of a class (equations 9 and 10)."""

import numpy as np

from bayeserr._util.arrays import Floats


def principal_axes(covariance: Floats) -> tuple[Floats, Floats]:
    """Λ^½ as a vector, largest first, and Q, with Qᵀ K Q = Λ. Signs are fixed so that any LAPACK agrees."""
    variances, axes = np.linalg.eigh(covariance)
    signs = np.sign(np.take_along_axis(axes, np.abs(axes).argmax(axis=-2, keepdims=True), axis=-2))
    return np.sqrt(variances[..., ::-1]), (axes * signs)[..., ::-1]


def colour(normals: Floats, mean: Floats, covariance: Floats) -> Floats:
    """Y = Q Λ^½ X + M for each row X of `normals`."""
    deviations, axes = principal_axes(covariance)
    return (normals * deviations) @ axes.T + mean
