"""What the exact two-class errors say about many classes."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from bayeserr._model.classes import Classes
from bayeserr._model.pair import Pair, pair_order
from bayeserr._multiclass.overlaps import Overlaps
from bayeserr._two_class.exact import accuracy
from bayeserr._two_class.exponent import UNDERFLOW
from bayeserr._two_class.tails import log_class_errors
from bayeserr._util.arrays import Booleans, Floats

_MANY_PAIRS = 1000
_NEAREST = 4


@dataclass(frozen=True)
class Pairwise:
    """The pairs of classes, in the order of `pair_order`. In a crowd, some are left out; see `_worth_working`.

    Attributes
    ----------
    pair : the standard forms of those that were worked out.
    log_masses : ln ∫ min(Pi pi, Pj pj), or −∞ for a pair that was left out.
    losses : (M, M), the chance that class j outscores class i at a sample of i, or 0 if it was left out.
    ceilings : (M, M), the most that this confusion can be: the loss, or 1 if it was left out.
    """

    pair: Pair
    log_masses: Floats
    losses: Floats
    ceilings: Floats

    @classmethod
    def of(cls, classes: Classes) -> "Pairwise":
        count, worked = classes.n_classes, _worth_working(classes)
        first, second = (side[worked] for side in pair_order(count))
        pair = classes.some_pairs(first, second)
        threshold = pair.threshold
        log_first, log_second = log_class_errors(pair, threshold)
        losses = np.where(np.eye(count), 0, np.nan)
        losses[first, second], losses[second, first] = np.exp(log_first), np.exp(log_second)
        if count > 2:
            # Of identical classes the first wins, as it does among the points that these losses must bound.
            tied = (threshold == 0) & ((pair.mean == 0) & (pair.variance == 1)).all(axis=1)
            losses[first[tied], second[tied]], losses[second[tied], first[tied]] = 0, 1
        log_priors, log_masses = np.log(classes.priors), np.full(len(worked), -np.inf)
        log_masses[worked] = np.logaddexp(log_priors[first] + log_first, log_priors[second] + log_second)
        return cls(pair, log_masses, np.fmax(losses, 0), np.fmin(losses, 1))

    @property
    def complete(self) -> bool:
        return self.pair.shape == self.log_masses.shape

    @property
    def accuracy(self) -> float:
        """The relative accuracy of an error that is about as large as the worst pair's."""
        return float(accuracy(self.pair, max(self.log_masses.max(), UNDERFLOW)))

    def matrix(self, values: Floats, diagonal: float = 0) -> Floats:
        """A value for each pair as a symmetric matrix."""
        matrix = np.full_like(self.losses, diagonal)
        first, second = pair_order(len(matrix))
        matrix[first, second] = matrix[second, first] = values
        return matrix

    def log_bracket(self) -> tuple[float, float]:
        """Logs of guaranteed limits on the Bayes error.

        Accuracy is the measure of the union of the regions under the curves Pi pi, and the masses are those of
        their intersections. So the error is at most the sum of all masses (Bonferroni), and at least the sum
        along any spanning tree (Hunter).
        """
        masses = self.matrix(self.log_masses, -np.inf)
        outside, links, tree = np.arange(len(masses)) > 0, masses[0], []
        while outside.any():  # Prim's method, for the heaviest tree
            joining = np.flatnonzero(outside)[links[outside].argmax()]
            tree.append(links[joining])
            outside[joining] = False
            links = np.maximum(links, masses[joining])
        return float(np.logaddexp.reduce(tree)), float(np.logaddexp.reduce(self.log_masses)) if self.complete else 0.0


def _worth_working(classes: Classes) -> Booleans:
    """Which pairs to work out: all of them, unless there are very many and their masses add up to more than 1.

    Such a sum neither bounds the error nor follows it. The same holds of a class whose own losses add up to more than
    1, so two such classes are worked out only if one is among the other's nearest rivals.
    """
    count, pairs = classes.n_classes, np.array(pair_order(classes.n_classes))
    if pairs.shape[1] < _MANY_PAIRS or (overlaps := Overlaps.of(classes)) is None:
        return np.ones(pairs.shape[1], bool)
    # The least that a mass can be at this Bhattacharyya distance B is 2 min(Pi, Pj) Q(√(2B)); see docs/proof.md.
    priors = classes.priors[pairs]
    distances = -np.log((overlaps(pairs) / np.sqrt(priors).prod(axis=0)).clip(1e-300, 1))
    masses = np.zeros((count, count))
    masses[*pairs] = masses[*pairs[::-1]] = 2 * priors.min(axis=0) * ndtr(-np.sqrt(2 * distances))
    crowded = (masses.sum(axis=1) > 2 * classes.priors) & (masses.sum() > 2)
    needed = ~crowded[:, None] | (masses >= np.sort(masses)[:, [-_NEAREST]])
    return (needed | needed.T)[*pairs]
