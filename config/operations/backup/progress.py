from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console


@contextmanager
def counting_rows(doing: str) -> Iterator[Callable[[int], None]]:
    """Shows the count so far on a terminal, and nothing anywhere else."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda _: None
        return
    with console.status(doing) as status:
        yield lambda rows: status.update(f"{doing}: {rows:,} rows")
