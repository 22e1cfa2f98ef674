"""Prints every measured figure in the docs: python -m benchmarks"""

import os
import subprocess
import sys

for part in ("theory", "classes", "window", "grading", "survey"):
    # Each in a fresh process, so that one's caches do not flatter the next.
    command = [sys.executable, "-m", f"benchmarks.{part}"]
    subprocess.run(command, check=True, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
