"""The choice of bands from one training set: the fast search proposes subsets, and held-out samples rank them."""

from math import comb
from typing import NamedTuple

import numpy as np

from bayeserr._model.covariance import try_factor
from bayeserr._model.decisions import classify
from bayeserr._model.moments import Scatter
from bayeserr._model.samples import LabelledSamples, rows_by_code
from bayeserr._model.statistics import Priors, Statistics
from bayeserr._util.arrays import Booleans, Floats, Integers
from bayeserr._util.progress import silent
from bayeserr.selection._criteria import Criterion, criterion_for
from bayeserr.selection._held_out import HeldOut
from bayeserr.selection._ranking import Ranking
from bayeserr.selection._strategy import INSISTENT, Allowances, Strategy, joined

_PROPOSALS = 5  # from the search, and as many ways to grow the last choice
_ALL_LISTED = 100  # up to this many subsets of the chosen size are all held out
_FEW_SUBSETS = 1000  # are all tried, and so are pairs of bands, some of which only work together
_POOLED_WEIGHT, _MOST_POOLING = 20, 0.3  # in groups or samples; and the largest share that it may have
_RTOL = 0.03  # of the model's error, when that is the criterion
# Little, since the search runs for every size and fold. The last is for criteria that rank without held-out samples.
_PROPOSING = Allowances(enumerating=5e6, pruning=0, floating=6e5)
_LISTING = Allowances(enumerating=5e5, pruning=0, floating=5e5)
_DECIDING = Allowances(enumerating=2e7, pruning=0, floating=1e7, evaluating=3e6)


class Shortlist(NamedTuple):
    """Subsets of one size, best first, with their held-out errors, the number `tried`, and the last search."""

    subsets: Integers
    errors: Floats
    tied: Booleans
    tried: int
    searched: Ranking


class Procedure:
    """One way to choose bands, which can be run on all the samples or on some of their rows."""

    def __init__(
        self, samples: LabelledSamples, priors: Priors, shrinkage: float, criterion: str, aggregate: str, seed: int
    ) -> None:
        self.samples, self.shrinkage, self._seed = samples, shrinkage, seed
        self._name, self._aggregate = criterion.removeprefix("model_"), aggregate
        self.by_held_out = criterion == "error"
        fitted = Statistics.fit(samples.X, np.fromiter(samples.names, object)[samples.truth], priors)
        self.classes = Statistics.of(fitted, features=samples.features).shrunk(shrinkage)
        self.most_bands = min([fitted.n_features, *(count - 1 for count in self.classes.counts or ())])
        self._held_out = self._held_out_of(slice(None))

    def path(self, sizes: range) -> list[Integers]:
        """The proposals of each size from all the samples, best first, until only singular ones are found."""
        return self._path(self.classes, self._held_out, sizes)

    def decisions(self, train: Integers, test: Integers, sizes: range) -> Integers:
        """The classes of rows `test` at each size, when rows `train` choose the bands and fit the rule."""
        classes, samples = self._fit(train, sizes[-1]), self.samples.X[test]
        decisions = np.full((len(sizes), len(test)), classes.priors.argmax())
        for place, (best, *_) in enumerate(self._path(classes, self._held_out_of(train), sizes)):
            decisions[place:] = classify(classes.subset(best.tolist()), samples[:, best])
        return decisions

    def shortlist(self, proposals: Integers, top: int, search: str) -> Shortlist:
        """The best of these proposals and of `top` more, which a fuller search finds in all the samples."""
        size = proposals.shape[1]
        allowances = INSISTENT if search == "exhaustive" else _LISTING if self.by_held_out else _DECIDING
        few = self.by_held_out and comb(self.classes.n_features, size) <= _ALL_LISTED
        count = _ALL_LISTED if few else top
        strategy = Strategy(self._criterion(self.classes), range(size, size + 1), count, allowances)
        found = strategy.search(size, search, silent) or Ranking(proposals, np.empty(0), np.empty(0), search="floating")
        subsets = joined(proposals, found.subsets) if self.by_held_out else found.subsets
        order, errors, tied = self._held_out.rank(subsets)
        order = order[:top] if self.by_held_out else np.arange(len(subsets))
        return Shortlist(subsets[order], errors[order], tied[order], len(subsets), found)

    def _path(self, classes: Statistics, held_out: HeldOut, sizes: range) -> list[Integers]:
        if self.by_held_out:
            strategy = Strategy(self._criterion(_pooled(classes, held_out.units)), sizes, _PROPOSALS, _PROPOSING)
        else:
            strategy = Strategy(self._criterion(classes), sizes, 1, _DECIDING)
        path: list[Integers] = []
        for size in sizes:
            many = self.by_held_out and size > 2 and comb(classes.n_features, size) > _FEW_SUBSETS
            found = strategy.search(size, "floating" if many else "auto", silent)
            if found is None:
                break
            subsets = found.subsets
            if self.by_held_out:
                grown = [strategy.grown(path[-1][0], _PROPOSALS)] if path else []
                subsets = joined(subsets, *grown)
                cuts = classes.covariances[:, subsets[..., None], subsets[:, None]].swapaxes(0, 1)
                if not try_factor(cuts):  # pooling can hide that a class is singular
                    subsets = subsets[[bool(try_factor(cut)) for cut in cuts]]
                if not len(subsets):
                    break
                subsets = subsets[held_out.rank(subsets)[0]]
            path.append(subsets)
        return path

    def _criterion(self, classes: Statistics) -> Criterion:
        criterion = criterion_for(classes, self._name, self._aggregate, _RTOL, self._seed)
        return Criterion(criterion.surrogates[0], criterion.surrogates[:1]) if self.by_held_out else criterion

    def _held_out_of(self, rows: Integers | slice) -> HeldOut:
        samples = self.samples
        groups = None if samples.group_of is None else samples.group_of[rows]
        return HeldOut(samples.X[rows], samples.truth[rows], groups, self.classes.priors, self.shrinkage, self._seed)

    def _fit(self, rows: Integers, size: int) -> Statistics:
        """A class that has lost so many samples that `size` bands would be singular borrows the pooled covariance."""
        parts = rows_by_code(self.samples.truth[rows], self.classes.n_classes)
        fits = [Scatter.of(self.samples.X[rows[own]]) for own in parts]
        pooled = sum(fit.matrix for fit in fits) / max(len(rows) - len(parts), 1)
        least = 2 if self.shrinkage else size + 1
        covariances = [
            fit.matrix / (fit.count - 1) if fit.count >= least else (fit.matrix + pooled) / fit.count for fit in fits
        ]
        return Statistics([fit.mean for fit in fits], covariances, self.classes.priors).shrunk(self.shrinkage)


def _pooled(classes: Statistics, units: int) -> Statistics:
    """The classes with each covariance drawn toward their mean, the more so the fewer groups or samples there are.

    Otherwise the search proposes bands in which the covariances differ only by chance. Constant bands stay constant.
    """
    share = min(_POOLED_WEIGHT * classes.n_classes / units, _MOST_POOLING)
    covariances = (1 - share) * classes.covariances + share * classes.covariances.mean(axis=0)
    varying = classes.covariances.diagonal(0, 1, 2) > 0
    return Statistics.of(classes, covariances=covariances * varying[:, None] * varying[..., None])
