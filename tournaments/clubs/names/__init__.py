"""The rules for names: what may be typed, which are the same, their order, and how they show."""

from tournaments.clubs.names.cleaning import (
    MAX_NAME,
    MAX_SLUG,
    clean_name,
    clean_slug,
    clean_text,
    free_slug,
    has_controls,
    one_line,
)
from tournaments.clubs.names.labels import isolated, label, namesake_suffixes
from tournaments.clubs.names.matching import NameIndex, fold, is_found, name_key
from tournaments.clubs.names.ordering import sort_key
from tournaments.clubs.names.tags import MAX_TAGS, clean_tags, joined_tags, typed_tags

__all__ = [
    "MAX_NAME",
    "MAX_SLUG",
    "MAX_TAGS",
    "NameIndex",
    "clean_name",
    "clean_slug",
    "clean_tags",
    "clean_text",
    "fold",
    "free_slug",
    "has_controls",
    "is_found",
    "isolated",
    "joined_tags",
    "label",
    "name_key",
    "namesake_suffixes",
    "one_line",
    "sort_key",
    "typed_tags",
]
