"""Reviews a record in a process of its own, at a low priority.

A thread would compete for the interpreter with the moves of an embedded server. The process reads
the record, and prints a line of JSON for each share that is done and then one with the findings.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from games.review.shapes import Findings

NICENESS = 10  # about a tenth of a core that something else wants. At 19, it would never finish.


class ProcessFailed(Exception):
    pass


def review_apart(record: Mapping[str, Any], tell: Callable[[float], None]) -> Findings:
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),  # Windows
    ) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(AttributeError, OSError):  # it is Windows, or the priority is lower already
            os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(json.dumps(record).encode())
        for line in process.stdout:
            if line.startswith(b"{") and line.endswith(b"\n"):
                findings: Findings = json.loads(line)
                return findings
            with suppress(ValueError):
                tell(float(line))
    raise ProcessFailed(f"The review's process ended with status {process.returncode}.")


def _print(news: object) -> None:
    print(json.dumps(news), flush=True)


if __name__ == "__main__":
    from games.review.findings import review_record  # NumPy is loaded in this process alone

    try:
        _print(review_record(json.load(sys.stdin), _print))
    except (BrokenPipeError, KeyboardInterrupt):  # whoever asked has gone
        os._exit(1)
