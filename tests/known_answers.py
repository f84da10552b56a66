"""Problems of many classes whose Bayes error is known by other means. The benchmarks use them too."""

from itertools import product

import numpy as np
from scipy import integrate, linalg, special

import bayeserr as be


def disguised(means, covariances, priors, n_features, rng):
    """Pad with useless features, then hide the structure behind an affine map. Neither changes the error."""
    extra = n_features - len(means[0])
    rotations = [np.linalg.qr(rng.standard_normal((n_features, n_features)))[0] for _ in range(2)]
    mixing = rotations[0] * rng.uniform(0.3, 3, n_features) @ rotations[1]
    means = np.pad(means, ((0, 0), (0, extra))) @ mixing.T + rng.normal(0, 5, n_features)
    covariances = [mixing @ linalg.block_diag(covariance, np.eye(extra)) @ mixing.T for covariance in covariances]
    return be.Classes(means, covariances, priors)


def simplex(n_classes, distance, n_features, rng):
    """Equal covariances, with means `distance` along separate axes."""

    def wrong(x):
        return np.exp(-0.5 * (x - distance) ** 2) * -np.expm1((n_classes - 1) * special.log_ndtr(x))

    error = integrate.quad(wrong, -12, distance + 12, points=[distance / 2], epsabs=0, epsrel=1e-11)[0]
    classes = disguised(distance * np.eye(n_classes), [np.eye(n_classes)] * n_classes, None, n_features, rng)
    return classes, error / np.sqrt(2 * np.pi)


def blocks(n_blocks, block_features, spread, n_features, rng, unequal_priors=False):
    """Independent two-class problems side by side: 2^n_blocks classes, whose accuracy is the product."""
    pairs = be.Pair(
        spread * rng.uniform(0.8, 1.2, (n_blocks, block_features)) / np.sqrt(block_features),
        np.exp(rng.normal(0, 0.8 / np.sqrt(block_features), (n_blocks, block_features))),
        rng.uniform(0.05, 0.95, n_blocks) if unequal_priors else 0.5,
    )
    choices = np.array(list(product([0, 1], repeat=n_blocks)))
    means = [(pairs.mean * choice[:, None]).ravel() for choice in choices]
    covariances = [np.diag((pairs.variance ** choice[:, None]).ravel()) for choice in choices]
    priors = np.where(choices, 1 - pairs.prior, pairs.prior).prod(axis=1)
    error = -np.expm1(np.log1p(-be.exact_error(pairs).error).sum())
    return disguised(means, covariances, priors, n_features, rng), error


def line(n_classes, spacing, n_features, rng):
    """Classes that differ in one feature alone, with unequal variances and priors."""
    means = np.cumsum(spacing * rng.uniform(0.5, 1.5, (n_classes, 1)), axis=0)
    covariances, priors = rng.uniform(0.4, 2.5, (n_classes, 1, 1)), rng.dirichlet(np.full(n_classes, 2))
    error = be.bayes_error(be.Classes(means, covariances, priors)).error
    return disguised(means, covariances, priors, n_features, rng), error


def fan(n_classes, radius, n_features, rng):
    """Unit classes round a circle, as in phase-shift keying, whose error is Craig's integral."""
    angles = 2 * np.pi * np.arange(n_classes) / n_classes
    exponent = (radius * np.sin(np.pi / n_classes)) ** 2 / 2
    end = np.pi - np.pi / n_classes
    error = integrate.quad(lambda a: np.exp(-exponent / np.sin(a) ** 2), 0, end, epsabs=0, epsrel=1e-11)[0] / np.pi
    means = radius * np.c_[np.cos(angles), np.sin(angles)]
    return disguised(means, [np.eye(2)] * n_classes, None, n_features, rng), error
