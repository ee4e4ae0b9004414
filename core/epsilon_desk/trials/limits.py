"""What a trial accepts. The upper limits keep its memory under 1 GB."""

FEWEST_ROWS = 100
MOST_ROWS = 1_000_000
MOST_CELLS = 20_000_000
MOST_CLASSES = 50
# Of the second commonest answer. With fewer there is nothing to learn or to test on.
FEWEST_OF_A_CLASS = 10
# A column with more values than the first is left out. Beyond the second, the rarest are pooled.
MOST_CATEGORIES = 1_000
CATEGORIES_KEPT = 50
MOST_INPUTS = 4_000
MOST_STEPS = 100_000

SUMMARY = (
    f"{FEWEST_ROWS} to {MOST_ROWS:,} rows, and up to {MOST_CELLS // 10**6} million cells in the "
    "columns that it uses"
)
