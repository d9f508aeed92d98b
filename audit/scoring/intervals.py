"""Computes 95% intervals for a mean score, and for the change in one.

A sample is a Counter of how many jobs got each number of points, so its size does not grow with the batch.
"""

import math
from collections import Counter

Z = 1.959964  # 95% of a normal distribution lies within this many standard deviations.
# Student's quantile, by degrees of freedom, where the expansion in `_t_quantile` is too rough.
_SMALL_SAMPLE_T = {1: 12.706205, 2: 4.302653, 3: 3.182446, 4: 2.776445}
Interval = tuple[float, float]


def mean(points: Counter[float]) -> float:
    return sum(value * times for value, times in points.items()) / points.total()


def of_score(points: Counter[float]) -> Interval:
    is_right_or_wrong = points.keys() <= {0, 1}
    low, high = _wilson(mean(points), points.total()) if is_right_or_wrong else _student(points)
    return max(low, 0), min(high, 1)


def of_change(pairs: Counter[tuple[float, float]]) -> Interval:
    changes: Counter[float] = Counter()
    for (before, after), times in pairs.items():
        changes[after - before] += times
    is_right_or_wrong = all(value in (0, 1) for pair in pairs for value in pair)
    low, high = _agresti_min(changes) if is_right_or_wrong else _student(changes)
    return max(low, -1), min(high, 1)


def _wilson(share: float, count: int) -> Interval:
    centre = share + Z**2 / (2 * count)
    spread = Z * math.sqrt(share * (1 - share) / count + Z**2 / (4 * count**2))
    scale = 1 + Z**2 / count
    return (centre - spread) / scale, (centre + spread) / scale


def _agresti_min(changes: Counter[float]) -> Interval:
    """Add half a job to each of the four outcomes of a pair, which keeps the interval honest when few have changed."""
    improved = changes[1] + 0.5
    worsened = changes[-1] + 0.5
    count = changes.total() + 4 * 0.5
    centre = (improved - worsened) / count
    spread = Z * math.sqrt(((improved + worsened) / count - centre**2) / count)
    return centre - spread, centre + spread


def _student(points: Counter[float]) -> Interval:
    count = points.total()
    centre = mean(points)
    if count == 1:
        return -math.inf, math.inf
    variance = sum((value - centre) ** 2 * times for value, times in points.items()) / (count - 1)
    spread = _t_quantile(count - 1) * math.sqrt(variance / count)
    return centre - spread, centre + spread


def _t_quantile(freedom: int) -> float:
    """Student's quantile, by Fisher's expansion. From five degrees of freedom it is within 0.002."""
    if freedom in _SMALL_SAMPLE_T:
        return _SMALL_SAMPLE_T[freedom]
    terms = [
        (Z**3 + Z) / 4 / freedom,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96 / freedom**2,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384 / freedom**3,
    ]
    return Z + sum(terms)
