"""Sources of normal deviates from the paper's time, in the form that `simulate(normals=...)` takes."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

Shape = tuple[int, ...]
Source = Callable[[Shape], np.ndarray]

RANDU_MULTIPLIER = 65539
RANDU_MODULUS = 2**31
SUMMED = 12
"""Twelve uniforms add up to a variance of one."""


class Randu:
    """IBM's RANDU, x ← 65539·x mod 2³¹, as uniforms on (0, 1). The state must be odd."""

    def __init__(self, state: int) -> None:
        self._state = np.uint32(state)
        self._powers = np.empty(0, np.uint32)

    def __call__(self, shape: Shape) -> np.ndarray:
        count = math.prod(shape)
        if count > len(self._powers):
            # Unsigned products wrap at 2³², which leaves them right modulo 2³¹.
            self._powers = np.cumprod(np.full(count, RANDU_MULTIPLIER, np.uint32), dtype=np.uint32)
        states = (self._powers[:count] * self._state) & np.uint32(RANDU_MODULUS - 1)
        self._state = states[-1]
        return states.reshape(shape) / RANDU_MODULUS


def sums_of_twelve(uniforms: Source, shape: Shape) -> np.ndarray:
    """Nearly normal by the central limit theorem. Each deviate takes twelve consecutive uniforms."""
    return uniforms((*shape, SUMMED)).sum(axis=-1) - SUMMED / 2


def hastings(uniforms: Source, shape: Shape) -> np.ndarray:
    """The inverse method: each deviate is the approximate normal quantile of one uniform."""
    return hastings_quantile(uniforms(shape))


def hastings_quantile(probability: np.ndarray) -> np.ndarray:
    """Hastings' rational approximation, as in IBM's NDTRI (Abramowitz and Stegun, 26.2.23)."""
    t = np.sqrt(-2 * np.log(np.minimum(probability, 1 - probability)))
    numerator = 2.515517 + t * (0.802853 + t * 0.010328)
    denominator = 1 + t * (1.432788 + t * (0.189269 + t * 0.001308))
    return np.copysign(t - numerator / denominator, probability - 0.5)


METHODS = {"sums of twelve": sums_of_twelve, "Hastings": hastings}


def normal_sources(rng: np.random.Generator) -> dict[tuple[str, str], Source]:
    """Sources by (uniforms, method). Running each method on today's uniforms too shows which half is at fault."""
    uniforms: dict[str, Source] = {"PCG64": rng.random, "RANDU": Randu(int(rng.integers(RANDU_MODULUS)) | 1)}
    period = {
        (uniform_name, method_name): partial(method, source)
        for method_name, method in METHODS.items()
        for uniform_name, source in uniforms.items()
    }
    return {("PCG64", "ziggurat"): rng.standard_normal, **period}
