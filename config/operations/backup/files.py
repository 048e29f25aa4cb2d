"""Where a backup goes: a file, packed if its name ends in .gz, or "-" for a pipe."""

import gzip
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import BufferedReader
from pathlib import Path
from tempfile import mkstemp
from typing import IO, cast

from config.operations.backup.lines import BackupError, Reader

PIPE = Path("-")
GZIP = b"\x1f\x8b"


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    with nullcontext(sys.stdin.buffer) if path == PIPE else path.open("rb") as file:
        packed = cast(BufferedReader, file).peek(2).startswith(GZIP)
        yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if packed else file


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that gets its name only once it is whole."""
    if path == PIPE:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = path.resolve()
    _require_replaceable(path)
    descriptor, draft = mkstemp(".partial", f"{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with _packing(file) if path.suffix == ".gz" else nullcontext(file) as output:
                yield cast(IO[bytes], output)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    _sync_folder(path.parent)


def _packing(file: IO[bytes]) -> gzip.GzipFile:
    return gzip.GzipFile("", "wb", compresslevel=3, fileobj=file)


def _require_replaceable(path: Path) -> None:
    if not path.parent.is_dir() or not os.access(path.parent, os.W_OK):
        raise BackupError(f"{path.parent} is not a folder that you can write to.")
    if path.exists() and not (path.is_file() and _is_empty_or_backup(path)):
        raise BackupError(f"{path} exists and is not a backup. Choose another name.")


def _is_empty_or_backup(path: Path) -> bool:
    try:
        with opened(path) as file:
            return not path.stat().st_size or bool(Reader(file).header)
    except BackupError:
        return False


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
