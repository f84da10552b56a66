from collections import Counter

import numpy as np
import pytest
from scipy.special import ndtri

from bayeserr.replication.audit.deviates import deviate_correlation, deviate_methods, deviate_tails
from bayeserr.replication.audit.generator_bias import LATTICE_NORMAL, generator_bias
from bayeserr.replication.audit.generators import (
    RANDU_MODULUS,
    Randu,
    hastings_quantile,
    normal_sources,
    sums_of_twelve,
)
from bayeserr.replication.audit.operations import tallied


def test_randu_gives_its_published_sequence():
    assert (Randu(1)((5,)) * RANDU_MODULUS).tolist() == [65539, 393225, 1769499, 7077969, 26542323]


def test_randu_continues_across_calls_of_any_shape():
    randu = Randu(12345)
    drawn = np.concatenate([randu(shape).ravel() for shape in [(3,), (50, 4), (2,), (10, 10, 12)]])
    assert (drawn * RANDU_MODULUS).tolist() == [12345 * pow(65539, k, 2**31) % 2**31 for k in range(1, len(drawn) + 1)]


def test_randu_triples_lie_on_fifteen_planes():
    assert set(Randu(1)((50_000, 3)) @ LATTICE_NORMAL) == set(range(-5, 10))


def test_a_sum_takes_twelve_consecutive_uniforms():
    uniforms = Randu(7)((72,))
    assert sums_of_twelve(Randu(7), (2, 3)).ravel() == pytest.approx(
        [sum(uniforms[k : k + 12]) - 6 for k in range(0, 72, 12)]
    )


def test_hastings_has_its_published_accuracy():
    tail = np.geomspace(1e-9, 0.5, 5000)
    probabilities = np.r_[tail, 1 - tail]
    assert 4e-4 < np.abs(hastings_quantile(probabilities) - ndtri(probabilities)).max() < 4.5e-4


def test_exact_tails_agree_with_the_generators_themselves():
    tails = deviate_tails().set_index(["method", "z"])["tail"]
    sources = normal_sources(np.random.default_rng(0))
    for method in ("sums of twelve", "Hastings"):
        values = sources["PCG64", method]((400_000,))
        for z in (0.5, 1, 3):
            assert np.mean(values > z) == pytest.approx(
                tails[method, z], abs=5 * np.sqrt(tails[method, z] / len(values))
            )
    assert tails["sums of twelve", 5] == pytest.approx(1 / 479_001_600)  # the corner simplex has volume 1/12!


def test_correlation_is_found_when_it_is_there(monkeypatch):
    echo = {
        ("any", "echo"): lambda shape: np.convolve(np.random.default_rng(0).normal(size=shape), [1, 0, 0, 1], "same")
    }
    monkeypatch.setattr("bayeserr.replication.audit.deviates.normal_sources", lambda rng: echo)
    assert deviate_correlation(20_000, 0).largest_correlation[0] == pytest.approx(0.5, abs=0.03)


def test_bias_shows_for_the_faulty_sources_and_not_for_the_control():
    table = generator_bias(100_000, 0)
    scores = (table.bias / table.standard_error).set_axis([table.uniforms, table.method, table.problem]).sort_index()
    assert scores["PCG64", "ziggurat"].abs().max() < 5
    assert scores["PCG64", "Hastings"].abs().max() < 5
    assert scores["RANDU", "Hastings"].filter(like="lattice").item() > 6


def test_operations_are_counted_as_by_hand():
    tally = Counter()
    result = np.sqrt((tallied(np.ones((2, 3)), tally) @ np.triu(np.ones((3, 3)))).sum(axis=1))
    assert tally == {"multiply": 2 * 6, "add": 2 * 3 + 2 * 2, "sqrt": 2}
    assert result.tolist() == [np.sqrt(6)] * 2


def test_costs_of_one_deviate():
    costs = deviate_methods().set_index("method")[["uniforms", "logs_and_roots", "other_operations"]]
    assert costs.loc["sums of twelve"].tolist() == [12, 0, 12]
    assert costs.loc["Hastings"].tolist()[:2] == [1, 2]
