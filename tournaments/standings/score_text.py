"""Scores as people write them."""

from collections.abc import Iterable, Sequence


def dashed(scores: Iterable[object]) -> str:
    return "–".join(map(str, scores))


def in_full(scores: Sequence[int], matches: Sequence[Sequence[int]] | None) -> str:
    """A result, which for a series reads as 2–0 (250–180, 255–90)."""
    return f"{dashed(scores)} ({', '.join(map(dashed, matches))})" if matches else dashed(scores)
