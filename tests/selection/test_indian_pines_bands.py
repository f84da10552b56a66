"""Known facts about the eight largest classes of Indian Pines in 12 bands."""

import numpy as np
import pandas as pd
import pytest

import bayeserr as be
from bayeserr.replication.indian_pines import indian_pines


@pytest.fixture(scope="module")
def classes():
    pixels = indian_pines(12)
    largest = np.isin(pixels.y, pd.Series(pixels.y).value_counts().index[:8])
    return be.Classes.fit(pixels.X[largest], pixels.y[largest])


@pytest.fixture(scope="module")
def by_error(classes):
    return be.select_features(classes, 2, top=24, rng=0)


def test_the_best_pair_is_the_seventh_and_eighth_band(by_error):
    assert by_error.features[0] == (6, 7)
    assert by_error.score[0] == pytest.approx(0.460, abs=0.001)
    assert by_error.tied.sum() == 1


@pytest.mark.parametrize(("name", "rank"), [("jeffries_matusita", 6), ("divergence", 17), ("bhattacharyya", 19)])
def test_each_measures_choice_has_its_known_rank(classes, by_error, name, rank):
    choice = be.select_features(classes, 2, name).features[0]
    place = list(by_error.features).index(choice)
    # The 19th and 20th differ by 0.0001, well inside their intervals, so either may come first.
    assert (by_error.high < by_error.low[place]).sum() < rank <= (by_error.low <= by_error.high[place]).sum()
    assert abs(place + 1 - rank) <= 1
