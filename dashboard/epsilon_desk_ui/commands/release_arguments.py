"""The options that declare a release. Some belong to the column before them, so order is kept."""

from argparse import Action, ArgumentParser, Namespace
from functools import partial

from epsilon_desk.foundation.noise_kind import NoiseKind
from epsilon_desk.release.statistics import StatisticKind
from epsilon_desk_ui.commands.flags import flag

_UNCOVERED = "WARNING: this leaks, and ε does not cover it"


class _InOrder(Action):
    """Adds its name and its words to `declared`."""

    def __call__(self, _: object, namespace: Namespace, values: object, __: object = None) -> None:
        namespace.declared = [*namespace.declared, (self.dest, values)]


def add_declarations(parser: ArgumentParser) -> None:
    parser.set_defaults(declared=[])

    def group(title: str) -> partial[Action]:
        return partial(parser.add_argument_group(title).add_argument, action=_InOrder)

    add = group("statistics: one or more, with each column followed by its bounds")
    for kind in sorted(StatisticKind, key=lambda kind: kind.definition.needs_column):
        if kind.definition.needs_column:
            add(flag(kind), metavar="COLUMN")
        else:
            add(flag(kind), nargs=0, help="of rows")
    add("--bounds", nargs=2, metavar=("LOW", "HIGH"), help="values are clamped to these")
    add("--private-bounds", nargs=0, help="find them with noise, for a share of ε")
    add("--bounds-from-data", nargs=0, help=_UNCOVERED)
    add("--bins", metavar="N|A,B,C", help="how many within the bounds, or edges (default: 10)")

    add = group("up to three groupings, each followed by its cells")
    add("--by", metavar="COLUMN")
    add("--groups", metavar="A,B,C", help="with semicolons between, if a name has a comma")
    add("--bands", metavar="0,18,65", help="where each band of a number starts")
    for name, example in (("months", "2026-01"), ("quarters", "2026-Q1"), ("years", "2026")):
        add(flag(name), nargs=2, metavar=("FIRST", "LAST"), help=f"of a date, such as {example}")
    add("--groups-from-data", nargs=0, help=_UNCOVERED)
    add("--everyone-else", nargs=0, help="a further group, for the rows in no other")

    add = group("the table")
    add("--with-totals", nargs=0, help="every total and subtotal; counts and sums add up")
    add("--gap", metavar="GROUP", help="compare means and medians with this group of the last --by")
    add("--impossible", metavar="'A | B'", help="a cell that is exactly 0; may be repeated")

    add = group("who is protected (default: each row is a person), and how")
    add("--person", metavar="COLUMN", help="the column that identifies a person")
    add("--cap", metavar="M", help="the most rows that a person counts as (default: 1)")
    add("--noise", choices=[each.value for each in NoiseKind], help="default: laplace")
    add("--delta", metavar="D", help="for Gaussian noise (default: 1%% of the budget's)")
    add("--bounds-share", metavar="PERCENT", help="of ε, for --private-bounds (default: 10)")
    add("--interval-share", metavar="PERCENT", help="of a median's ε (default: 25; with --gap, 50)")
