"""The exact confusion matrix of any number of classes in one feature."""

import numpy as np
from scipy.special import ndtr

from bayeserr._model.classes import Classes
from bayeserr._model.decisions import classify
from bayeserr._model.pair import pair_order
from bayeserr._util.arrays import Floats

_REACH = 40.0  # standard deviations beyond which a class has no mass that a double can hold


def exact_confusion(classes: Classes) -> Floats:
    """Cut the line wherever two classes tie, find each piece's winner, and add up the pieces' probabilities."""
    means, deviations = classes.means[:, 0], classes.cholesky[:, 0, 0]
    ends = np.r_[means - _REACH * deviations, means + _REACH * deviations]
    cuts = np.unique(np.r_[ends, _ties(means, deviations, classes.priors)].clip(ends.min(), ends.max()))
    winner = classify(classes, (cuts[:-1] + cuts[1:])[:, None] / 2)
    changes = np.flatnonzero(np.diff(winner)) + 1
    z = (np.r_[-np.inf, cuts[changes], np.inf] - means[:, None]) / deviations[:, None]
    # Each piece is measured from its own tail, where the difference keeps its digits.
    masses = np.where(z[:, :-1] > 0, -np.diff(ndtr(-z)), np.diff(ndtr(z)))
    return masses @ np.eye(classes.n_classes)[winner[np.r_[0, changes]]]


def _ties(means: Floats, deviations: Floats, priors: Floats) -> Floats:
    """The real roots of Pi pi = Pj pj, solved as a z² − 2 m z + c = 0 in the narrower class's standard units."""
    narrow, wide = np.argsort(deviations)[np.array(pair_order(len(means)))]
    m = (means[wide] - means[narrow]) / deviations[narrow]
    variance = (deviations[wide] / deviations[narrow]) ** 2
    log_odds = np.log(variance) + 2 * np.log(priors[narrow] / priors[wide])
    a, c = 1 - variance, m * m + variance * log_odds
    with np.errstate(divide="ignore", invalid="ignore"):
        q = m + np.copysign(np.sqrt(variance * (m * m - a * log_odds)), m)
        roots = means[narrow] + deviations[narrow] * np.array([q / a, c / q])
    return roots[np.isfinite(roots)]
