"""The options of every command that reads a table."""

import argparse
from pathlib import Path

_KEEPING = ["leave-out", "keep"]


def add_typed_file(parser: argparse.ArgumentParser) -> None:
    add = add_file(parser).add_argument
    add("--decimal", choices=["point", "comma"], help="if 1,234 could be read in two ways")
    add("--dates", choices=["day-first", "month-first"], help="if 01/02/2027 could be")
    add("--repeated-headings", choices=_KEEPING, help="rows that repeat the headings")
    add("--serial-dates", choices=["dates", "numbers"], help="46095 under a heading such as Date")


def add_file(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="CSV, TSV, gzipped CSV, xlsx or Parquet"
    )
    group = parser.add_argument_group("how to read the file")
    add = group.add_argument
    add("--sheet", metavar="NAME", help="default: the first that holds a table")
    add("--encoding", metavar="NAME", help="such as windows-1250 (default: guessed, and stated)")
    add("--separator", metavar="SIGN", help="between cells (default: found, and stated)")
    add("--header-row", type=int, metavar="N", help="0 for none (default: found below any title)")
    add("--line-breaks", choices=["in-cells", "end-rows"], help="if quotation marks join lines")
    add("--skip-rows", metavar="ROWS", help="those that are not data, such as 2,7-9; or none")
    about = "rows of totals or remarks (default: left out where that is clear)"
    add("--totals", choices=[*_KEEPING, "clear-only"], help=about)
    add("--last-row", choices=_KEEPING, help="an unlabelled last row that sums the others")
    add("--same-names", choices=["both", "first", "last"], help="columns with the same heading")
    add("--formulas", choices=["as-saved"], help="if they were saved without being worked out")
    add("--merged-numbers", choices=["each-row", "once"], help="a number in a merged cell")
    add("--dashes", choices=["zero", "missing"], help="a dash among numbers (default: missing)")
    return group
