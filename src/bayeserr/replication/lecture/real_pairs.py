"""Slide 16 on real pixels: a threshold on d² against the quadratic rule, for each pair of classes."""

from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd

from bayeserr._model.decisions import classify
from bayeserr.novelty import MahalanobisTest
from bayeserr.replication.audit.real_classes import PAPER_CLASS_COUNT, SCENES
from bayeserr.replication.data.pixels import Pixels, read_pixels


def real_pair_errors(indian_pines_file: Path, landsat_file: Path, seed: int) -> pd.DataFrame:
    """For each of a scene's largest classes as the known one, both rules' mean errors against the others."""
    rng = np.random.default_rng(seed)
    files = dict(zip(SCENES, (indian_pines_file, landsat_file), strict=True))
    pairs = pd.concat({scene: pair_errors(read_pixels(file), rng) for scene, file in files.items()}, names=["scene"])
    pairs["worse"] = pairs.one_class_error > pairs.two_class_error
    summary = pairs.groupby(["scene", "known"], sort=False).agg(
        pairs=("worse", "size"),
        one_class_worse=("worse", "sum"),
        one_class_error=("one_class_error", "mean"),
        two_class_error=("two_class_error", "mean"),
    )
    return summary.reset_index()


def pair_errors(pixels: Pixels, rng: np.random.Generator) -> pd.DataFrame:
    """Half of each class's pixels fit the models and tune the threshold, as slide 11 suggests. The rest test them."""
    largest = sorted(pixels.rows_by_class(), key=len, reverse=True)[:PAPER_CLASS_COUNT]
    halves = {str(pixels.y[rows[0]]): np.array_split(rng.permutation(rows), 2) for rows in largest}
    classes = pixels.take(np.concatenate([training for training, _ in halves.values()])).fit()
    records = []
    for known, other in permutations(halves, 2):
        (inside, new_inside), (outside, new_outside) = ([pixels.X[r] for r in halves[name]] for name in (known, other))
        test, rule = MahalanobisTest().fit(inside).tune(outside), classes.subset(names=[known, other])
        one_class = ((test.predict(new_inside) < 0).mean() + (test.predict(new_outside) > 0).mean()) / 2
        two_class = ((classify(rule, new_inside) != 0).mean() + (classify(rule, new_outside) != 1).mean()) / 2
        records.append((known, other, one_class, two_class))
    return pd.DataFrame(records, columns=["known", "other", "one_class_error", "two_class_error"])
