"""Claims about the generators of normal deviates."""

import pandas as pd

from bayeserr.replication.claims.claim import Finding, claim, require_precision, row, rows
from bayeserr.replication.claims.wording import STANDARD_ERRORS

WHERE = "Efficient generation"
SUMS, INVERSE = "sums of twelve", "Hastings"
LITTLE_CORRELATION = 0.01
CENTRE_TOLERANCE = 0.005
TAIL_TOLERANCE = 0.1
NEGLIGIBLE_MASS = 1e-8
OPERATIONS_PER_UNIFORM = 3
"""RANDU multiplies, masks and scales."""


def _law_errors(deviate_tails: pd.DataFrame, method: str) -> tuple[float, pd.Series]:
    """The largest error of the distribution function, and the relative error of the tail by z."""
    tails = rows(deviate_tails, method=method).set_index("z")
    return (tails["tail"] - tails.normal_tail).abs().max(), tails["tail"] / tails.normal_tail - 1


def _most_biased(runs: pd.DataFrame) -> pd.Series:
    return runs.loc[runs.bias.abs().idxmax()]


@claim(
    "P25",
    where=WHERE,
    statement="Normal deviates made by summing RANDU's uniforms are little correlated.",
    rule=f"Reproduced if every serial correlation tried is under {LITTLE_CORRELATION}. That is not independence: "
    "RANDU's triples lie on 15 planes, which the inverse method lets through.",
    figures=("generator_bias",),
)
def little_correlation(deviate_correlation: pd.DataFrame, generator_bias: pd.DataFrame) -> Finding:
    sums = row(deviate_correlation, uniforms="RANDU", method=SUMS)
    require_precision(STANDARD_ERRORS * sums.standard_error < LITTLE_CORRELATION, "audit.deviates")
    worst = _most_biased(rows(generator_bias, uniforms="RANDU", method=INVERSE))
    return Finding(
        computed=f"At most {sums.largest_correlation:.4f} at lags 1 to {sums.lags}. With the inverse method, RANDU "
        f"turns an error of {worst.exact:.3f} into {worst.simulated:.3f} ({worst.problem}).",
        uncertainty=f"standard errors {sums.standard_error:.4f} and {worst.standard_error:.4f}",
        holds=sums.largest_correlation < LITTLE_CORRELATION,
    )


@claim(
    "P26",
    where=WHERE,
    statement="Scaled sums of uniforms are normal enough to serve as the simulation's source.",
    printed="approximately normal",
    rule=f"Reproduced if the distribution function of sums of twelve is right to {CENTRE_TOLERANCE} and its tails "
    f"to {TAIL_TOLERANCE:.0%}. Holds with a condition (the error to be estimated is not small) if only the first is.",
    figures=("generator_bias",),
)
def sums_are_normal(deviate_tails: pd.DataFrame, generator_bias: pd.DataFrame) -> Finding:
    largest, tails = _law_errors(deviate_tails, SUMS)
    runs = rows(generator_bias, uniforms="PCG64", method=SUMS)
    rare = runs.loc[runs.exact.idxmin()]
    return Finding(
        computed=f"The function is off by at most {largest:.4f}, but the tail by {tails[3]:+.0%} at 3σ and "
        f"{tails[4]:+.0%} at 4σ. An error of {rare.exact:.5f} is simulated as {rare.simulated:.5f}.",
        uncertainty=f"the law is exact; standard error of the simulation {rare.standard_error:.5f}",
        holds=largest < CENTRE_TOLERANCE and (tails.abs() < TAIL_TOLERANCE).all(),
        holds_in_part=largest < CENTRE_TOLERANCE,
    )


@claim(
    "P27",
    where=WHERE,
    statement="The inverse method takes one uniform for each deviate, and is faster than summing.",
    printed="faster",
    rule=f"Judged by counting, with {OPERATIONS_PER_UNIFORM} operations to a uniform. Reproduced if it takes one "
    "uniform and no more of any kind of operation. Holds with a condition (a logarithm and a root cost less than the "
    "operations saved) if it trades simple operations for those.",
)
def inverse_is_faster(deviate_methods: pd.DataFrame) -> Finding:
    table = deviate_methods.assign(
        simple=deviate_methods.other_operations + OPERATIONS_PER_UNIFORM * deviate_methods.uniforms
    )
    sums, inverse = row(table, method=SUMS), row(table, method=INVERSE)
    saves = inverse.uniforms == 1 and inverse.simple < sums.simple
    return Finding(
        computed=f"Uniforms: {inverse.uniforms} against {sums.uniforms}. Simple operations: {inverse.simple} against "
        f"{sums.simple}. Logarithms and roots: {inverse.logs_and_roots} against {sums.logs_and_roots}.",
        uncertainty="the counts are exact; speed depends on the machine",
        holds=saves and inverse.logs_and_roots <= sums.logs_and_roots,
        holds_in_part=saves,
    )


@claim(
    "P28",
    where=WHERE,
    statement="The inverse method has good approximations, and for practical purposes it is not truncated.",
    rule=f"Reproduced if Hastings' formula meets both tolerances of P26, cuts off under {NEGLIGIBLE_MASS:.0e} of the "
    f"law, and with good uniforms leaves no bias beyond {STANDARD_ERRORS} standard errors. Holds with a condition if "
    "it meets only the first tolerance.",
    figures=("generator_bias",),
)
def inverse_is_accurate(
    deviate_tails: pd.DataFrame, deviate_methods: pd.DataFrame, generator_bias: pd.DataFrame
) -> Finding:
    largest, tails = _law_errors(deviate_tails, INVERSE)
    sums, inverse = row(deviate_methods, method=SUMS), row(deviate_methods, method=INVERSE)
    runs = rows(generator_bias, uniforms="PCG64", method=INVERSE)
    require_precision(
        (runs.simulated > STANDARD_ERRORS * runs.standard_error).all(), "audit.generator_samples_per_class"
    )
    return Finding(
        computed=f"The distribution function is off by at most {largest:.5f}, and the tail by {tails.abs().max():.1%} "
        f"out to {tails.index.max():g}σ. With 31 bits it reaches {inverse.reach:.2f}σ, and sums {sums.reach:.2f}σ: "
        f"its gain is in the tails' shape. The largest bias is {runs.bias.abs().max():.4f}.",
        uncertainty=f"the law is exact; standard error of a bias at most {runs.standard_error.max():.4f}",
        holds=largest < CENTRE_TOLERANCE
        and (tails.abs() < TAIL_TOLERANCE).all()
        and inverse.normal_mass_beyond < NEGLIGIBLE_MASS
        and (runs.bias.abs() < STANDARD_ERRORS * runs.standard_error).all(),
        holds_in_part=largest < CENTRE_TOLERANCE,
    )
