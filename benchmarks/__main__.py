"""`python -m benchmarks [NAME ...]`: the named benchmarks, or all of them."""

import subprocess
import sys

NAMES = [
    *("engine", "swiss", "moves", "scale", "workers", "hall", "phones", "embedded"),
    *("ratings", "league", "history", "strength", "master", "review"),
]

if unknown := [name for name in sys.argv[1:] if name not in NAMES]:
    sys.exit(f"There is no benchmark {unknown[0]}. They are: {', '.join(NAMES)}.")
for name in sys.argv[1:] or NAMES:
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
