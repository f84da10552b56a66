"""Normal classes, validated once and factored for everything that follows."""

from collections.abc import Hashable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from bayeserr.arrays import Floats, frozen
from bayeserr.covariance import factor
from bayeserr.exceptions import InputError
from bayeserr.statistics import Priors, Statistics
from bayeserr.two_class.pair import Pair, diagonalise


class Classes(Statistics):
    """Normal classes: `Statistics` whose covariances are all nonsingular.

    Attributes
    ----------
    cholesky : (M, n, n), lower triangular L with L Lᵀ = covariance.
    whitening : (M, n, n), L⁻¹, which maps a class less its mean to N(0, I).
    """

    cholesky: Floats
    whitening: Floats

    def __init__(
        self,
        means: ArrayLike,
        covariances: ArrayLike,
        priors: Priors = None,
        names: Iterable[Hashable] | None = None,
        features: Iterable[Hashable] | None = None,
        counts: Iterable[int] | None = None,
    ) -> None:
        super().__init__(means, covariances, priors, names, features, counts)
        cholesky, whitening = factor(self.covariances, self.names, self.features, self.counts)
        vars(self).update(cholesky=frozen(cholesky), whitening=frozen(whitening))

    @property
    def log_determinants(self) -> Floats:
        return 2 * np.log(self.cholesky.diagonal(0, 1, 2)).sum(axis=1)

    def pair(self, a: Hashable, b: Hashable) -> Pair:
        """Classes `a` and `b`, by name or by position if unnamed, in the coordinates that make `a` N(0, I)."""
        return self.pairs_at(self.index(a), self.index(b))

    def pairs(self) -> Pair:
        """Every pair as one batch, in the order of `numpy.triu_indices(M, 1)`."""
        require_two(self)
        return self.pairs_at(*np.triu_indices(self.n_classes, 1))

    def pairs_at(self, first: Any, second: Any) -> Pair:
        """The pairs at these positions, which may be arrays. Their priors keep their ratio."""
        mean, variance, _ = self.diagonalise(first, second)
        return Pair(mean, variance, self.priors[first] / (self.priors[first] + self.priors[second]))

    def diagonalise(self, first: Any, second: Any) -> tuple[Floats, Floats, Floats]:
        """`two_class.pair.diagonalise` for the classes at these positions."""
        gap = self.means[second] - self.means[first]
        return diagonalise(gap, self.cholesky[first], self.whitening[first], self.cholesky[second])


def require_two(classes: Statistics) -> None:
    if classes.n_classes < 2:
        raise InputError(f"There is only the class {classes.names[0]!r}. Give two or more, or use a novelty test.")
