"""Errors of the normal classifier, counted on labelled samples and weighted by the classes' priors."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from bayeserr._assessment.assess import assess_normal
from bayeserr._assessment.folds import tally
from bayeserr._assessment.forecast import Forecast
from bayeserr._assessment.intervals import HeldOutError
from bayeserr._assessment.refitting import sample_decisions
from bayeserr._model.classes import as_classes
from bayeserr._model.decisions import classify
from bayeserr._model.moments import Scatter
from bayeserr._model.samples import LabelledSamples, labelled_samples, rows_by_code
from bayeserr._model.statistics import Statistics, as_statistics
from bayeserr._multiclass.error_count import ErrorCount
from bayeserr._util.arrays import Floats, Integers, Seed
from bayeserr._util.exceptions import InputError, PrecisionWarning
from bayeserr._util.messages import counted, listed

_SAME = 1e-4  # of a standard deviation: allows for statistics that were saved with six digits


def resubstitution(classes: Statistics, X: ArrayLike, y: ArrayLike, nested: bool = False) -> ErrorCount:
    """Classify labelled samples, and count the mistakes.

    On the samples that `classes` was fitted to, this is the resubstitution error, which is too low. On others it is
    the error of a test set.

    Parameters
    ----------
    classes : Classes, or Statistics that are not singular
    X : array_like or DataFrame, shape (N, n)
    y : array_like, shape (N,)
        The class of each sample.
    nested : bool
        Count with the first feature, the first two, and so on, along a leading axis of every result.

    Returns
    -------
    ErrorCount
        Its intervals take the samples as independent, which neighbouring pixels are not.

    Examples
    --------
    >>> import bayeserr as be
    >>> X, y = [[0], [1], [2], [7], [2], [7], [8], [9]], list("aaaabbbb")
    >>> be.resubstitution(be.Classes.fit(X, y), X, y).counts.tolist()
    [[3, 1], [1, 3]]
    """
    classes = as_classes(classes, "be.resubstitution(classes, X, y)")
    samples = _samples_of(classes, X, y)
    return count_decisions(classes, samples.truth, classify(classes, samples.X, nested))


def leave_one_out(classes: Statistics, X: ArrayLike, y: ArrayLike) -> ErrorCount:
    """Classify each training sample as if `classes` had been fitted without it, in closed form.

    A sample whose class is singular without it counts as a mistake. Where samples come in groups, such as the pixels
    of a field, this error is far below that on new groups, which `assess` gives.

    Parameters
    ----------
    classes : Classes, or Statistics that are not singular
        The fit to X and y, not shrunk.
    X : array_like or DataFrame, shape (N, n)
    y : array_like, shape (N,)
        The class of each sample. The samples may be any part of those fitted; ones that cannot be are refused.

    Returns
    -------
    ErrorCount
        Its intervals take the samples as independent, and the fit as given.

    References
    ----------
    Fukunaga, K. (1990). Introduction to Statistical Pattern Recognition, 2nd edition, chapter 5.

    Examples
    --------
    >>> import bayeserr as be
    >>> X, y = [[0], [1], [2], [4], [5], [7], [8], [9]], list("aaaabbbb")
    >>> classes = be.Classes.fit(X, y)
    >>> float(be.resubstitution(classes, X, y).error), float(be.leave_one_out(classes, X, y).error)
    (0.0, 0.25)
    """
    classes = as_classes(classes, "be.leave_one_out(classes, X, y)")
    if classes.counts is None:
        raise InputError("Leave-one-out needs classes that were fitted to the samples and not shrunk. Use hold_out.")
    samples = _samples_of(classes, X, y)
    _require_fitted(classes, classes.counts, samples)
    return count_decisions(classes, samples.truth, sample_decisions(classes, samples.X, samples.truth).leave_one_out)


def hold_out(
    classes: Statistics, X: ArrayLike, y: ArrayLike, groups: ArrayLike, *, shrinkage: float = 0, rng: Seed = 0
) -> ErrorCount:
    """Classify each group of samples, such as a field, with classes refitted without it.

    The groups are dealt into ten folds at most, each with groups of every class. The error is as counted, and so a
    little high for the rule that is fitted to all groups; `assess` corrects that.

    Parameters
    ----------
    classes : Classes or Statistics
        Gives only the names, features and priors.
    X : array_like or DataFrame, shape (N, n)
    y, groups : array_like, shape (N,)
        The class and the group of each sample.
    shrinkage : float
        As for `Statistics.shrunk`. With it, there may be more features than samples.
    rng : int or numpy.random.Generator
        The seed of the random folds that the interval needs.

    Returns
    -------
    ErrorCount
        Its `interval` is that of `assess`, stretched if need be to hold the counted error. A class with one group has
        no counts, and the error is that of the others.

    Examples
    --------
    >>> import bayeserr as be
    >>> X, y, fields = [[0], [1], [2], [3], [7], [8], [9], [10]], list("aaaabbbb"), [1, 2, 1, 2, 3, 4, 3, 4]
    >>> be.hold_out(be.Classes.fit(X, y), X, y, fields).counts.tolist()
    [[4, 0], [0, 4]]
    """
    classes = as_statistics(classes, "be.hold_out(classes, X, y, groups)")
    if groups is None:
        raise InputError("hold_out needs the group of each sample. Without groups, call be.assess(X, y).")
    if not 0 <= shrinkage <= 1:
        raise InputError(f"Shrinkage must lie between 0 and 1, not {shrinkage}.")
    samples = _samples_of(classes, X, y, groups)
    if absent := [classes.names[index] for index in np.setdiff1d(range(classes.n_classes), samples.truth)]:
        raise InputError(f"There are no samples of class {listed(absent)}. Leave it out with classes.subset.")
    assessment = assess_normal(samples, classes.priors, shrinkage, rng)
    if not assessment.grouped:
        raise InputError(
            f"There are fewer than two groups of class {listed(classes.names)}, so holding one out leaves nothing to "
            "fit. Add groups, or use leave_one_out."
        )
    for note in assessment.notes:
        warnings.warn(note, PrecisionWarning, stacklevel=2)
    return HeldOutCount.of(assessment.forecast, classes)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class HeldOutCount(ErrorCount):
    """Decisions on held-out groups or samples, with the interval of the error that they forecast."""

    forecast: Forecast

    @classmethod
    def of(cls, forecast: Forecast, classes: Statistics) -> "HeldOutCount":
        counts = forecast.counts(forecast.decisions) * forecast.folds.tested[:, None]
        return cls(counts, classes.priors, classes.names, forecast=forecast)

    def __add__(self, other: ErrorCount) -> ErrorCount:
        return ErrorCount(self.counts, self.priors, self.names) + other

    @property
    def standard_error(self) -> Floats:
        return np.sqrt(self.error * (1 - self.error) / self.forecast.estimate.effective_samples)

    def interval(self, confidence: float = 0.95) -> tuple[Floats, Floats]:
        low, high = self.forecast.estimate.interval(confidence)
        return np.minimum(low, self.error), np.maximum(high, self.error)

    def class_intervals(self, confidence: float = 0.95) -> tuple[Floats, Floats]:
        limits = [
            HeldOutError(error, size, self.forecast.estimate.freedom).interval(confidence)
            for error, size in zip(self.class_errors, self.forecast.class_sizes, strict=True)
        ]
        low, high = np.transpose(limits)
        return low, high

    @property
    def _weights(self) -> Floats:
        return self.forecast.folds.weights(self.forecast.priors) / self.forecast.folds.counts


def count_decisions(classes: Statistics, truth: Integers, decisions: Integers) -> ErrorCount:
    """The count of decisions (..., N), given as positions in `classes.names`."""
    shape = (classes.n_classes,) * 2
    tables = [tally(truth, row, shape) for row in np.atleast_2d(decisions)]
    return ErrorCount(np.reshape(tables, (*decisions.shape[:-1], *shape)), classes.priors, classes.names)


def _samples_of(classes: Statistics, X: ArrayLike, y: ArrayLike, groups: ArrayLike | None = None) -> LabelledSamples:
    """Checked samples, in the features of `classes` and coded by its names."""
    samples = labelled_samples(X, y, groups, features=classes.features)
    positions = np.array([classes.index(name) for name in samples.names])
    return replace(samples, names=classes.names, truth=positions[samples.truth])


def _require_fitted(classes: Statistics, counts: tuple[int, ...], samples: LabelledSamples) -> None:
    """Taking a sample out of a fit that it was never in gives a wrong answer, with nothing to show it."""
    for index, rows in enumerate(rows_by_code(samples.truth, classes.n_classes)):
        if not len(rows):
            continue
        scatter, mean, covariance = Scatter.of(samples.X[rows]), classes.means[index], classes.covariances[index]
        others, gap, deviations = counts[index] - scatter.count, scatter.mean - mean, np.sqrt(covariance.diagonal())
        # The fit's other samples must be left with a scatter that is possible, and with none if there are none.
        between = np.outer(gap, gap) * scatter.count * counts[index] / others if others > 0 else 0
        left = (covariance - (scatter.matrix + between) / (counts[index] - 1)) / np.outer(deviations, deviations)
        if others > 0 and np.linalg.eigvalsh(left)[0] > -_SAME:
            continue
        if others == 0 and abs(left).max() <= _SAME and (abs(gap) <= _SAME * deviations + 1e-5 * abs(mean)).all():
            continue
        raise InputError(
            f"Class {classes.names[index]!r} was fitted to {counted(counts[index], 'sample')}, which do not include "
            f"the {scatter.count:,} given. Leave-one-out needs the samples of the fit: call it with "
            "be.Classes.fit(X, y). To score other samples, call be.resubstitution(classes, X, y)."
        )
