"""Choose bands from samples, and estimate the error on new data with the choice itself inside the folds."""

import warnings
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import compress
from math import comb
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from bayeserr._assessment.assessment import Assessment
from bayeserr._assessment.extrapolation import noise_share, with_whole_set
from bayeserr._assessment.folds import Folds, deal
from bayeserr._assessment.forecast import Forecast
from bayeserr._assessment.intervals import group_likeness, held_out_error
from bayeserr._model.classes import Classes
from bayeserr._model.decisions import classify
from bayeserr._model.priors import class_priors
from bayeserr._model.samples import labelled_samples, rows_by_code
from bayeserr._model.statistics import Priors, Statistics
from bayeserr._util.arrays import Booleans, Floats, Integers, Seed
from bayeserr._util.checks import check_choice, check_count
from bayeserr._util.exceptions import InputError, PrecisionWarning, SingularCovarianceError
from bayeserr._util.messages import counted, listed, option, wrong_type
from bayeserr._util.progress import Progress, advancing, part
from bayeserr.selection._criteria import CRITERIA
from bayeserr.selection._features import none_found
from bayeserr.selection._held_out import FOLDS, TIE, leeway, losses_of, near_least
from bayeserr.selection._procedure import Procedure, Shortlist
from bayeserr.selection._strategy import SEARCHES

if TYPE_CHECKING:
    import pandas as pd

BAND_CRITERIA = ("error", "model_error", *CRITERIA[1:])
MAX_TOP = 1000

_LIMITS = (12, 24, 48)  # the most bands to try, in turn, while the error is still falling near the limit
_SLIGHT = 0.05  # of the error: a gain this small is worth more bands only if it is beyond doubt
_SHRINKAGE = 0.1  # the remedy for singular classes
_LONGEST_PATH = 24  # beyond this many bands, a given number is searched for directly, not by way of each smaller one


@dataclass(frozen=True, eq=False, repr=False)
class BandSelection:
    """The bands that `select_bands` chose, and the error to expect of the normal rule on them.

    Attributes
    ----------
    bands : tuple
        The chosen features, by name or, for a plain array, by position. ``X[list(bands)]`` cuts a DataFrame to them.
    subsets : DataFrame
        The best subsets of that size, `bands` first, with columns `features`, `held_out` (the error that ranked them,
        which flatters the winners) and `tied` (it cannot be told from the least).
    curve : DataFrame
        For each number `k` of bands: the `features` found, the `error` on data that took no part in finding them, its
        95% interval `low` to `high`, and whether this is the number `chosen`.
    assessment : Assessment
        Of choosing the bands and then fitting. Its `classifier` is the `Classes` on `bands`.
    notes : list of str
        What limited the choice or the estimate.
    shrinkage : float
        That of the rule's covariances.

    Examples
    --------
    >>> import bayeserr as be
    >>> X = [[0, 5], [1, 3], [2, 4], [3, 6], [10, 4], [11, 6], [12, 5], [13, 3]]
    >>> be.select_bands(X, list("aaaabbbb"), k=1).bands
    (0,)
    """

    bands: tuple[Hashable, ...]
    subsets: "pd.DataFrame"
    curve: "pd.DataFrame"
    assessment: Assessment
    notes: list[str]
    shrinkage: float

    @property
    def error(self) -> float:
        """The error to expect on new groups, or on new samples if there are no groups."""
        return self.assessment.error

    def interval(self, confidence: float = 0.95) -> tuple[float, float]:
        """Limits for `error`."""
        return self.assessment.interval(confidence)

    @property
    def method(self) -> str:
        """How the error was estimated."""
        return f"held-out {'groups' if self.assessment.grouped else 'samples'}, with the selection inside the folds"

    def __repr__(self) -> str:
        return f"<BandSelection {listed(self.bands)}; error {repr(self.assessment).removeprefix('<Assessment ')}"


def select_bands(
    X: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike | None = None,
    k: int | None = None,
    *,
    max_k: int | None = None,
    criterion: str = "error",
    aggregate: str = "mean",
    search: str = "auto",
    top: int = 10,
    priors: Priors = None,
    shrinkage: float | None = None,
    rng: Seed = 0,
    progress: Progress | None = None,
) -> BandSelection:
    """Choose the bands, and how many, with which the normal rule errs least on new groups or samples.

    A fast search proposes subsets, and their errors on held-out data rank them. The whole choice is then repeated
    without each fifth of the data and tested on that fifth, so the expected error owes nothing to a lucky choice.

    Parameters
    ----------
    X : array_like or DataFrame, shape (N, n)
        There may be more bands than samples.
    y : array_like, shape (N,)
        The class of each sample.
    groups : array_like, shape (N,), optional
        The field, polygon or subject of each sample. With groups, the errors are those on new groups.
    k : int, optional
        The number of bands. By default, the number at which the held-out error stops falling.
    max_k : int, optional
        Without `k`, try every number up to this. By default, go on while the error falls, up to 48.
    criterion : str
        "error" ranks by the held-out error, "model_error" by the Bayes error of the fitted classes, and the name of a
        separability measure by that measure.
    aggregate, search, top, progress
        As for `select_features`. `search` governs only the last proposals, which come from all the samples.
    priors : array_like, mapping from class name, or "counts", optional
        Equal by default.
    shrinkage : float, optional
        As for `Statistics.shrunk`. By default there is none, unless `k` is left open, singular classes keep bands from
        the plain rule, and a shrinkage of 0.1 does clearly better. A note then says so.
    rng : int or numpy.random.Generator
        The seed of the folds.

    Returns
    -------
    BandSelection
        With `bands`, `error`, `interval`, `subsets` and `curve`.

    References
    ----------
    Ambroise and McLachlan (2002), "Selection bias in gene extraction on the basis of microarray gene-expression data".

    Examples
    --------
    >>> import bayeserr as be
    >>> import numpy as np
    >>> X, y = np.random.default_rng(0).normal(size=(200, 30)), np.repeat(["corn", "soy"], 100)
    >>> low, high = be.select_bands(X, y).interval()  # pure noise
    >>> low < 0.5 < high
    True
    >>> X[100:, [4, 17]] += 2.5
    >>> be.select_bands(X, y).bands
    (4, 17)
    """
    if isinstance(X, Statistics):
        raise wrong_type(X, "samples", "be.select_bands(X, y), or be.select_features(classes, k) without samples")
    if np.isscalar(groups):
        raise wrong_type(groups, "a group for each sample", "be.select_bands(X, y, groups), or (X, y, k=3) with none")
    samples, report = labelled_samples(X, y, groups), advancing(progress)
    check_count("top", top)
    check_count("k", 1 if k is None else k, len(samples.features))
    check_count("max_k", 1 if max_k is None else max_k)
    if top > MAX_TOP:
        raise InputError(f"{option('top', top)} is over the limit of {MAX_TOP:,} rows from samples. Ask for fewer.")
    check_choice("criterion", criterion, BAND_CRITERIA)
    check_choice("search", search, SEARCHES)
    generator, weights = np.random.default_rng(rng), class_priors(priors, samples)
    seed, folds = int(generator.integers(2**63)), deal(samples.truth, samples.group_of, FOLDS, generator)

    def choose(amount: float, progress: Progress) -> BandSelection:
        procedure = Procedure(samples, weights, amount, criterion, aggregate, seed)
        return _select(procedure, folds, k, max_k, top, search, progress)

    flat = np.sum([np.ptp(samples.X[own], axis=0) == 0 for own in rows_by_code(samples.truth, len(weights))], axis=0)
    # The plain rule cannot use a band that is flat in some class, nor a shrunk rule one that is flat in every class.
    barred = list(compress(samples.features, (flat > 0) & (flat < len(weights))))
    copies = list(compress(samples.features, (flat == len(weights)) & (np.ptp(samples.X, axis=0) > 0)))
    capped = folds.counts.min() <= min(len(samples.features), max_k or _LIMITS[0], _LIMITS[0])
    if shrinkage is None and k is None and (barred or capped):
        result = _plain_or_shrunk(choose, report)
    else:
        result = choose(shrinkage or 0.0, report)
        if not shrinkage and barred:
            result.notes.append(
                f"Left out as constant in some class: {listed(barred)}. Such bands may be the most telling, and "
                f"{option('shrinkage', _SHRINKAGE)} admits them."
            )
    if copies:
        result.notes.append(f"Left out as constant within every class, like a copy of the label: {listed(copies)}.")
    for note in result.notes:
        warnings.warn(note, PrecisionWarning, stacklevel=2)
    report(1.0)
    return result


def _plain_or_shrunk(choose: Callable[[float, Progress], BandSelection], progress: Progress) -> BandSelection:
    """The plain rule's choice unless the shrunk rule's interval lies wholly below its own, as luck seldom has it."""
    shrunk, gain = choose(_SHRINKAGE, part(progress, 0, 0.5)), ""
    with suppress(SingularCovarianceError):
        plain = choose(0.0, part(progress, 0.5, 1))
        if shrunk.interval()[1] >= plain.interval()[0]:
            return plain
        gain = f", whose error would be {plain.error:.2g}"
    shrunk.notes.append(
        f"Singular classes keep bands from the plain rule{gain}. So the bands and the error are for "
        f"{option('shrinkage', _SHRINKAGE)}. For the plain rule's, give {option('shrinkage', 0)}."
    )
    return shrunk


def _select(
    procedure: Procedure, folds: Folds, k: int | None, max_k: int | None, top: int, search: str, report: Progress
) -> BandSelection:
    """`select_bands` by one procedure, without its warnings."""
    import pandas as pd

    samples, weights, size = procedure.samples, procedure.classes.priors, procedure.classes.n_features
    if k is not None and k > procedure.most_bands:
        raise none_found(procedure.classes, k)

    asked, start = k or max_k, k if k and (not procedure.by_held_out or k > _LONGEST_PATH) else 1
    for stage, limit in enumerate([asked] if asked else _LIMITS):
        sizes = range(start, min(limit, procedure.most_bands) + 1)
        path = procedure.path(sizes)
        if len(path) < (len(sizes) if k else 1):
            raise none_found(procedure.classes, k or 1)
        sizes, decisions = sizes[: len(path)], np.tile(samples.truth, (len(path), 1))
        for done, (train, test) in enumerate(folds, 1):
            decisions[:, test] = procedure.decisions(train, test, sizes)
            report(1 - (1 - 0.8 * done / len(folds)) / 5**stage)
        wrong = decisions != samples.truth
        place = len(sizes) - 1 if k else _chosen_place(wrong, folds, weights)
        if sizes[-1] < limit or limit == size or sizes[place] <= 3 * limit // 4:
            break

    best = procedure.shortlist(path[place], top, search)
    path[place] = best.subsets
    found = [tuple(samples.features[band] for band in subsets[0]) for subsets in path]
    rule = Classes.of(procedure.classes.subset(found[place]))
    kept = samples.X[:, best.subsets[0]]
    fitted = classify(rule, kept)
    held = decisions[place] if k else _cross_chosen(decisions, folds, weights)
    own_error, likeness = folds.error(fitted != samples.truth, weights), group_likeness(kept, folds)
    estimate = partial(held_out_error, folds=folds, priors=weights, resubstitution=own_error, likeness=likeness)
    expected = estimate(held != samples.truth, error=_with_all_folds(held, own_error, folds, weights))
    assessment = Assessment(Forecast(expected, folds, weights, held, fitted), samples.names, samples.group_names, rule)

    estimates = map(estimate, wrong)
    curve = pd.DataFrame([(each.error, *each.interval()) for each in estimates], columns=["error", "low", "high"])
    curve = pd.DataFrame({"k": sizes, "features": found}).join(curve).assign(chosen=curve.index == place)
    notes = list(assessment.notes)
    if not k and sizes[-1] < size and curve["error"].argmin() == len(sizes) - 1 and sizes[place] > 3 * sizes[-1] // 4:
        notes.append(_still_falling(sizes[-1], limit))
    return BandSelection(found[place], _table(best, samples.features), curve, assessment, notes, procedure.shrinkage)


def _table(best: Shortlist, features: tuple[Hashable, ...]) -> "pd.DataFrame":
    import pandas as pd

    names = [tuple(features[band] for band in subset) for subset in best.subsets]
    table = pd.DataFrame({"features": names, "held_out": best.errors, "tied": best.tied})
    count, singular = comb(len(features), len(names[0])), best.searched.singular
    table.attrs = {"subsets": count, "tried": best.tried, "singular": singular, "search": best.searched.search}
    return table


def _cross_chosen(decisions: Integers, folds: Folds, priors: Floats) -> Integers:
    """Each fold's decisions at the size that the other folds favour, since the size is a choice as well."""
    held, wrong = folds.truth.copy(), decisions != folds.truth
    for test in folds.tests:
        others = folds.fold_of != folds.fold_of[test[0]]
        held[test] = decisions[_chosen_place(wrong & others, folds, priors), test]
    return held


def _with_all_folds(held: Integers, own_error: float, folds: Folds, priors: Floats) -> float:
    """The error of held-out decisions, less the cost of holding a fold out. `own_error` is on the training samples."""
    error, share = folds.error(held != folds.truth, priors), float(folds.weights(priors) @ folds.held_share)
    return with_whole_set(error, noise_share(error, own_error, priors), share, priors)


def _chosen_place(wrong: Booleans, folds: Folds, priors: Floats) -> int:
    """Of the sizes whose mistakes are not clearly beaten, the smallest or, with groups, the middle one.

    Groups leave many sizes tied, and the smallest of them has often stopped short of a band that matters.
    """
    losses = losses_of(wrong, folds, priors)
    errors = losses.sum(axis=1)
    slightly_worse = near_least(losses, TIE) & (errors <= (1 + _SLIGHT) * errors.min())
    unbeaten = np.flatnonzero(near_least(losses, leeway(folds)) | slightly_worse)
    unbeaten = unbeaten[unbeaten < max(_LIMITS[0], 2 * (unbeaten[0] + 1))]  # or a longer curve would move the middle
    return int(unbeaten[0 if folds.group_of is None else (len(unbeaten) - 1) // 2])


def _still_falling(size: int, limit: int) -> str:
    start = f"The error was least at {counted(size, 'band')}, the most that were tried."
    if size == limit:
        return f"{start} More may do better."
    return f"{start} With more, some class is singular. Add samples to it, or give {option('shrinkage', _SHRINKAGE)}."
