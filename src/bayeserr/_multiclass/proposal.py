"""The mixture that `bayes_error` samples: the classes and, where errors are rare, the places they happen.

The tilted density ∝ (Pi pi)^(1−s) (Pj pj)^s is normal, lies on the boundary of classes i and j, and is at least
min(Pi pi, Pj pj) once scaled by the Chernoff bound. So importance weights stay bounded however rare the error.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from bayeserr._model.classes import Classes
from bayeserr._model.discriminants import new_points
from bayeserr._model.pair import pair_order
from bayeserr._multiclass.colouring import principal_axes
from bayeserr._multiclass.lattice import MAX_POINTS, NormalLattice
from bayeserr._multiclass.pairwise import Pairwise
from bayeserr._two_class.measures import tilted_peak
from bayeserr._util.arrays import CACHE_DOUBLES, Floats, Integers, blocks

_RIVALS = 6
_TILTED_SHARE = 0.75
_CROWDED_SHARE = 0.75
_MIN_CLASS_POINTS = 16


@dataclass(frozen=True)
class Proposal:
    """Normal components, the M classes first, each with density exp(Σ_j powers_j ln(Pj pj) − log_norm).

    `maps` take [z, 1] to a sample less `origin`.
    """

    origin: Floats
    maps: Floats  # (C, n, n + 1)
    powers: Floats  # (C, M)
    log_norms: Floats
    shares: Floats

    @classmethod
    def of(cls, classes: Classes, pairwise: Pairwise, tilted: Integers) -> "Proposal":
        """The classes, and a tilted density for the pairs at the positions `tilted`."""
        count, origin = classes.n_classes, classes.priors @ classes.means
        means, precisions = classes.means - origin, classes.whitening.mT @ classes.whitening
        maps = np.empty((count + len(tilted), classes.n_features, classes.n_features + 1))
        maps[:count, :, -1] = means
        closeness = pairwise.matrix(np.exp(pairwise.log_masses - pairwise.log_masses.max()))
        for part in blocks(count, CACHE_DOUBLES // classes.n_features**2):
            maps[:count][part, :, :-1] = _turned_to_rivals(classes, precisions, part, closeness)
        # Half by prior for the overall error, half evenly so that a rare class's row is known too.
        shares = (classes.priors + 1 / count) / 2
        # The controls leave variance only where a class has more than one rival.
        crowding = closeness.sum(axis=1) - closeness.max(axis=1) + 1e-6
        shares = (1 - _CROWDED_SHARE) * shares + _CROWDED_SHARE * crowding / crowding.sum()
        if not len(tilted):
            return cls(origin, maps, np.eye(count), np.log(classes.priors), shares)

        first, second = (side[tilted] for side in pair_order(count))
        pairs = pairwise.pair[tilted]
        height, s = tilted_peak(pairs, pairs.threshold)
        powers = np.eye(count)[first] * (1 - s[:, None]) + np.eye(count)[second] * s[:, None]
        for part in blocks(len(tilted), 2**20 // classes.n_features**2):
            i, j = first[part], second[part]
            basis, centre = tilted_normal(means[i], precisions[i], means[j], precisions[j], s[part, None, None])
            maps[count:][part] = np.concatenate([basis, centre], axis=2)
        masses = closeness[first, second]
        return cls(
            origin,
            maps,
            np.vstack([np.eye(count), powers]),
            np.r_[np.log(classes.priors), np.log(classes.priors[first]) - height],
            np.r_[(1 - _TILTED_SHARE) * shares, _TILTED_SHARE * masses / masses.sum()],
        )

    def allocate(self, total: float) -> Integers:
        """A power of two of points for each component, about `total` in all."""
        wanted = self.shares * min(total, MAX_POINTS / self.shares.max())
        least = np.where(np.arange(len(wanted)) < self.powers.shape[1], _MIN_CLASS_POINTS, 1)
        return 2 ** np.log2(np.maximum(wanted, least)).round().astype(int)

    def draw(
        self, sizes: Integers, replicates: int, block_size: int, rng: np.random.Generator, dtype: DTypeLike
    ) -> Iterator[Floats]:
        """`sizes` points of the components for each replicate, less the origin, in blocks for `Discriminants`."""
        lattice, n_features = NormalLattice(replicates, sizes.max(), rng, dtype), self.maps.shape[1]
        block_size //= replicates
        for size in sorted(set(sizes.tolist())):
            alike = np.flatnonzero(sizes == size)
            for group in blocks(len(alike), block_size // size):
                maps = self.maps[alike[group]].astype(dtype, copy=False)
                shifts = lattice.shifts(len(maps), n_features)
                for part in blocks(size, block_size):
                    points = new_points(n_features, replicates * len(maps) * (part.stop - part.start), dtype)
                    by_component = points[1:].reshape(n_features, replicates, len(maps), -1).transpose(1, 2, 0, 3)
                    np.matmul(maps[..., :-1], lattice.points(size, shifts, part), out=by_component)
                    by_component += maps[..., -1:]
                    yield points


def tilted_normal(
    mean_1: Floats, precision_1: Floats, mean_2: Floats, precision_2: Floats, s: Floats | float
) -> tuple[Floats, Floats]:
    """A square root of the covariance, (..., n, n), and the mean, (..., n, 1), of the density ∝ p1^(1−s) p2^s."""
    basis = np.linalg.inv(np.linalg.cholesky((1 - s) * precision_1 + s * precision_2).mT)
    pull = s * precision_2 @ (mean_2 - mean_1)[..., None]
    return basis, mean_1[..., None] + basis @ (basis.mT @ pull)


def _turned_to_rivals(classes: Classes, precisions: Floats, own: slice, closeness: Floats) -> Floats:
    """Square roots of some classes' covariances, whose leading axes are those that decide against their rivals.

    Lattice points are most even in their leading coordinates.
    """
    cholesky, size = classes.cholesky[own, None], classes.n_features
    rivals = np.argsort(-closeness[own].round(9), kind="stable")[:, :_RIVALS]
    pulls = cholesky.mT @ precisions[rivals]
    # In whitened space, the difference of discriminants has gradient ∝ slope + bend·z.
    slopes, bends = (
        pulls @ (classes.means[own, None] - classes.means[rivals])[..., None],
        pulls @ cholesky - np.eye(size),
    )
    spreads = slopes @ slopes.mT + bends @ bends.mT
    weights = np.take_along_axis(closeness[own], rivals, 1) / (spreads.trace(0, 2, 3) + 1e-9)
    spread = np.einsum("ir,irab->iab", weights, spreads)
    # The small ramp settles equal eigenvalues alike on every machine.
    ramp = np.diag(np.linspace(2e-5, 1e-5, size))
    return cholesky[:, 0] @ principal_axes(spread / (spread.trace(0, 1, 2)[:, None, None] + 1e-300) + ramp)[1]
