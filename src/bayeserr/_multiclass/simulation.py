"""Whitsitt and Landgrebe's simulation: classify raw N(0, I) draws in each class's whitened space."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from bayeserr._model.classes import Classes, as_classes
from bayeserr._model.decisions import Decider
from bayeserr._model.factored import Factored
from bayeserr._model.statistics import Statistics, require_two
from bayeserr._model.subclasses import Subclasses
from bayeserr._multiclass.error_count import ErrorCount
from bayeserr._multiclass.normals import BoxMuller
from bayeserr._util.arrays import CACHE_DOUBLES, Floats, Integers, Seed, as_floats, blocked_work, blocks
from bayeserr._util.checks import check_choice
from bayeserr._util.exceptions import InputError
from bayeserr._util.messages import listed, wrong_type
from bayeserr._util.threads import mapped

MAX_SAMPLES = 10**11
_BATCH_DRAWS, _BATCH_SAMPLES = 5 * CACHE_DOUBLES, 2048  # at least, to spread the cost of the near ties
_CALL = "be.simulate(classes, 1000)"

# How many of the draws (samples, features) of one normal component go to each class.
Tally = Callable[[Floats], Integers]


@blocked_work()
def simulate(
    classes: Statistics | Subclasses,
    samples_per_class: ArrayLike,
    nested: bool = False,
    rng: Seed = None,
    *,
    rule: Any = None,
    sampling: Literal["selective", "random"] = "selective",
    normals: Callable[[tuple[int, int]], Floats] | None = None,
    workers: int = 1,
) -> ErrorCount:
    """Draw samples of each class, classify them and count the errors, in constant memory.

    Parameters
    ----------
    classes : Classes or Subclasses
        What the samples come from.
    samples_per_class : int, or one for each class
    nested : bool
        Add a leading axis to every result, for the first feature, the first two, and so on.
    rng : int or numpy.random.Generator, optional
    rule : Classes, Subclasses or a fitted classifier, optional
        What classifies the samples: by default the Bayes rule of `classes`. It must know the same class names.
    sampling : {"selective", "random"}
        "selective" draws exactly that many of each class and weighs the class errors by the priors. "random" draws
        the same total from the mixture, and counts.
    normals : callable, optional
        Another source of N(0, 1) draws, called with the shape (samples, features).
    workers : int
        The threads to use, or −1 for one a core. The result does not depend on it.

    Returns
    -------
    ErrorCount

    References
    ----------
    Whitsitt, S. J. and Landgrebe, D. A. Simulation Techniques for Estimating Error in the Classification of Normal
    Patterns, equations 2, 3, 12 and 13.

    Examples
    --------
    >>> import bayeserr as be
    >>> classes = be.Classes([[0], [2]], [[[1]], [[1]]])
    >>> misplaced = be.Classes([[1], [3]], [[[1]], [[1]]])
    >>> [f"{be.simulate(classes, 100_000, rng=0, rule=rule).error:.2f}" for rule in (classes, misplaced)]
    ['0.16', '0.26']
    """
    source = classes if isinstance(classes, Subclasses) else Subclasses.of(as_classes(classes, _CALL))
    components, names = source.components, source.names
    require_two(source)
    tally_of = _tallies(source, classes if rule is None else rule, nested)
    check_choice("sampling", sampling, ("selective", "random"))
    generator = np.random.default_rng(rng)
    sizes = _sizes(samples_per_class, len(names))
    if sampling == "random":
        sizes = generator.multinomial(sizes.sum(), source.priors)
    component_sizes = sizes[source.parents]
    for parent in np.flatnonzero(source.sizes > 1).tolist():
        own = source.parents == parent
        component_sizes[own] = generator.multinomial(sizes[parent], components.priors[own] / source.priors[parent])
    reserve = (lambda shape: normals(shape).view) if normals else BoxMuller(generator).reserve

    def batches() -> Iterator[tuple[int, Tally, Callable[[], Floats]]]:
        for index, size in enumerate(component_sizes):
            tally, block_size = tally_of(index)
            for block in blocks(size, block_size):
                yield source.parents[index], tally, reserve((block.stop - block.start, components.n_features))

    counts = np.zeros((components.n_features if nested else 1, len(names), len(names)), dtype=np.int64)
    for parent, won in mapped(lambda batch: (batch[0], batch[1](batch[2]())), batches(), workers):
        counts[:, parent] += won
    return ErrorCount(counts if nested else counts[0], source.priors if sampling == "selective" else None, names)


def _tallies(source: Subclasses, rule: Any, nested: bool) -> Callable[[int], tuple[Tally, int]]:
    """For the position of a component, how the rule sorts its draws, and how many it takes at a time."""
    components, names = source.components, source.names
    if isinstance(rule, Subclasses) and len(rule.parents) == len(rule.names):
        rule = Classes.of(rule.components, names=[rule.names[parent] for parent in rule.parents])
    if isinstance(rule, Statistics):
        if set(rule.names) != set(names) or set(rule.features) != set(components.features):
            raise InputError(
                f"The rule has the classes {listed(rule.names)} and the features {listed(rule.features)}. It needs "
                f"those that are drawn: {listed(names)}, and {listed(components.features)}."
            )
        alike = (rule.names, rule.features) == (names, components.features)
        return partial(_whitened_tally, components, rule if alike else rule.subset(components.features, names), nested)
    if not hasattr(rule, "predict"):
        raise wrong_type(rule, "Classes or a fitted classifier as the rule", "be.simulate(classes, 1000, rule=fitted)")
    if nested:
        raise InputError("Nested feature sets need a rule of normal classes. Give Classes as the rule.")
    return partial(_predicted_tally, source, rule)


def _whitened_tally(components: Classes, rule: Statistics, nested: bool, index: int) -> tuple[Tally, int]:
    decider = Decider(whitened(rule, components, index), np.zeros(components.n_features))
    return lambda draws: decider.wins(draws.T, nested), max(_BATCH_DRAWS // components.n_features, _BATCH_SAMPLES)


def whitened(rule: Factored, classes: Factored, index: int) -> Factored:
    """The rule in the coordinates in which one of the classes is N(0, I): the paper's equations 12 and 13."""
    whitening = classes.whitening[index]
    means = (whitening @ (rule.means - classes.means[index])[..., None])[..., 0]
    return Factored(means, whitening @ rule.cholesky, rule.whitening @ classes.cholesky[index], rule.priors)


def _predicted_tally(source: Subclasses, rule: Any, index: int) -> tuple[Tally, int]:
    import pandas as pd

    components, names = source.components, pd.Index(source.names, tupleize_cols=False)
    named = isinstance(rule, Subclasses) or hasattr(rule, "feature_names_in_")

    def tally(draws: Floats) -> Integers:
        samples = draws @ components.cholesky[index].T + components.means[index]
        labels = rule.predict(pd.DataFrame(samples, columns=list(components.features)) if named else samples)
        if ((decisions := names.get_indexer(labels)) < 0).any():
            raise InputError(f"The rule gave the label {labels[decisions.argmin()]}. It must give {listed(names)}.")
        return np.bincount(decisions, minlength=len(names))

    return tally, 32 * CACHE_DOUBLES // components.n_features


def _sizes(samples_per_class: ArrayLike, class_count: int) -> Integers:
    sizes = as_floats(samples_per_class, "samples_per_class")
    if sizes.shape not in ((), (class_count,)) or not ((sizes >= 1) & (sizes == sizes.round())).all():
        raise InputError(f"samples_per_class must be a positive whole number, or {class_count} of them, not {sizes}.")
    sizes = np.broadcast_to(sizes, class_count)
    if sizes.sum() > MAX_SAMPLES:
        raise InputError(f"{sizes.sum():.3g} samples are over the limit of {MAX_SAMPLES:.0e}. Use bayes_error.")
    return sizes.astype(np.int64)
