"""Sentences of Django's that our pages show, and that its own Norwegian catalogue lacks.

Naming them here puts them in our catalogues, which Django reads before its own.
"""

from django.utils.translation import gettext_lazy, ngettext_lazy

SENTENCES = [
    gettext_lazy("Skip to main content"),
    gettext_lazy("Toggle theme (current theme: auto)"),
    gettext_lazy("Toggle theme (current theme: light)"),
    gettext_lazy("Toggle theme (current theme: dark)"),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
]
