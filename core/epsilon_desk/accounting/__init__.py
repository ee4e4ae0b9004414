"""A privacy accountant that never understates. docs/accountant.md is its manual.

    run = Poisson(Gaussian(noise_multiplier=1.0), sample_rate=0.01) * 1000
    year = run | Laplace(epsilon=0.1) * 52
    year.epsilon_at(1e-5)

The names in `__all__` keep working in later releases. The modules beneath are internal.
"""

from epsilon_desk.accounting._accountant import Accountant
from epsilon_desk.accounting._calibration import calibrate_noise
from epsilon_desk.accounting._json import from_json, to_json
from epsilon_desk.accounting._limits import LooseBoundWarning, ParameterError
from epsilon_desk.accounting._mechanisms import (
    ApproxDP,
    Gaussian,
    Laplace,
    Mechanism,
    Poisson,
    PureDP,
)
from epsilon_desk.accounting._renyi import epsilon_from_renyi, epsilon_from_zcdp
from epsilon_desk.foundation.errors import FormatError

__all__ = [
    "Accountant",
    "ApproxDP",
    "FormatError",
    "Gaussian",
    "Laplace",
    "LooseBoundWarning",
    "Mechanism",
    "ParameterError",
    "Poisson",
    "PureDP",
    "calibrate_noise",
    "epsilon_from_renyi",
    "epsilon_from_zcdp",
    "from_json",
    "to_json",
]
