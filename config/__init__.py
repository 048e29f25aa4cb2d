"""The site: settings, routes, processes and error formats."""

import os

# NumPy reads these as it loads. A bot that took every core would gain nothing, and slow the moves.
for _name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_name, "1")
