import numpy as np
import pandas as pd
import pytest

import bayeserr as be
from bayeserr.replication.audit.count_laws import count_law_tables
from bayeserr.replication.audit.coverage import coverage_tables
from bayeserr.replication.audit.deviates import deviate_tables
from bayeserr.replication.audit.fixed_distance import worked_case_tables
from bayeserr.replication.audit.generator_bias import generator_bias
from bayeserr.replication.audit.mean_space import mean_space_tables
from bayeserr.replication.audit.pairwise import pairwise_bounds
from bayeserr.replication.audit.sampling import sampling_variance
from bayeserr.replication.audit.search import conjecture_search
from bayeserr.replication.audit.shortlist import divergence_shortlist
from bayeserr.replication.audit.tightness import bound_tightness
from bayeserr.replication.audit.whitening import whitening_tables


@pytest.fixture(scope="session")
def study_file(tmp_path_factory):
    """A small study of the paper's design."""
    rng = np.random.default_rng(0)
    batches = [be.Pair(rng.uniform(0, 6, (100, n)), rng.uniform(0.01, 25, (100, n))) for n in (1, 2)]
    path = tmp_path_factory.mktemp("audit") / "chernoff_study.csv"
    pd.concat(
        pd.DataFrame(
            {
                "components": pairs.n_features,
                "error": be.exact_error(pairs).error,
                "chernoff_bound": be.chernoff(pairs).bound,
                "bhattacharyya": be.bhattacharyya(pairs),
            }
        )
        for pairs in batches
    ).to_csv(path, index=False)
    return path


@pytest.fixture(scope="session")
def tables(study_file):
    """The audit's experiments at a reduced size, and stand-ins for the two tables of the paper's figures."""
    return {
        **coverage_tables([0.01, 0.05], [0.75, 0.95]),
        **count_law_tables(),
        **deviate_tables(300_000, 0),
        **whitening_tables(100, 0),
        **mean_space_tables(60_000, 0),
        **worked_case_tables(),
        "sampling_variance": sampling_variance(300, 0),
        "generator_bias": generator_bias(20_000, 0),
        "bound_tightness": bound_tightness(study_file),
        "pairwise_bounds": pairwise_bounds(2000, 0),
        "divergence_shortlist": divergence_shortlist(40_000, 0),
        "conjecture_search": conjecture_search([1, 50], 200, 4, 20, 0),
        "chernoff_summary": pd.DataFrame(
            {
                "components": [1, 2, 3, 4],
                "sets": [37_000, 1000, 1000, 1000],
                "violations": 0,
                "divergence_violations": 0,
            }
        ),
        "fig4_errors": pd.DataFrame(
            {
                "scene": ["normal", "fields", "indian_pines", "indian_pines"],
                "class": [None, None, None, "Wheat"],
                "gap_mean": [-0.002, 0.01, 0.15, -0.5],
                "gap_standard_error": 0.001,
            }
        ),
    }
