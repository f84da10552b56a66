"""Independent N(0, 1) draws at twice the speed of NumPy's, which would be most of a simulation's work."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from bayeserr._util.arrays import Floats

_TABLE_BITS = 11


class BoxMuller:
    """Box and Muller's transform of one 64-bit word a pair: the low 22 bits give the angle, the rest the radius.

    The angle's cosine and sine are a product from two small tables. Its 4 million directions move no probability
    by more than 2e-7, and the radius is continuous to 41 bits, or 7.5 standard deviations.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        self._bits = np.random.SFC64(rng.integers(2**63, size=4))

    def __call__(self, shape: tuple[int, int]) -> Floats:
        """Draws (samples, features), laid out a feature at a time."""
        return self.reserve(shape)()

    def reserve(self, shape: tuple[int, int]) -> Callable[[], Floats]:
        """Take the random bits for such draws now, and leave the arithmetic to whichever thread calls for them."""
        return partial(_transform, self._bits.random_raw((shape[0] * shape[1] + 1) // 2).view(np.int64), shape)


def _transform(words: NDArray[np.int64], shape: tuple[int, int]) -> Floats:
    coarse, fine = _directions()
    pairs = coarse.take(words & (len(coarse) - 1), mode="wrap")  # which spares the check of the bounds
    pairs *= fine.take((words >> _TABLE_BITS) & (len(fine) - 1), mode="wrap")
    radii = words.astype(np.float64)
    radii *= 2.0**-63
    np.square(radii, out=radii)  # of a uniform on (−1, 1)
    np.sqrt(np.negative(np.log(radii, out=radii), out=radii), out=radii)
    draws = np.empty((2, len(words)))
    np.multiply(pairs.real, radii, out=draws[0])
    np.multiply(pairs.imag, radii, out=draws[1])
    return draws.reshape(-1)[: shape[0] * shape[1]].reshape(shape[::-1]).T


@cache
def _directions() -> tuple[NDArray[np.complex128], NDArray[np.complex128]]:
    size = 2**_TABLE_BITS
    return np.exp(2j * np.pi * np.arange(size) / size), np.exp(2j * np.pi * (np.arange(size) + 0.5) / size**2)
