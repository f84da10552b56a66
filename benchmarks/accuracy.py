"""Worst error of ln(Bayes error) against the 40-digit oracle, on each hard family."""

import warnings
from multiprocessing import Pool

import numpy as np
import oracle

import bayeserr as be
from benchmarks.two_class import PEERS

PROBLEMS_BY_FEATURES = {1: 60, 2: 80, 3: 60, 5: 40, 12: 12, 50: 3, 200: 1}


def peer_summary(peer, problems, truth):
    """How often the peer is within 0.1%. Errors below the smallest double are not held against it."""
    good = []
    for problem, log_error in zip(problems, truth, strict=True):
        if log_error > -700:
            try:
                with warnings.catch_warnings(action="ignore"):
                    good.append(abs(np.log(peer(*problem)) - log_error) < 1e-3)
            except Exception:  # a crash is a wrong answer
                good.append(False)
    return f"{sum(good)} of {len(good)}"


def family_row(family):
    rng = np.random.default_rng(list(family.encode()))
    batches = [oracle.hard_problems(family, count, n, rng) for n, count in PROBLEMS_BY_FEATURES.items()]
    problems = [problem for batch in batches for problem in zip(*batch, strict=True)]
    truth = np.array([(*oracle.log_error_and_share(*p), *oracle.measures(*p[:2])) for p in problems])

    def ours(pair):
        exact, chernoff = be.exact_error(pair), be.chernoff(pair)
        return (
            exact.log_error,
            exact.shares[0],
            be.bhattacharyya(pair),
            chernoff.distance,
            chernoff.s,
            be.divergence(pair),
        )

    gaps = np.abs([ours(be.Pair(*problem)) for problem in problems] - truth)
    return {
        "Family": family,
        "Problems": len(problems),
        "`log_error`": f"{gaps[:, 0].max():.0e}",
        "Share": f"{gaps[:, 1].max():.0e}",
        "Measures, relative": f"{(gaps[:, 2:] / truth[:, 2:]).max():.0e}",
        **{f"{name} within 0.1%": peer_summary(peer, problems, truth[:, 0]) for name, peer in PEERS.items()},
    }


def rows():
    with Pool() as pool:
        yield from pool.imap(family_row, oracle.FAMILIES)
