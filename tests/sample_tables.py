"""Small labelled tables, and the statistics that pandas finds for them."""

import numpy as np
import pandas as pd

BANDS = ["b1", "b2", "b3"]


def sample_table(names=("Wheat", "Corn", "Oats"), per_class=30, bands=BANDS, seed=0):
    rng = np.random.default_rng(seed)
    shifts = np.repeat(np.arange(len(names)), per_class)[:, None]
    values = 3000 + 100 * (rng.standard_normal((len(shifts), len(bands))) + shifts)
    table = pd.DataFrame(values.round(2), columns=bands)
    table.insert(0, "class", [name for name in names for _ in range(per_class)])
    return table


def saved(table, path, **options):
    table.to_csv(path, **{"index": False} | options)
    return path


def assert_fits(statistics, table):
    groups = table.groupby("class")
    assert statistics.names == tuple(groups.groups)
    assert statistics.counts == tuple(groups.size())
    np.testing.assert_allclose(statistics.means, groups.mean(), rtol=1e-12)
    np.testing.assert_allclose(statistics.covariances.reshape(-1, statistics.n_features), groups.cov(), rtol=1e-8)
