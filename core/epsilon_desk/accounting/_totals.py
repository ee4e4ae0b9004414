"""From pairs to their total loss, on lattices that add no more than a given variance."""

import math

import numpy as np

from epsilon_desk.accounting._convolution import Convolution, Term
from epsilon_desk.accounting._lattice import MOST_POINTS, Lattice, check_size, log_moments
from epsilon_desk.accounting._pairs import Parts
from epsilon_desk.accounting._plan import LatticePlan
from epsilon_desk.accounting._profile import Kernel, Profile
from epsilon_desk.accounting._questions import Rounding
from epsilon_desk.accounting._sketch import Range

# A lattice grows with the root of the count, so a long total is added up in blocks. One that is
# to serve a whole curve is kept in one piece for longer.
_LONGEST_WHOLE, _LONGEST_SHARED = 10**5, 10**6
_LONG_RUN, _BLOCK = 1000, 30_000
# In a mixture, a step of more points than this sends the long runs into blocks too.
_WIDEST_STEP = 10**5
_MOST_POINTS_OF_ALL_STEPS = 4 * MOST_POINTS
# Below these sizes, of a total and of a step, little time is saved.
_SMALLEST_WINDOW, _FEWEST = 2**13, 400
# The tilted mass that may lie beyond each end of a window.
_OUTSIDE = 1e-13
_NEARBY_TILTS = 2.0 ** np.arange(-1.25, 1.1, 0.25)
_MOST_TILT_SEARCHES = 12
# More than this for each lattice point, and the error charged for one point swamps the next.
_STEEPEST = 8


class Totals:
    """The loss of the `fixed` parts and the `repeated` ones, from `fewest` to `most` times."""

    def __init__(
        self,
        fixed: Parts,
        repeated: Parts,
        fewest: int,
        most: int,
        plan: LatticePlan,
        effort: float,
    ) -> None:
        """Raises a TooFineError if the steps would have more than `effort` points in all."""
        counts = [count for _, count in fixed] + [count * most for _, count in repeated]
        longest = _LONGEST_SHARED if fewest < most else _LONGEST_WHOLE
        spacing, spacings = _spacings(counts, plan.ranges, plan.variance, longest)
        layouts = list(zip(fixed + repeated, plan.ranges, spacings, strict=True))
        sizes = [(high - low) / each for _, (low, high), each in layouts]
        check_size(max(sizes), MOST_POINTS // 2)
        check_size(sum(sizes), _MOST_POINTS_OF_ALL_STEPS)
        work = sum(size * pair.work for size, ((pair, _), *_) in zip(sizes, layouts, strict=True))
        check_size(work, max(effort, _FEWEST * len(sizes)))
        window = min(max(2 * effort / len(sizes), _SMALLEST_WINDOW), MOST_POINTS)
        lattices = [Lattice.of(pair, *kept, each) for (pair, _), kept, each in layouts]
        tilt = _best_tilt(lattices, counts, plan, spacing)
        for index, lattice in enumerate(lattices):  # In place: they can be large.
            lattices[index] = lattice.tilted(tilt)

        self.plan, self._most = plan, most
        self._steps = sum(count for _, count in fixed), sum(count for _, count in repeated)
        # Blocks hold a whole count, so a total that is made of them serves no other.
        self.is_reusable = all(each == spacing for each in spacings)
        if self.is_reusable:
            shares = [(count, 0) for _, count in fixed] + [(0, count) for _, count in repeated]
            terms = [Term(each, *share) for each, share in zip(lattices, shares, strict=True)]
        else:
            terms = [
                _in_blocks(*each, spacing, window) for each in zip(lattices, counts, strict=True)
            ]
        outside = _OUTSIDE if tilt else max(_OUTSIDE, plan.cut / 10)
        self._convolution = Convolution(terms, outside, fewest, most, window)
        self._kernel = Kernel(tilt, spacing, self._convolution.size)

    def profile(self, times: int) -> Profile:
        return Profile(self._convolution.total(times), self._kernel)

    def rounding(self, times: int) -> Rounding:
        fixed, repeated = self._steps
        share = _roundings(fixed + times * repeated) / _roundings(fixed + self._most * repeated)
        return Rounding(self.plan.variance * share, self.plan.cut)


def _best_tilt(
    lattices: list[Lattice], counts: list[int], plan: LatticePlan, spacing: float
) -> float:
    """The plan's tilt, corrected on the real lattices.

    Under a heavy tail it is delicate, and where the loss is bounded rounding lowers it by far.
    """
    if not plan.tilt:
        return 0.0
    tilt = min(plan.tilt, _STEEPEST / 2 / spacing)
    for _ in range(_MOST_TILT_SEARCHES):
        tilts = tilt * _NEARBY_TILTS
        moments = np.zeros(len(tilts))
        for lattice, count in zip(lattices, counts, strict=True):
            moments += count * log_moments(lattice.losses, lattice.masses, tilts)
        best, _ = plan.question.best_tilt(tilts, moments, plan.point)
        if best > tilts[0]:
            break
        tilt /= 4
    return best


def _roundings(steps: float) -> float:
    """Each adds at most spacing² / 4. Three more stand for the chord that reads the answer off."""
    return steps + 3


def _spacing(steps: int, variance: float) -> float:
    return math.sqrt(4 * variance / _roundings(steps))


def _spacings(
    counts: list[int], ranges: list[Range], variance: float, longest: int
) -> tuple[float, list[float]]:
    """The spacing of the total, and that of each step: finer where it is added up in blocks."""
    shared = _spacing(sum(counts), variance)
    too_wide = len(counts) > 1 and max(high - low for low, high in ranges) > _WIDEST_STEP * shared
    long_runs = sum(count > _LONG_RUN for count in counts)
    if not long_runs or not (too_wide or sum(counts) > longest):
        return shared, [shared] * len(counts)
    terms = sum(_blocks(count) if count > _LONG_RUN else count for count in counts)
    shared = _spacing(terms, variance / 4)
    each = variance * 3 / 4 / long_runs
    return shared, [
        min(_spacing(count, each), shared / 2) if count > _LONG_RUN else shared for count in counts
    ]


def _blocks(count: int) -> int:
    return -(-count // max(_BLOCK, math.isqrt(count)))


def _in_blocks(step: Lattice, count: int, spacing: float, window: float) -> Term:
    """Equal blocks on the total's lattice. They may hold 0.003% more steps, which is safe."""
    if step.spacing == spacing:
        return Term(step, count)
    blocks = _blocks(count)
    block = Convolution([Term(step, -(-count // blocks))], _OUTSIDE, most_points=window).total()
    return Term(block.respaced(spacing), blocks)
