"""Add independent replicates until the interval is tight enough."""

import math
from functools import partial

import numpy as np

from bayeserr._model.classes import Classes
from bayeserr._multiclass.integrator import Integrator, Replicates
from bayeserr._multiclass.pairwise import Pairwise
from bayeserr._multiclass.proposal import Proposal
from bayeserr._multiclass.result import BayesError, completed, student
from bayeserr._util.arrays import Floats, Seed, blocks
from bayeserr._util.progress import Progress
from bayeserr._util.threads import mapped

_DEFAULT_WORK = 6e12  # arithmetic operations: a minute or two on one core
_RARE = 0.3  # sampling the boundaries needs fewer points by a factor of about this over the error
_MIN_REPLICATES = 24
_MIN_SAMPLES = 8192
_PILOT_SAMPLES = 4096
_LATTICE_GAIN = 1.3  # a cautious guess at how much less the lattices vary than independent points
_BLOCKS_A_JOB = 8  # small replicates are worked together, to spread the cost of the NumPy calls
_OVERSHOOT = 1.15  # stopping at the first moment the interval looks tight would favour runs that look too tight
_SHARING_ROUNDS = 3  # each passes on what the classes that reached a limit could not take


class SequentialRun:
    """One run of `bayes_error`. Errors are held in the integrator's unit."""

    def __init__(
        self,
        classes: Classes,
        pairwise: Pairwise,
        log_bracket: tuple[float, float],
        rtol: float,
        rng: Seed,
        max_samples: int | None,
    ) -> None:
        self._classes, self._pairwise, self._log_bracket, self._rtol = classes, pairwise, log_bracket, rtol
        self._entropy = np.random.default_rng(rng).integers(2**63, size=2).tolist()
        # A pair with less mass than this cannot move the result, even if all of them are missed.
        negligible = log_bracket[0] + math.log(0.01 * rtol / len(pairwise.log_masses))
        tilted = np.flatnonzero(pairwise.log_masses > negligible)
        rare = math.exp(sum(log_bracket) / 2) * _cost(classes, len(tilted)) < _RARE * _cost(classes, 0)
        self._tilted = rare and pairwise.complete
        tilted = tilted if self._tilted else tilted[:0]
        proposal = Proposal.of(classes, pairwise, tilted)
        self._integrator = Integrator(classes, pairwise, proposal, rtol)
        self._low, self._high = np.exp(log_bracket) / self._integrator.unit
        limit = _DEFAULT_WORK / _cost(classes, len(tilted)) if max_samples is None else max_samples

        pilot = proposal.allocate(min(_PILOT_SAMPLES + 64 * classes.n_classes, limit / 4))
        error, variance, self._largest_term = self._integrator.tune(pilot, self._stream(0))
        target = rtol * np.clip(error, self._low, self._high) / 2
        needed = variance / _LATTICE_GAIN / target**2 + self._largest_term / target
        needed = 0 if self._high - self._low < 2 * target else needed
        self._sizes = proposal.allocate(min(max(needed, _MIN_SAMPLES), limit / 2) / _MIN_REPLICATES)
        self._pilot_samples = int(pilot.sum())
        self._most_replicates = max(np.floor((limit - pilot.sum()) / self._sizes.sum()), 4)
        self._errors: list[float] = []
        self._wrong: list[Floats] = []
        self._right: list[Floats] = []
        self._mistaken = np.zeros_like(pairwise.losses)

    def finish(self, workers: int, progress: Progress | None) -> BayesError:
        planned = int(min(_MIN_REPLICATES, self._most_replicates))
        together = min(_BLOCKS_A_JOB * self._integrator.block_size // int(self._sizes.sum()), _MIN_REPLICATES // 2)
        while (done := len(self._errors)) < planned:
            for replicates in mapped(partial(self._replicates, done), blocks(planned - done, together), workers):
                self._add(replicates)
                if progress:
                    progress(len(self._errors) / (planned + 1))
            if (excess := self._excess_width()) > 1:
                planned = int(min(math.ceil(planned * min(_OVERSHOOT * excess**2, 8)), self._most_replicates))
        return self._result()

    def _stream(self, index: int) -> np.random.Generator:
        return np.random.default_rng([index, *self._entropy])

    def _replicates(self, done: int, part: slice) -> Replicates:
        return self._integrator.replicates(self._sizes, part.stop - part.start, self._stream(1 + done + part.start))

    def _add(self, replicates: Replicates) -> None:
        self._errors.extend(replicates.errors)
        self._wrong.extend(replicates.wrong)
        self._right.extend(replicates.right)
        self._mistaken += replicates.mistakes
        self._largest_term = max(self._largest_term, replicates.largest_term)

    def _unseen(self) -> float:
        """What one more point could add. The controls can leave a residue so rare that no point meets it."""
        return self._largest_term / (len(self._errors) * self._sizes.sum())

    def _estimate(self) -> tuple[float, float]:
        standard_error = math.hypot(np.std(self._errors, ddof=1) / math.sqrt(len(self._errors)), self._unseen())
        error = min(max(np.mean(self._errors), self._low), self._high)
        return float(error), min(standard_error, abs(self._high - self._low) / 2)

    def _excess_width(self) -> float:
        error, standard_error = self._estimate()
        return student(0.95, len(self._errors)) * standard_error / (self._rtol * error)

    def _result(self) -> BayesError:
        error, standard_error = (float(value * self._integrator.unit) for value in self._estimate())
        mistakes, class_standard_errors = self._mistakes(error)
        return BayesError(
            error,
            standard_error,
            completed(mistakes),
            class_standard_errors,
            self._log_bracket,
            "tilted" if self._tilted else "posterior",
            self._classes.names,
            self._pairwise.accuracy,
            converged=self._excess_width() <= 1,
            samples=self._pilot_samples + len(self._errors) * int(self._sizes.sum()),
            replicates=len(self._errors),
        )

    def _mistakes(self, error: float) -> tuple[Floats, Floats]:
        """Off-diagonal confusion rates that add up to `error`, and the standard errors of their row sums."""
        priors, count = self._classes.priors, len(self._errors)
        losses, ceilings = self._pairwise.losses, self._pairwise.ceilings
        wrong, total = np.array(self._wrong), np.add(self._wrong, self._right)
        sampled = self._mistaken / total.sum(axis=0)[:, None]
        rates = sampled.sum(axis=1)
        noise = np.std(wrong - rates * total, axis=0, ddof=1) / math.sqrt(count) / total.mean(axis=0)

        # A class's error lies between its largest pairwise loss and their sum. That is closer than sampling gets
        # for a class with one rival, or whose errors are far rarer than the others'.
        low, high = losses.max(axis=1), ceilings.sum(axis=1)
        bracketed = (high - low <= 2 * noise) | (rates < low / 2)
        # No entry is far above its pairwise loss, unless by noise or by the floor under the densities.
        pattern = np.where(bracketed[:, None], losses, np.minimum(sampled, 2 * ceilings))
        high = np.minimum(high, 1)
        rates = np.where(bracketed, (low + high) / 2, rates.clip(low, high))
        # As overall, one unseen point is allowed for: a class may win only in a region that no point met.
        unseen = np.minimum(self._unseen() * self._integrator.unit / priors, 1 / (count * self._sizes[: len(priors)]))
        noise = np.minimum(np.where(bracketed, np.inf, np.hypot(noise, unseen)), (high - low) / 2)

        # The overall error is known best, so the classes share the difference by their uncertainty, within limits.
        for _ in range(_SHARING_ROUNDS):
            excess = (error - priors @ rates) / self._integrator.unit
            give = priors * noise / self._integrator.unit * (rates < high if excess > 0 else rates > low)
            rates = (rates + noise * give * excess / max(give @ give, 1e-300)).clip(low, high)
        return pattern / np.maximum(pattern.sum(axis=1, keepdims=True), 1e-308) * rates[:, None], noise


def _cost(classes: Classes, n_tilted: int) -> int:
    """The arithmetic operations for one point."""
    return 2 * classes.means.size * (classes.n_features + 20) + 300 * (classes.n_classes + n_tilted)
