"""Every estimate of the error that a file allows, for `bayeserr error` and the report."""

import warnings
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from bayeserr._assessment.assess import assess_normal
from bayeserr._assessment.assessment import Assessment
from bayeserr._assessment.causes import Cause, find_causes
from bayeserr._assessment.influence import Influence, influential_samples
from bayeserr._assessment.intervals import group_likeness
from bayeserr._assessment.refitting import sample_decisions
from bayeserr._assessment.sample_errors import HeldOutCount, count_decisions
from bayeserr._assessment.separate_test import SeparateTest
from bayeserr._classifier.expected import TunedAssessment, assess_tuned
from bayeserr._model.classes import Classes
from bayeserr._model.decisions import classify
from bayeserr._model.samples import encode, labelled_samples
from bayeserr._model.statistics import require_two
from bayeserr._multiclass.bayes_error import bayes_error
from bayeserr._multiclass.error_count import ErrorCount
from bayeserr._multiclass.result import BayesError
from bayeserr._util.exceptions import InputError, PrecisionWarning, SingularCovarianceError
from bayeserr._util.messages import counted, listed, listing, option
from bayeserr._util.progress import Progress, part, silent
from bayeserr._util.threads import mapped
from bayeserr.files import Dataset, Description, Samples, training_samples

if TYPE_CHECKING:
    from bayeserr._assessment.populations import PopulationError

COUNTS = ("resubstitution", "leave_one_out", "cross_validation", "hold_out")
# Sampling moves the error of fitted classes by far more than 1%, so on large problems the coarser one saves time.
_RTOL_KNOWN, _RTOL_FITTED = 1e-3, 1e-2


@dataclass(frozen=True)
class Errors:
    """`samples` and what follows it are absent for a file of statistics.

    Singular classes have no `model` and no plain rule. Then `assessment` and `test` are the tuned classifier's.
    """

    dataset: Dataset
    model: BayesError | None
    notes: list[str]
    populations: "PopulationError | None" = None
    samples: Samples | None = None
    assessment: Assessment | None = None
    counted: dict[str, ErrorCount] = field(default_factory=dict)
    """By the names in `COUNTS`, which run from the most flattering to the least."""
    causes: list[Cause] = field(default_factory=list)
    influence: Influence | None = None
    tuned: TunedAssessment | None = None
    test: SeparateTest | None = None
    tuned_test: SeparateTest | None = None

    @property
    def fitted(self) -> bool:
        """Whether the classes come from samples, and are not the true ones."""
        return _is_fitted(self.dataset)

    @property
    def disagreeing(self) -> list[str]:
        """The counted errors whose 95% intervals miss the model's."""
        if self.model is None:
            return []
        low, high = self.model.interval()
        limits = {name: count.interval() for name, count in self.counted.items()}
        return [name for name, (lower, upper) in limits.items() if lower > high or upper < low]


def estimate_errors(
    dataset: Dataset,
    test: Samples | None = None,
    *,
    tune: bool = True,
    rtol: float | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Errors:
    """`test` is a separate set of labelled samples, in the dataset's bands."""
    require_two(dataset.statistics)
    samples, streamed = None, dict[str, ErrorCount]()
    if dataset.samples is not None:
        samples, notes = training_samples(
            dataset, seed, watch=partial(_counting, dataset, streamed, part(progress, 0, 0.2))
        )
        dataset = replace(dataset, description=replace(dataset.description, notes=dataset.description.notes + notes))
    try:
        classes = _fitted_classes(dataset, samples)
    except SingularCovarianceError as error:
        if samples is None or not tune or dataset.shrinkage or _bands_at_fault(dataset):
            raise
        why = str(error).removesuffix(" ".join(["", *dataset.description.notes]))
        errors = Errors(dataset, None, [f"The plain normal rule cannot be fitted. {why}"], samples=samples)
    else:
        errors = _of_plain_rule(dataset, classes, samples, rtol, seed, part(progress, 0.2, 0.4))
        errors = replace(errors, counted=errors.counted | streamed)
    if samples is not None and tune:
        arguments, priors = (samples.X, np.asarray(samples.y), samples.groups), dataset.statistics.priors
        with dataset.description.explaining():
            tuned = assess_tuned(*arguments, priors=priors, rng=seed, progress=part(progress, 0.4, 1))
        errors = replace(errors, tuned=tuned)
        if errors.assessment is None:
            errors = replace(errors, assessment=tuned.assessment, notes=errors.notes + tuned.assessment.notes)
    return errors if test is None else _with_test(errors, test)


def _of_plain_rule(
    dataset: Dataset, classes: Classes, samples: Samples | None, rtol: float | None, seed: int, progress: Progress
) -> Errors:
    rtol = rtol or (_RTOL_FITTED if _is_fitted(dataset) and classes.means.size > 500 else _RTOL_KNOWN)
    # The same is said in a note, without the advice that only a programmer can follow.
    with warnings.catch_warnings(action="ignore", category=PrecisionWarning):
        model = bayes_error(classes, rtol, seed, workers=-1, progress=progress)
    errors = Errors(dataset, model, [])
    if not model.converged:
        cause = "is too small to sample" if model.method == "bracket" else "reached the limit on work"
        errors.notes.append(f"The model's error {cause}, so it is less precise than {option('rtol')} asks.")
    if samples is not None:
        return _with_samples(errors, classes, samples, seed)
    if classes.counts is None:
        return errors
    from bayeserr._assessment.populations import estimate_bayes_error

    return replace(errors, populations=estimate_bayes_error(classes, seed))


def _bands_at_fault(dataset: Dataset) -> bool:
    """Whether a band adds nothing in any class, so that leaving it out restores every result and loses nothing."""
    statistics, samples = dataset.statistics, dataset.samples
    if samples is None or samples.counts.max() <= statistics.n_features:
        return False
    try:
        Classes(statistics.means[:1], statistics.covariances.mean(axis=0, keepdims=True))
    except SingularCovarianceError:
        return True
    return bool(samples.dependence)


def _is_fitted(dataset: Dataset) -> bool:
    return dataset.statistics.counts is not None or bool(dataset.shrinkage)


def _fitted_classes(dataset: Dataset, samples: Samples | None) -> Classes:
    """The dataset's classes or, with more bands than samples, the same in the space that the samples span.

    Across that space shrunk classes are all alike, so no error or measure depends on it.
    """
    statistics = dataset.statistics
    deviations = np.sqrt(statistics.covariances.diagonal(0, 1, 2).mean(axis=0))
    if samples is None or not dataset.shrinkage or len(samples.X) >= statistics.n_features or not deviations.all():
        return dataset.classes()
    centre = samples.X.mean(axis=0)
    basis = np.linalg.qr(((samples.X - centre) / deviations).T).Q / deviations[:, None]
    means, covariances = (statistics.means - centre) @ basis, basis.T @ statistics.covariances @ basis
    return Classes(means, covariances, statistics.priors, statistics.names)


def _with_samples(errors: Errors, classes: Classes, samples: Samples, seed: int) -> Errors:
    dataset = errors.dataset
    labelled = labelled_samples(samples.X, samples.y, samples.groups, features=samples.features)
    with dataset.description.explaining():
        assessment = assess_normal(labelled, classes.priors, dataset.shrinkage, seed)
    forecast = assessment.forecast
    assert forecast.by_sample is not None and errors.model is not None
    alone = "cross_validation" if dataset.shrinkage else "leave_one_out"
    counts = {
        "resubstitution": count_decisions(classes, labelled.truth, forecast.fitted),
        alone: count_decisions(classes, labelled.truth, forecast.by_sample.leave_one_out),
    }
    if assessment.grouped:
        counts["hold_out"] = HeldOutCount.of(forecast, classes)
    return replace(
        errors,
        samples=samples,
        assessment=assessment,
        counted=counts,
        causes=find_causes(forecast, errors.model, len(samples.features), shrunk=bool(dataset.shrinkage)),
        influence=influential_samples(samples.X, np.asarray(samples.y), classes.priors, samples.features),
        notes=errors.notes + assessment.notes,
    )


def _counting(
    dataset: Dataset, totals: dict[str, ErrorCount], progress: Progress, chunks: Iterator[Any]
) -> Iterator[Any]:
    """Pass on the chunks of a file that is too large to hold, and add to `totals` what can be counted on each."""
    try:
        classes = dataset.classes()
    except SingularCovarianceError:
        yield from chunks
        return

    def count(chunk: Any) -> tuple[Any, list[ErrorCount]]:
        made = [classify(classes, chunk.X)] if dataset.shrinkage else sample_decisions(classes, chunk.X, chunk.classes)
        return chunk, [count_decisions(classes, chunk.classes, decisions) for decisions in made[:2]]

    for chunk, counts in mapped(count, chunks, workers=-1):
        for name, more in zip(COUNTS, counts, strict=False):
            totals[name] = totals[name] + more if name in totals else more
        progress(totals[COUNTS[0]].samples.sum() / dataset.description.samples)
        yield chunk


def _with_test(errors: Errors, test: Samples) -> Errors:
    dataset, name = errors.dataset, test.description.path.name
    names = dataset.statistics.names
    labels, codes = encode(test.y, len(test.X))
    positions, notes = _matched(names, dataset.description, labels, test.description)
    truth = np.array(positions)[codes]
    kept = truth >= 0
    if not kept.any():
        raise InputError(
            f"The test set's classes, {listed(labels)}, are none of those trained on, "
            f"{listed(names)}. Label both files alike."
        )
    notes += test.description.notes
    if strangers := [label for label, position in zip(labels, positions, strict=True) if position < 0]:
        left_out = counted(int((~kept).sum()), test.description.unit)
        notes.append(f"Left out {left_out} of {listing(strangers)}, which the training set lacks.")
    if absent := [label for position, label in enumerate(names) if position not in positions]:
        notes.append(f"It has no {listing(absent)}, so its error is that of the other classes.")
    X, truth, priors = test.X[kept], truth[kept], dataset.statistics.priors
    groups = None if test.groups is None else encode(test.groups[kept], len(X), "groups")[1]
    if errors.samples is not None and (shared := _shared_rows(errors.samples.X, X)) > len(X) / 10:
        notes.append(f"{shared:,} of the {len(X):,} test samples are training samples too, so the test flatters.")
    training, assessment = errors.samples, errors.assessment
    likeness = group_likeness(training.X, assessment.forecast.folds) if training and assessment else None
    scored = partial(SeparateTest, priors, truth, group_of=groups, likeness=likeness)
    tuned = scored(errors.tuned.tuned.rule.classify(X)) if errors.tuned else None
    return replace(
        errors,
        test=scored(classify(dataset.classes(), X)) if errors.model else tuned,
        tuned_test=tuned,
        notes=errors.notes + [f"The test set, {name}: {' '.join(notes)}"] * bool(notes),
    )


def _matched(
    names: Sequence[Hashable], training: Description, labels: Sequence[Hashable], test: Description
) -> tuple[list[int], list[str]]:
    """Each test label's position among the trained classes, or -1, and any note.

    Where one file names its classes and the other numbers them, a file that has both names and codes joins the two.
    """
    positions = {str(name): position for position, name in enumerate(names)}
    found = [positions.get(str(label), -1) for label in labels]
    if max(found) >= 0:
        return found, []
    for known, theirs in ((training, None), (None, test)):
        positions = {_other_spelling(name, known): position for position, name in enumerate(names)}
        found = [positions.get(_other_spelling(label, theirs), -1) for label in labels]
        if pairs := [f"{label} for {names[at]}" for label, at in zip(labels, found, strict=True) if at >= 0]:
            return found, [f"Its classes are matched by their codes: {listing(pairs)}."]
    return found, []


def _other_spelling(label: Hashable, file: Description | None) -> str:
    """The code that a file gives a named class, or the name that it gives a coded one."""
    entry = file.legend.get(str(label)) if file else None
    if entry is None:
        return str(label)
    return str(entry.value) if entry.name == str(label) and entry.value is not None else entry.name


def _shared_rows(training: np.ndarray, test: np.ndarray) -> int:
    """How many test samples are in the training set, unless its own samples repeat so often that chance explains it."""
    weights = np.random.default_rng(0).uniform(1, 2, training.shape[1])
    known = np.unique((training * weights).sum(axis=1))
    return int(np.isin((test * weights).sum(axis=1), known).sum()) if len(known) > 0.95 * len(training) else 0
