"""Every verdict follows from its tables: doctor them, and it changes."""

import pytest

from bayeserr.replication.claims.claim import Verdict
from bayeserr.replication.claims.ledger import ledger
from bayeserr.replication.claims.registry import CLAIMS

YES, PARTLY, NO, UNKNOWN = Verdict.REPRODUCED, Verdict.CONDITIONAL, Verdict.CONTRADICTED, Verdict.NOT_CHECKABLE
CHECKED = {claim.id: claim for claim in CLAIMS if claim.source == "paper" and claim.check}
ALL = "index >= 0"

# Claim, table, the rows to doctor, column, its new value as an expression, and the verdict that must follow.
DOCTORED = [
    ("P1", "bound_tightness", ALL, "least", "0.99", NO),
    ("P1", "conjecture_search", ALL, "violations", "1", NO),
    ("P2", "chernoff_summary", "components == 3", "divergence_violations", "1", NO),
    ("P2", "conjecture_search", "inequality == 'equation 1'", "violations", "1", PARTLY),
    ("P2", "conjecture_search", ALL, "violations", "0", UNKNOWN),
    ("P3", "accuracy_at_divergence", "divergence == 50", "least_accuracy", "0.6", NO),
    ("P4", "bound_tightness", "ratio == 'Bhattacharyya / Chernoff'", "median", "1.5", NO),
    ("P4", "bound_tightness", "ratio == 'Bhattacharyya / error'", "median", "1.05", NO),
    ("P5", "bound_tightness", ALL, "median", "1.5", PARTLY),
    ("P5", "bound_tightness", ALL, ["median", "lower_quartile"], "1.5", NO),
    ("P6", "bound_tightness", "features == 1", "median", "1.1", PARTLY),
    ("P6", "bound_tightness", ALL, "median", "1.1", NO),
    ("P7", "pairwise_bounds", "problem == 'Indian Pines'", "chernoff_sum", "2 * error", PARTLY),
    ("P7", "pairwise_bounds", ALL, "chernoff_sum", "2 * error", NO),
    ("P8", "divergence_shortlist", ALL, "mean_divergence", "-error", YES),
    ("P8", "divergence_shortlist", ALL, "mean_divergence", "error", NO),
    ("P9", "count_laws", "index == 4", "bias", "1e-6", NO),
    ("P9", "count_laws", "index == 4", "variance", "1.001 * variance", NO),
    ("P9", "sampling_variance", ALL, "variance", "2 * variance", NO),
    ("P10", "count_laws", ALL, "variance", "random_variance", PARTLY),
    ("P10", "count_laws", "index == 7", "variance", "1.01 * random_variance", NO),
    ("P11", "count_laws", "index == 7", "miss_rate", "1.01 * b1", NO),
    ("P11", "coverage", "rule == 'B1'", "miss_rate", "0.06", NO),
    ("P12", "coverage", "rule == 'B2'", "samples", "samples + 1", NO),
    ("P13", "coverage", "rule == 'B1'", "miss_rate", "0.051", NO),
    ("P14", "coverage", "delta == 0.05", "samples", "samples + 1", NO),
    ("P14", "coverage", "delta == 0.05", "delta", "0.1", UNKNOWN),
    ("P15", "coverage", "rule == 'exact'", "samples", "500", NO),
    ("P16", "coverage", "rule == 'B3'", "miss_rate", "0.08", PARTLY),
    ("P16", "coverage", "rule == 'B3'", "samples", "samples + 1", NO),
    ("P17", "coverage", "rule == 'B3 read literally'", "samples", "385 + 9215 * (delta == 0.01)", YES),
    ("P17", "coverage", "rule == 'B3'", "samples", "samples + 1", NO),
    ("P18", "count_laws", "classes == 2", "distance_from_binomial", "0", YES),
    ("P18", "count_laws", "classes == 2", "distance_from_binomial", "0.1", NO),
    ("P18", "count_laws", "classes > 2", "distance_from_binomial", "0", NO),
    ("P19", "binomial_intervals", ALL, "reach_above", "1.02 * chebyshev_75", YES),
    ("P19", "binomial_intervals", ALL, "reach_above", "2 * chebyshev_75", NO),
    ("P20", "binomial_intervals", ALL, "reach_above", "reach_below", NO),
    ("P21", "count_laws", "case == 'ten alike'", "distance_from_normal", "0.2", PARTLY),
    ("P21", "count_laws", ALL, "largest_jump", "0.2", NO),
    ("P22", "class_count_coverage", ALL, "overall_miss_rate", "classes / 100", YES),
    ("P22", "class_count_coverage", ALL, "class_miss_rate", "0.2", NO),
    ("P23", "coverage", ALL, "samples", "400", NO),
    ("P24", "count_laws", ALL, "variance_of_absolute_error", "variance_formula", YES),
    ("P24", "count_laws", ALL, "variance", "2 * variance", NO),
    ("P25", "deviate_correlation", ALL, "largest_correlation", "0.1", NO),
    ("P26", "deviate_tails", ALL, "tail", "normal_tail", YES),
    ("P26", "deviate_tails", "z == 1", "tail", "0.2", NO),
    ("P27", "deviate_methods", ALL, "logs_and_roots", "0", YES),
    ("P27", "deviate_methods", ALL, "uniforms", "12", NO),
    ("P28", "deviate_methods", ALL, "normal_mass_beyond", "1e-4", PARTLY),
    ("P28", "generator_bias", ALL, "bias", "6 * standard_error", PARTLY),
    ("P28", "deviate_tails", "z == 1", "tail", "0.2", NO),
    ("P29", "whitening_work", ALL, "colouring_sums", "colouring_sums + features", PARTLY),
    ("P29", "whitening_identities", "identity == 'colouring'", "largest_difference", "1e-3", NO),
    ("P30", "whitening_work", "index == 0", "share_saved", "-0.1", PARTLY),
    ("P30", "whitening_identities", "identity == 'decisions'", "largest_difference", "1", NO),
    ("P30", "whitening_identities", "identity == 'discriminants'", "largest_difference", "1e-3", NO),
    ("P31", "whitening_identities", "identity == 'log-determinants'", "largest_difference", "1e-3", NO),
    ("P32", "whitening_identities", "identity == 'raw sums'", "largest_difference", "1", NO),
    ("P33", "fig4_errors", "gap_mean > 0.1", "gap_mean", "0.02", YES),
    ("P33", "fig4_errors", "gap_mean > 0.1", "gap_mean", "-0.02", NO),
    ("P34", "whitening_identities", "identity == 'diagonalisation'", "largest_difference", "1e-3", NO),
    ("P35", "mean_symmetry", ALL, "change_with_variances", "1e-3", NO),
    ("P35", "mean_symmetry", ALL, "measured", "2 * measured", NO),
    ("P36", "mean_sampling", ALL, "distance_from_uniform", "0.3", YES),
    ("P36", "mean_sampling", ALL, "unvisited_volume", "0.3", NO),
    ("P37", "mean_sampling", ALL, "distance_from_uniform", "distance_by_chance", YES),
    ("P37", "mean_sampling", ALL, "unvisited_volume", "0.3", NO),
    ("P38", "chernoff_summary", ALL, "sets", "100 * sets", UNKNOWN),
    ("P39", "chernoff_summary", "components == 3", "violations", "1", NO),
    ("P39", "conjecture_search", "inequality == 'equation 15'", "violations", "1", PARTLY),
    ("P40", "accuracy_at_divergence", "index == 2", "equation_14", "equation_14 + 1e-6", NO),
    # Too few samples must not pass for a verdict.
    ("P7", "pairwise_bounds", ALL, "standard_error", "error / 5", UNKNOWN),
    ("P8", "divergence_shortlist", ALL, "standard_error", "0.01", UNKNOWN),
    ("P25", "deviate_correlation", ALL, ["largest_correlation", "standard_error"], "0.02", UNKNOWN),
    ("P28", "generator_bias", "exact < 0.01", ["simulated", "standard_error"], "0", UNKNOWN),
    ("P33", "fig4_errors", ALL, "gap_standard_error", "0.05", UNKNOWN),
    ("P37", "mean_sampling", "asked > 1000", "asked", "2000", UNKNOWN),
]


def verdict(claim_id, tables):
    return ledger([CHECKED[claim_id]], tables).verdict.item()


def test_the_verdicts_before_doctoring(tables):
    found = ledger(CHECKED.values(), tables).groupby("verdict").id.agg(" ".join)
    assert found.drop(YES).to_dict() == {PARTLY: "P8 P17 P18 P19 P22 P24 P26 P27 P33 P36 P37"}


@pytest.mark.parametrize(("claim_id", "name", "where", "columns", "value", "expected"), DOCTORED)
def test_a_doctored_table_changes_the_verdict(tables, claim_id, name, where, columns, value, expected):
    table = tables[name].copy()
    chosen, new = table.eval(where), table.eval(value)
    for column in [columns] if isinstance(columns, str) else columns:
        table[column] = table[column].mask(chosen, new)
    assert verdict(claim_id, tables | {name: table}) == expected != verdict(claim_id, tables)


def test_all_forty_claims_are_checked_and_doctored():
    assert list(CHECKED) == [f"P{number}" for number in range(1, 41)]
    assert {case[0] for case in DOCTORED} == set(CHECKED)


def test_no_claim_holds_for_want_of_evidence(tables):
    emptied = {name: table.iloc[:0] for name, table in tables.items()}
    assert set(ledger(CHECKED.values(), emptied).verdict) == {UNKNOWN}
