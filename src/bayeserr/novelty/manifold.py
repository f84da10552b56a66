"""The test on distance from a curved manifold that a bottleneck network has learnt."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neighbors import NearestNeighbors
from sklearn.neural_network import MLPRegressor

from bayeserr.arrays import Floats
from bayeserr.novelty.surface import SurfaceTest

MAX_TRAINING_SAMPLES = 2000
_WIDTH = 16
_WEIGHT_DECAY = 0.01
# A start can fold the manifold over itself, so several get a short trial and only the best is trained on.
_STARTS, _TRIAL_STEPS = 4, 100
_MAX_ROUNDS, _ROUND_STEPS, _LEAST_GAIN = 10, 200, 0.05
_PATCHES, _PATCH_SHARE, _LARGEST_PATCH = 50, 0.2, 400


class ManifoldTest(SurfaceTest):
    """Novel where ‖x − F(x)‖² is large, with F a network trained to copy the class through a narrow layer.

    The network has three hidden layers of tanh units, of which the middle one is the bottleneck.

    Parameters
    ----------
    false_alarm : the share of new points of the class that may be called novel.
    n_components : the width of the bottleneck, which is the manifold's dimension. By default, where the principal
        variances of small patches of the class drop most sharply.
    standardise : as for `SubspaceTest`.
    random_state : chooses the held-out points and the initial weights.

    Attributes
    ----------
    n_components_ : the dimension used.
    network_ : the `MLPRegressor` of the scaled features.
    """

    def _spectrum(self, standard: Floats) -> Floats:
        """A curved manifold is nearly flat in each patch, so the patches' variances are averaged by rank."""
        standard = _training_samples(standard)
        size = min(max(int(_PATCH_SHARE * len(standard)), 4 * standard.shape[1]), len(standard), _LARGEST_PATCH)
        neighbours = NearestNeighbors(n_neighbors=size).fit(standard).kneighbors(standard[:_PATCHES])[1]
        patches = (standard[rows] - standard[rows].mean(axis=0) for rows in neighbours)
        return np.mean([np.linalg.svdvals(patch) ** 2 for patch in patches], axis=0)

    def _fit_surface(self, standard: Floats, random: np.random.RandomState) -> None:
        standard = _training_samples(standard)
        with warnings.catch_warnings():
            # The steps are a budget, and the threshold is calibrated on whatever network they give.
            warnings.simplefilter("ignore", ConvergenceWarning)
            trials = [self._network(random).fit(standard, standard) for _ in range(_STARTS)]
            self.network_ = min(trials, key=lambda network: network.loss_).set_params(max_iter=_ROUND_STEPS)
            for _ in range(_MAX_ROUNDS):
                before = self.network_.loss_
                if self.network_.fit(standard, standard).loss_ > (1 - _LEAST_GAIN) * before:
                    break

    def _network(self, random: np.random.RandomState) -> MLPRegressor:
        width = max(_WIDTH, 2 * self.n_components_)
        return MLPRegressor(
            hidden_layer_sizes=(width, self.n_components_, width),
            activation="tanh",
            solver="lbfgs",
            alpha=_WEIGHT_DECAY,
            max_iter=_TRIAL_STEPS,
            tol=1e-7,
            warm_start=True,
            random_state=random,
        )

    def _project(self, standard: Floats) -> Floats:
        return self.network_.predict(standard)


def _training_samples(standard: Floats) -> Floats:
    # Training magnifies the last bit, which a change of units alters. Rounding gives the same network in any units.
    return standard[:MAX_TRAINING_SAMPLES].round(5)
