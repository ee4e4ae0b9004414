"""The statistics that can be released. They need only NumPy, since --help lists them."""

from enum import StrEnum
from typing import Self

from epsilon_desk.release.statistics.count import Count
from epsilon_desk.release.statistics.histogram import Histogram
from epsilon_desk.release.statistics.mean import Mean
from epsilon_desk.release.statistics.median import Median
from epsilon_desk.release.statistics.share import Share
from epsilon_desk.release.statistics.statistic import Statistic
from epsilon_desk.release.statistics.sum import Sum


class StatisticKind(StrEnum):
    """The only list of them, in the order of a release. Each is stored under its class's `name`."""

    MEAN = Mean
    SUM = Sum
    COUNT = Count
    HISTOGRAM = Histogram
    MEDIAN = Median
    SHARE = Share

    definition: type[Statistic]

    def __new__(cls, definition: type[Statistic]) -> Self:
        kind = str.__new__(cls, definition.name)
        kind._value_, kind.definition = definition.name, definition
        return kind
