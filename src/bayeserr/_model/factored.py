"""Normal classes as the arithmetic needs them: means, Cholesky factors and priors, without names or checks."""

from functools import cached_property
from typing import Any

import numpy as np

from bayeserr._model.pair import Pair, pair_order
from bayeserr._util.arrays import CACHE_DOUBLES, Floats, Integers, blocks


class Factored:
    """Leading axes, if any, make a batch of problems with the same priors."""

    means: Floats  # (..., M, n)
    cholesky: Floats  # (..., M, n, n), the lower triangular L with L Lᵀ = covariance
    whitening: Floats  # (..., M, n, n), L⁻¹, which maps a class less its mean to N(0, I)
    priors: Floats  # (M,)
    rounding = 0.0

    def __init__(self, means: Floats, cholesky: Floats, whitening: Floats, priors: Floats) -> None:
        self.means, self.cholesky, self.whitening, self.priors = means, cholesky, whitening, priors

    @property
    def log_determinants(self) -> Floats:
        return self.nested_log_determinants[..., -1].copy()

    @cached_property
    def nested_log_determinants(self) -> Floats:
        """Those of the first 1, 2 … n features, (..., M, n)."""
        return 2 * np.log(self.cholesky.diagonal(0, -2, -1)).cumsum(axis=-1)

    def pairs(self) -> Pair:
        """Every pair of classes, as a batch (..., pairs) in `pair_order`."""
        return self.some_pairs(*pair_order(len(self.priors)))

    def some_pairs(self, first: Integers, second: Integers) -> Pair:
        """The pairs of the classes at these positions."""
        parts = blocks(len(first), 8 * CACHE_DOUBLES * len(self.priors) // self.cholesky.size)
        means, variances = zip(*(self.diagonalise(first[part], second[part])[:2] for part in parts), strict=True)
        mean, variance = np.concatenate(means, axis=-2), np.concatenate(variances, axis=-2)
        return Pair.weighted(mean, variance, self.priors[first], self.priors[second], self.rounding)

    def diagonalise(self, first: Any, second: Any) -> tuple[Floats, Floats, Floats]:
        """Simultaneous diagonalisation of the classes at these positions.

        Returns the second's mean and variances, and the axes (in columns) that they refer to in the first's whitened
        space. Singular values of L1⁻¹L2 keep twice the digits that eigenvalues of L1⁻¹K2L1⁻ᵀ would.
        """
        whitening, cholesky = self.whitening[..., first, :, :], self.cholesky[..., second, :, :]
        equal = (self.cholesky[..., first, :, :] == cholesky).all(axis=(-2, -1))[..., None]
        axes, deviations, _ = np.linalg.svd(whitening @ cholesky)
        gap = self.means[..., second, :] - self.means[..., first, :]
        return (axes.mT @ (whitening @ gap[..., None]))[..., 0], np.where(equal, 1.0, deviations**2), axes
