from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.soak.run import soak_embedded, soak_production

SOAKS = {"production": soak_production, "embedded": soak_embedded}

parser = ArgumentParser(prog="python -m tests.soak", description="Play while things fail.")
parser.add_argument("--only", choices=SOAKS)
parser.add_argument("--faults", type=int, default=200)
parser.add_argument("--moves", type=int, default=20_000, help="acknowledged to HTTP clients")
parser.add_argument("--seed", type=int, default=0, help="for the order of the faults")
parser.add_argument("--disk", help="where to keep the data; one under 1 GiB is really filled")
options = parser.parse_args()

for name in [options.only] if options.only else SOAKS:
    with TemporaryDirectory(dir=options.disk) as home:
        figures = SOAKS[name](Path(home), options.faults, options.moves, options.seed)
    print(f"{name}: every promise held. {figures}")
