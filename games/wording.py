"""Phrases in the reader's language."""

from django.utils.translation import gettext

from games.base.phrases import Phrase


def words(phrase: Phrase) -> str:
    return phrase.render(gettext)
