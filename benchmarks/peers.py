"""The same jobs done by other tools, called as their users would."""

from types import SimpleNamespace

import gx2
import numpy as np
import spectral
from fastlmmclib.quadform import qf

spectral.settings.show_progress = False


def gx2_error(means, covariances, prior=0.5):
    classes = means[0], covariances[0], means[1], covariances[1]
    boundary = gx2.norm_class_opt_bd(*classes, p0=prior, p1=1 - prior)
    return float(gx2.norm_err(*classes, boundary, p0=prior, p1=1 - prior))


def gx2_standard_error(mean, variance, prior=0.5):
    return gx2_error([np.zeros_like(mean), mean], [np.eye(len(mean)), np.diag(variance)], prior)


def davies_error(mean, variance, prior=0.5):
    """By Davies' C code, which needs every variance to differ from 1."""
    excess = variance - 1
    cut = np.sum(mean**2 / excess + np.log(variance)) + 2 * np.log(prior / (1 - prior))
    first = qf(cut, excess / variance, noncentrality=(mean / excess) ** 2)[0]
    second = qf(cut, excess, noncentrality=variance * (mean / excess) ** 2)[0]
    return prior * first + (1 - prior) * (1 - second)


def spectral_classes(classes, k=None):
    return [
        SimpleNamespace(index=index, class_prob=prior, stats=spectral.GaussianStats(mean[:k], covariance[:k, :k]))
        for index, (mean, covariance, prior) in enumerate(
            zip(classes.means, classes.covariances, classes.priors, strict=True)
        )
    ]


def spectral_classifier(classes, k=None):
    classifier = spectral.GaussianClassifier()
    classifier.classes = spectral_classes(classes, k)
    return classifier


def spectral_simulation(classes, samples_per_class, nested=False):
    """Class errors by counting, in the chunks that suit it best. Nested sets share their samples."""
    rng = np.random.default_rng(0)
    sizes = range(1, classes.n_features + 1) if nested else [classes.n_features]
    classifiers = [spectral_classifier(classes, k) for k in sizes]
    wrong = np.zeros((len(sizes), classes.n_classes))
    for index in range(classes.n_classes):
        for start in range(0, samples_per_class, 4096):
            normals = rng.standard_normal((min(4096, samples_per_class - start), classes.n_features))
            X = normals @ classes.cholesky[index].T + classes.means[index]
            for row, (k, classifier) in enumerate(zip(sizes, classifiers, strict=True)):
                wrong[row, index] += np.count_nonzero(classifier.classify_image(X[:, None, :k].copy()) != index)
    return wrong / samples_per_class
