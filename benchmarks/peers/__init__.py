"""Other libraries, each in an environment of its own, since they pin different versions of OpenDP.

A script takes a job as JSON, and prints for each round its seconds and its rows of figures.
"""

import json
import subprocess
import sys
import venv
from pathlib import Path

_HERE = Path(__file__).parent
_ENVIRONMENTS = _HERE.parents[1] / ".peers"
# Each one's script and requirements.
PEERS = {
    "OpenDP Polars": ("with_opendp", ["opendp[polars]==0.16.0"]),
    "PipelineDP": ("with_pipelinedp", ["pipeline-dp==0.3.1", "pandas==2.3.3"]),
    "SmartNoise SQL": ("with_smartnoise", ["smartnoise-sql==1.0.10"]),
}


def rounds_of(peer: str, job: dict, other_script: str = "") -> list[dict]:
    """None if it does not offer the statistic."""
    script, requirements = PEERS[peer]
    folder = _ENVIRONMENTS / script
    python, ready = folder / "bin" / "python", folder / "ready"
    if not ready.exists():
        print(f"Installing {peer} in {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True, clear=True)
        subprocess.run([python, "-m", "pip", "install", "-qq", *requirements], check=True)
        ready.touch()
    command = [python, "-W", "ignore", _HERE / f"{other_script or script}.py", json.dumps(job)]
    return json.loads(subprocess.check_output(command))
