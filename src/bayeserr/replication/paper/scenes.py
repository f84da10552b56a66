"""Figure 4: simulation against resubstitution on each scene, repeated to show the spread."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from bayeserr.arrays import listed
from bayeserr.classes import Classes
from bayeserr.exceptions import InputError
from bayeserr.multiclass.comparison import nested_errors
from bayeserr.replication.bands import BAND_NAMES
from bayeserr.replication.crops import crop_model
from bayeserr.replication.indian_pines import indian_pines

Samples = tuple[ArrayLike, ArrayLike]


@dataclass(frozen=True)
class Scene:
    """A source of training pixels. `draw` returns the same ones every time if they are real."""

    name: str
    title: str
    features: Sequence[Hashable]
    draw: Callable[[np.random.Generator], Samples]
    featured_class: str | None = None


def built_in_scenes(
    materials: pd.DataFrame,
    crops: pd.DataFrame,
    *,
    training_pixels: int,
    variation: Mapping[str, float],
    departures: Mapping[str, Any],
    indian_pines_classes: Sequence[str],
) -> list[Scene]:
    draw = partial(crop_model(materials, crops, **variation).draw, pixels=training_pixels)
    real = indian_pines(names=indian_pines_classes)
    return [
        Scene("normal", "Synthetic, normal pixels", BAND_NAMES, draw),
        Scene("fields", "Synthetic, fields and mixed pixels", BAND_NAMES, partial(draw, **departures)),
        Scene("indian_pines", "Indian Pines", real.features, lambda _: (real.X, real.y)),
    ]


def compare_scenes(scenes: Sequence[Scene], samples_per_class: int, runs: int, seed: int) -> dict[str, pd.DataFrame]:
    """A table of the scenes, and one of each scene's errors in its first run and over all runs."""
    descriptions, errors = [], []
    for position, scene in enumerate(scenes):
        tables = []
        for run in range(runs):
            rng = np.random.default_rng([seed, position, run])
            X, y = scene.draw(rng)
            classes = Classes.of(Classes.fit(X, y), features=scene.features)
            if run == 0:
                descriptions.append(_describe(scene, classes))
            tables.append(nested_errors(classes, X, y, samples_per_class, rng))
        errors.append(pd.concat([pd.Series(scene.name, tables[0].index, name="scene"), _with_spread(tables)], axis=1))
    return {"fig4_scenes": pd.DataFrame(descriptions), "fig4_errors": pd.concat(errors)}


def _describe(scene: Scene, classes: Classes) -> dict[str, object]:
    names = [str(name) for name in classes.names]
    featured = scene.featured_class or next((name for name in names if name.casefold() == "wheat"), names[0])
    if featured not in names:
        raise InputError(f"own_class is {featured!r}, but the classes are {listed(names, most=30)}.")
    return {
        "scene": scene.name,
        "title": scene.title,
        "classes": classes.n_classes,
        "features": classes.n_features,
        "pixels": sum(classes.counts or ()),
        "featured_class": featured,
    }


def _with_spread(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The first run, with the mean and the central 95% of all runs."""
    over_runs = {name: np.array([table[name] for table in tables]) for name in ("simulated", "resubstitution")}
    over_runs["gap"] = over_runs["resubstitution"] - over_runs["simulated"]
    spread = {}
    for name, values in over_runs.items():
        spread[f"{name}_mean"] = values.mean(axis=0)
        spread[f"{name}_low"], spread[f"{name}_high"] = np.quantile(values, [0.025, 0.975], axis=0)
    standard_error = over_runs["gap"].std(axis=0, ddof=1) / np.sqrt(len(tables))
    return tables[0].assign(runs=len(tables), **spread, gap_standard_error=standard_error)


def scene_tables(
    materials: pd.DataFrame, crops: pd.DataFrame, *, samples_per_class: int, runs: int, seed: int, **scenes: Any
) -> dict[str, pd.DataFrame]:
    return compare_scenes(built_in_scenes(materials, crops, **scenes), samples_per_class, runs, seed)
