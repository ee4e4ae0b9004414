"""The kinds of noise that Epsilon Desk can reason about."""

from enum import StrEnum


class NoiseKind(StrEnum):
    LAPLACE = "laplace"
    GAUSSIAN = "gaussian"


# As the options of a field.
NOISE_NAMES: dict[str, str] = {kind: kind.title() for kind in NoiseKind}
