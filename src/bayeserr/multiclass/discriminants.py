"""The Bayes rule for normal classes: the least g_j(x) = −2 ln P_j + ln|K_j| + |L_j⁻¹(x − m_j)|² wins."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from bayeserr.arrays import CACHE_DOUBLES, Floats, Integers, blocks
from bayeserr.classes import Classes
from bayeserr.labelled import as_samples


class Discriminants:
    """Every class's g at points x = origin + basis·z, as a function of z.

    With a class's mean and Cholesky factor as origin and basis, this is Whitsitt and Landgrebe's equations 12 and
    13: raw N(0, I) draws stand for that class. Their eigenvectors would do as well, but triangular maps make the
    first k squares the distance in the first k features, so one product serves all nested feature sets.

    Points are the columns of an array (n + 1, B) whose last row is ones; see `new_points`.
    """

    def __init__(self, classes: Classes, origin: Floats, basis: Floats | None = None) -> None:
        linear = classes.whitening if basis is None else classes.whitening @ basis
        offsets = classes.whitening @ (origin - classes.means)[..., None]
        self._maps = np.concatenate([linear, offsets], axis=2).transpose(1, 0, 2).reshape(-1, classes.n_features + 1)
        self._shape = (classes.n_features, classes.n_classes, -1)
        steps = 2 * np.log(classes.cholesky.diagonal(0, 1, 2).T)
        steps[0] -= 2 * np.log(classes.priors)
        self._constant_steps = steps[..., None]
        self.constants = self._constant_steps.sum(axis=0)
        # Wide enough to amortise a call, and for large maps to be reused while they are in the cache.
        self.block_size = max(3 * CACHE_DOUBLES // len(self._maps), 256)

    def distances(self, points: Floats) -> Floats:
        """Squared Mahalanobis distances, (M, B)."""
        whitened = (self._maps @ points).reshape(self._shape)
        return np.einsum("kjb,kjb->jb", whitened, whitened)

    def __call__(self, points: Floats) -> Floats:
        """g, (M, B)."""
        scores = self.distances(points)
        scores += self.constants
        return scores

    def nested(self, points: Floats) -> Floats:
        """g in the first 1, 2 … n features, (n, M, B)."""
        scores = (self._maps @ points).reshape(self._shape)
        scores *= scores
        scores += self._constant_steps
        for k in range(1, len(scores)):
            scores[k] += scores[k - 1]
        return scores

    def decide(self, points: Floats, nested: bool = False) -> Integers:
        """The position of the winning class, (B,) or (n, B)."""
        return winners(self.nested(points) if nested else self(points))


def new_points(n_features: int, count: int) -> Floats:
    """An array for `Discriminants`, whose first n rows the caller fills."""
    points = np.empty((n_features + 1, count))
    points[-1] = 1
    return points


def winners(scores: Floats) -> Integers:
    """`argmin` over the classes of (..., M, B), which NumPy's own does slowly along that axis."""
    least = scores == scores.min(axis=-2, keepdims=True)
    count = scores.shape[-2]
    countdown = np.arange(count, 0, -1, dtype=np.min_scalar_type(count))[:, None]
    return count - (least.view(np.uint8) * countdown).max(axis=-2)


def sample_blocks(classes: Classes, samples: Floats) -> Iterator[tuple[slice, Discriminants, Floats]]:
    """Blocks of the rows of `samples`, as points for the discriminants that come with them."""
    origin = classes.priors @ classes.means
    discriminants = Discriminants(classes, origin)
    for rows in blocks(len(samples), discriminants.block_size):
        points = new_points(classes.n_features, rows.stop - rows.start)
        np.subtract(samples[rows].T, origin[:, None], out=points[:-1])
        yield rows, discriminants, points


def classify(classes: Classes, X: ArrayLike, nested: bool = False) -> Integers:
    """The position in `classes.names` of the most probable class of each sample; the first, if several tie.

    `nested=True` adds a leading axis for features 1..k.
    """
    samples = as_samples(X, classes.features)
    decisions = np.empty(samples.shape[::-1] if nested else len(samples), dtype=np.intp)
    for rows, discriminants, points in sample_blocks(classes, samples):
        decisions[..., rows] = discriminants.decide(points, nested)
    return decisions
