"""Thin a field of subsets by simulating their errors on the same random numbers, and more of them as fewer remain.

With f = Pp for each class, the error is ∫ (Σ f − max f). Each √(fi fj) is a multiple of a normal density, so the
integral can be sampled from a mixture of them. Common errors use the classes themselves (i = j). Rare errors use
the pairs (i < j), which lie on the boundaries. Either way a point's term lies between 0 and 1. The points are those
of a randomly shifted lattice rule (Cranley and Patterson, 1976), and each shift gives an independent replicate.
"""

import numpy as np

from bayeserr._model.discriminants import Discriminants, new_points
from bayeserr._model.factored import Factored
from bayeserr._model.pair import pair_order
from bayeserr._multiclass.lattice import MAX_POINTS, NormalLattice
from bayeserr._multiclass.proposal import tilted_normal
from bayeserr._util.arrays import CACHE_DOUBLES, Floats, Integers, blocks
from bayeserr._util.progress import Progress
from bayeserr.selection._closed_forms import BHATTACHARYYA
from bayeserr.selection._cost import sampling_cost
from bayeserr.selection._stack import Stack, determinant_terms, factored

REPLICATES = 16
ROUNDS = (32, 128, 512, 2048, 8192, 32768)  # points in each replicate

_RARE = 0.4  # the sum of the pairs' Bhattacharyya bounds, below which their densities are the better ones to sample
_NEGLIGIBLE = 1e-6  # a component with less of the mixture than this is not sampled
_UNSEEN_POINTS = 3  # what this many points could add may have been missed by all of them
_REACH = 3.0  # standard errors on each side; two subsets differ only when their whole intervals are apart
_LOG_RANGE = 300  # weights are kept within this of the leaders', so that their squares stay finite
_GIVE_UP = 512  # points, after which an error that has not shown is too rare to sample


class Sampler:
    """The mixture that suits errors about as large as the `typical` subset's; None stands for the costlier one.

    `stack` holds the terms of the Bhattacharyya distance.
    """

    def __init__(self, stack: Stack, size: int, typical: Integers | None) -> None:
        classes = stack.classes
        self._classes, self._stack, self._size = classes, stack, size
        self._first, self._second = pair_order(classes.n_classes)
        self._rare = typical is None or np.exp(self._log_pair_weights(typical[None])).sum() < _RARE
        if not self._rare:
            self._first = self._second = np.arange(classes.n_classes)

    def cost(self, points: int) -> float:
        """For one subset, with about this many points in each replicate."""
        count = len(self._first)
        return sampling_cost(self._classes.n_classes, self._size, REPLICATES * max(points, count), count, self._rare)

    def log_weights(self, subsets: Integers) -> Floats:
        """ln ∫ √(fi fj) for each component, (N, components)."""
        if not self._rare:
            return np.tile(np.log(self._classes.priors), (len(subsets), 1))
        parts = blocks(len(subsets), 8 * CACHE_DOUBLES // (self._stack.width * self._size**2))
        return np.concatenate([self._log_pair_weights(subsets[part]) for part in parts])

    def estimate(
        self, subsets: Integers, weights: Floats, points: int, rng: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Replicates (N, 16) of the errors, in the unit of `weights`, and the most that all could have missed."""
        shares = (weights / weights.sum(axis=1, keepdims=True)).max(axis=0)
        sizes = 2 ** np.log2((points * shares / shares.sum()).clip(1, MAX_POINTS)).round(6).round().astype(int)
        sampled = np.flatnonzero(shares > _NEGLIGIBLE)
        normals = [self._normals(int(size), rng) for size in sizes[sampled]]
        replicates = np.zeros((len(subsets), REPLICATES))
        each = self._classes.n_classes * self._size * min(REPLICATES * int(sizes[sampled].mean()), 256)
        for part in blocks(len(subsets), 6 * CACHE_DOUBLES // each):
            batch = factored(self._classes, subsets[part])
            for component, draws in zip(sampled.tolist(), normals, strict=True):
                replicates[part] += weights[part, component, None] * self._mean_terms(batch, component, draws)
        unsampled = np.delete(weights, sampled, axis=1).sum(axis=1)
        largest = (weights[:, sampled] / (REPLICATES * sizes[sampled])).max(axis=1)
        return replicates, _UNSEEN_POINTS * largest + unsampled

    def _log_pair_weights(self, subsets: Integers) -> Floats:
        distances = BHATTACHARYYA(self._stack, determinant_terms(self._stack.matrices(subsets)))
        return np.log(self._classes.priors[self._first] * self._classes.priors[self._second]) / 2 - distances

    def _normals(self, count: int, rng: np.random.Generator) -> Floats:
        """`count` points for each replicate, as columns [1, z] with the replicates in rotation."""
        lattice = NormalLattice(1, count, rng)
        draws = lattice.points(count, lattice.shifts(REPLICATES, self._size), slice(0, count))[0]
        points = new_points(self._size, count * REPLICATES)
        points[1:] = draws.transpose(1, 2, 0).reshape(self._size, -1)
        return points

    def _mean_terms(self, batch: Factored, component: int, draws: Floats) -> Floats:
        """Each replicate's mean term when the draws stand for one component, (N, replicates)."""
        i, j = self._first[component], self._second[component]
        basis, centre = batch.cholesky[:, i], batch.means[:, i, :, None]
        if i != j:
            own, other = (batch.whitening[:, index].mT @ batch.whitening[:, index] for index in (i, j))
            basis, centre = tilted_normal(batch.means[:, i], own, batch.means[:, j], other, 0.5)
        discriminants = Discriminants(batch, centre.mT, basis[:, None], triangular=i == j)
        sums = np.zeros((len(basis), REPLICATES))
        for columns in blocks(draws.shape[1], discriminants.block_size):
            scores = discriminants(draws[:, columns]).reshape(*batch.means.shape[:2], -1)
            sums += self._terms(scores.swapaxes(0, 1).copy()).reshape(len(basis), -1, REPLICATES).sum(axis=1)
        return sums * REPLICATES / draws.shape[1]

    def _terms(self, scores: Floats) -> Floats:
        """Σ f − max f over the mixture's density, from the discriminants (M, ...), which are overwritten."""
        scores -= scores.min(axis=0)
        np.minimum(scores, 200, out=scores)  # subnormal numbers are slow
        scores *= -0.25 if self._rare else -0.5
        powers = np.exp(scores, out=scores)
        total = powers.sum(axis=0)
        if not self._rare:
            return 1 - 1 / total
        squares = np.einsum("m...,m...->...", powers, powers)
        return 2 * (squares - 1) / np.maximum(total**2 - squares, 1e-9)


def finalists(top: int) -> int:
    """The field at which a race for `top` places ends: the last places cost more to settle than to leave open."""
    return top + 1 + top // 10


def race(
    sampler: Sampler, subsets: Integers, top: int, rtol: float, allowance: float, seed: int, progress: Progress
) -> tuple[Integers, bool]:
    """Drop the subsets that cannot be among the `top`, and those that a round's `allowance` has no room for.

    Returns the rest, best first, and whether none that was dropped can beat the first by more than `rtol`.
    More than `finalists(top)` survive only when the errors are too rare for the sampler to see.
    """
    field, proven = np.arange(len(subsets)), True
    if len(field) <= finalists(top):
        return subsets, proven
    log_weights = sampler.log_weights(subsets)
    weights = np.exp((log_weights - np.sort(log_weights.max(axis=1))[top - 1]).clip(-_LOG_RANGE, _LOG_RANGE))
    for index, points in enumerate(ROUNDS):
        # Fresh numbers in each round, so that a lucky subset carries no advantage forward.
        rng = np.random.default_rng([seed, index])
        replicates, missed = sampler.estimate(subsets[field], weights[field], points, rng)
        errors = replicates.mean(axis=1)
        order = np.argsort(np.log(errors + missed).round(9), kind="stable")
        lows, highs = _relative_limits(replicates, missed, order[: max(top, 4)])
        margins = rtol * errors[order]
        contending = lows[order] < np.sort(highs)[top - 1] - margins[top - 1]
        contending[:top] = True
        order = order[contending]

        room = 0 if points == ROUNDS[-1] else int(allowance / sampler.cost(ROUNDS[index + 1]))
        room = max(room, finalists(top))
        unseen = (missed > errors)[order[:top]].any()
        if unseen and (points >= _GIVE_UP or len(order) > room):
            return subsets[field[order]], proven
        proven &= bool((lows[order[room:]] >= highs.min() - margins[0]).all())
        field = field[order[:room]]
        progress((index + 1) / len(ROUNDS))
        if len(field) <= finalists(top):
            break
    return subsets[field], proven


def _relative_limits(replicates: Floats, missed: Floats, leaders: Integers) -> tuple[Floats, Floats]:
    """Limits on each error less the leaders' mean. The noise that they share cancels in the difference."""
    differences = replicates - replicates[leaders].mean(axis=0)
    centres = differences.mean(axis=1)
    reaches = _REACH * differences.std(axis=1, ddof=1) / np.sqrt(REPLICATES)
    return centres - reaches, centres + reaches + missed
