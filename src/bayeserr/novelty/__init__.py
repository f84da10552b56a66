"""Single-hypothesis tests: does a new point belong to the one class that we have samples of?"""

from collections.abc import Callable

from bayeserr.novelty.base import NoveltyTest
from bayeserr.novelty.mahalanobis import MahalanobisTest
from bayeserr.novelty.manifold import ManifoldTest
from bayeserr.novelty.mixture import MixtureTest
from bayeserr.novelty.subspace import SubspaceTest

TESTS: dict[str, Callable[..., NoveltyTest]] = {
    "mahalanobis": MahalanobisTest,
    "mixture": MixtureTest,
    "subspace": SubspaceTest,
    "manifold": ManifoldTest,
}

__all__ = ["TESTS", "MahalanobisTest", "ManifoldTest", "MixtureTest", "NoveltyTest", "SubspaceTest"]
