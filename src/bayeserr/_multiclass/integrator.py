"""Unbiased estimates of the error and the confusion matrix, each from one randomisation of the lattices.

Each point contributes the posterior mass of every class but the winner, rather than a 0 or a 1. The same points
estimate the integrals of the controls, which are known, and their miss on those corrects the error.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bayeserr._model.classes import Classes
from bayeserr._model.decisions import Decider
from bayeserr._model.discriminants import first_marked
from bayeserr._multiclass.controls import COMMON, Controls
from bayeserr._multiclass.pairwise import Pairwise
from bayeserr._multiclass.proposal import Proposal
from bayeserr._util.arrays import CACHE_DOUBLES, Floats, Integers, blocked_work, blocks

_RIDGE = 0.2  # in units of the largest term, squared: a control that the pilot barely met must not get a wild weight
_FEW_CLASSES = 20  # these keep to double precision, so that a seed gives the same nine digits on every machine
_LEAST_LOGS = {"float64": -690.0, "float32": -60.0}  # clear of subnormal numbers, which are slow
_LEAST_SINGLE_PRIOR = 1e-12  # far above that floor


class Replicates(NamedTuple):
    """Estimates in the integrator's `unit`. Only `errors` have the benefit of the controls."""

    errors: Floats  # (R,)
    wrong: Floats  # (R, M), each class's misclassified mass
    right: Floats  # (R, M)
    mistakes: Floats  # (M, M), Pi times the off-diagonal confusion matrix, summed over the replicates
    largest_term: float


class _Block(NamedTuple):
    """Some points. Times `scale`, a function of the densities is an estimate of its integral."""

    densities: Floats  # (M, B), Pj pj over the greatest of them
    roots: Floats  # their cube roots
    won: Floats  # (M, B), 1 for the winner
    scale: Floats  # (B,)


class Integrator:
    """Call `tune` once, then `replicates` any number of times, from any thread."""

    def __init__(self, classes: Classes, pairwise: Pairwise, proposal: Proposal, rtol: float) -> None:
        self.proposal, self._count = proposal, classes.n_classes
        self.unit = float(np.exp(pairwise.log_masses).sum())  # keeps the squares of tiny errors from underflowing
        decider = Decider(classes, proposal.origin)
        in_range = self.unit > COMMON and classes.priors.min() > _LEAST_SINGLE_PRIOR
        # Rounding moves the error, and moves the boundary between two classes the more, the more alike they are.
        closest = np.hypot(pairwise.pair.mean, pairwise.pair.variance - 1).max(axis=1).min()
        coarse = classes.n_classes > _FEW_CLASSES and in_range and decider.rounding[-1] < rtol * min(closest, 1)
        self._discriminants = (coarse and decider.single) or decider.double
        self._controls = Controls(classes, pairwise, rtol)
        self._known = self._controls.known / self.unit
        self._coefficients: Floats = np.zeros(len(self._known))
        rows = len(proposal.shares) + 4 * self._count + 2 * classes.n_features
        self.block_size = max(64 * CACHE_DOUBLES // (rows * self._discriminants.constants.itemsize), 128)

    @blocked_work()
    def tune(self, sizes: Integers, rng: np.random.Generator) -> tuple[float, float, float]:
        """Fit the controls' coefficients on points of their own, so that later estimates stay unbiased.

        Returns rough values of the error, the variance that one point leaves, and the largest term.
        """
        size = 1 + len(self._known)
        means, gram, largest = np.zeros(size), np.zeros((size, size)), 0.0
        for densities, roots, won, scale in self._blocks(sizes, 1, rng):
            groups = [((densities - won).sum(axis=0, keepdims=True), 1.0), *self._controls(densities, roots)]
            terms = np.vstack([rows * (factor * scale) for rows, factor in groups])
            # Neighbours come from the same component, so their differences leave out what stratifying removes.
            steps = np.diff(terms).astype(float, copy=False)
            gram += steps @ steps.T / 2
            means += terms.sum(axis=1) / sizes.sum()
            largest = max(largest, float(terms[0].max()))
        # Shrinking the pairs toward a common coefficient, not toward 0, suits rare errors, where all are near 1.
        pairs = np.arange(size - 1) < self._controls.n_pairs
        ridge = (_RIDGE * largest**2 + 1e-300) * (np.eye(size - 1) - np.outer(pairs, pairs) / (pairs.sum() + 1))
        self._coefficients = np.linalg.solve(gram[1:, 1:] + ridge, gram[1:, 0])
        residual = np.append(1, -self._coefficients)
        return float(self._controlled(means[0], means[1:])), abs(residual @ gram @ residual) / sizes.sum(), largest

    @blocked_work()
    def replicates(self, sizes: Integers, count: int, rng: np.random.Generator) -> Replicates:
        wrong, right = np.zeros((2, count, self._count))
        controls, mistakes, largest = np.zeros((count, len(self._known))), np.zeros((self._count, self._count)), 0.0

        def sums(rows: Floats, weights: Floats) -> Floats:
            """Each replicate's weighted sum of each row."""
            return (rows.reshape(len(rows), count, -1).swapaxes(0, 1) @ weights.reshape(count, -1, 1))[..., 0]

        for densities, roots, won, scale in self._blocks(sizes, count, rng):
            groups = self._controls(densities, roots)
            controls += np.concatenate([sums(rows, factor * scale) for rows, factor in groups], axis=1)
            lost = np.subtract(densities, won, out=densities)
            wrong += sums(lost, scale)
            right += sums(won, scale)
            mistakes += lost @ np.multiply(won, scale, out=won).T
            largest = max(largest, float((lost.sum(axis=0) * scale).max()))
        wrong, right, controls, mistakes = (each / sizes.sum() for each in (wrong, right, controls, mistakes))
        return Replicates(self._controlled(wrong.sum(axis=1), controls), wrong, right, mistakes, largest)

    def _controlled(self, errors: Floats, controls: Floats) -> Floats:
        return errors - (controls - self._known) @ self._coefficients

    def _blocks(self, sizes: Integers, replicates: int, rng: np.random.Generator) -> Iterator[_Block]:
        """Each block holds equally many points of each replicate, one replicate after another."""
        count, dtype = self._count, self._discriminants.constants.dtype
        log_weights = (np.log(sizes / sizes.sum()) - self.proposal.log_norms).astype(dtype)
        powers, least = (-0.5 * self.proposal.powers[count:]).astype(dtype), _LEAST_LOGS[dtype.name]
        for points in self.proposal.draw(sizes, replicates, self.block_size, rng, dtype):
            parts = blocks(points.shape[1], self._discriminants.block_size)
            scores = np.concatenate([self._discriminants(points[:, part]) for part in parts], axis=1)
            scores -= scores.min(axis=0)
            winners = first_marked(scores == 0)
            won = (winners == np.arange(count, dtype=winners.dtype)[:, None]).astype(dtype)
            tilted = 0.0
            if len(powers):
                tilted = _exp(powers @ np.minimum(scores, 1e12) + log_weights[count:, None], least).sum(axis=0)
            roots = _exp(np.multiply(scores, -1 / 6, out=scores), least / 3)
            densities = np.square(roots)
            densities *= roots
            yield _Block(densities, roots, won, 1 / ((np.exp(log_weights[:count]) @ densities + tilted) * self.unit))


def _exp(logs: Floats, least: float) -> Floats:
    return np.exp(np.maximum(logs, least, out=logs), out=logs)
