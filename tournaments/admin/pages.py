"""What every page does with a button: act once, or come back with what was typed and why not.

A button is `name="do" value="verb"` or `"verb:argument"`, and calls the page's `do_verb`.
"""

import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, TypeVar
from urllib.parse import urlsplit
from uuid import UUID
from zoneinfo import ZoneInfo

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views import View

from games.base.phrases import say
from games.base.refusals import Malformed, Refusal
from games.wording import words
from tournaments.accounts.callers import Caller
from tournaments.accounts.receipts import Attempt, once
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.models import Club
from tournaments.presenters.qr import qr_code
from tournaments.services.after_change import guarding_edits

Context = dict[str, Any]
AnyForm = TypeVar("AnyForm", bound=forms.BaseForm)

SEAL = ("csrfmiddlewaretoken", "key", "agreed")


@dataclass(frozen=True, slots=True)
class Option:
    """Another answer to a question than yes. It sends the request again with one more field."""

    field: str
    value: str
    label: str


class Question(Refusal):
    """The request stands until it is sent again with `agreed` set to `token`."""

    def __init__(
        self, sentences: Sequence[str], yes: str, token: str, options: Sequence[Option] = ()
    ) -> None:
        super().__init__("question", say("Confirm this first."))
        self.sentences, self.yes, self.token, self.options = sentences, yes, token, options


@dataclass(frozen=True, slots=True)
class Setback:
    """Why a request did nothing. `fields` send it again."""

    error: str
    question: Question | None
    fields: list[tuple[str, str]]


def at(name: str, *arguments: object) -> str:
    return reverse(f"admin:{name}", args=arguments)


def players_list(club: Club) -> str:
    return f"{at('clubs_player_changelist')}?club={club.slug}"


def values_of(row: Model, form: type[forms.Form]) -> Context:
    """What the row has for each of the form's fields."""
    return {name: getattr(row, name) for name in form.base_fields}


def date_and_time_picker() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")


def is_unreachable() -> bool:
    """Whether the site's links work only on the computer that serves it."""
    return urlsplit(settings.SITE_URL).hostname in ("127.0.0.1", "localhost", "::1")


def shareable(link: str) -> Context:
    """A link with its QR code, for admin/_link.html."""
    return {"link": link, "qr": qr_code(link), "unreachable": is_unreachable()}


def fingerprint(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:24]


def unreadable_form() -> Malformed:
    return Malformed("malformed", say("The form cannot be understood. Reload the page."))


def as_id(text: str) -> UUID:
    try:
        return UUID(text)
    except ValueError:
        raise unreadable_form() from None


def as_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise unreadable_form()
    return int(text)


def require_valid(*bound: forms.BaseForm | forms.BaseFormSet[Any]) -> None:
    if [form for form in bound if not form.is_valid()]:
        raise Malformed("invalid_form", say("Nothing was saved. Mend what is marked in red."))


class AdminPage(View):
    request: CallerRequest
    template: str
    verb = argument = ""
    # Verbs that store nothing. They run outside a transaction, which on SQLite holds up all writes.
    only_reads: tuple[str, ...] = ()
    setback: Setback | None = None
    # The time zone of the club that the page is about, in which it shows and reads times.
    zone: ZoneInfo | None = None
    # Secrets that an action made. They are shown in its answer, and stored nowhere.
    revealed: Context | None = None

    def load(self) -> None:
        """Find what the address names, among what the caller organises."""

    def prepare(self) -> None:
        """Slow work for an action, which is done before its transaction begins. It may refuse."""

    def lock(self) -> AbstractContextManager[object]:
        """Held during an action, so that what it checked still holds when it writes."""
        return nullcontext()

    def frame(self) -> Context:
        """The context that a family of pages shares."""
        return {}

    def context(self) -> Context:
        return {}

    @property
    def caller(self) -> Caller:
        return self.request.caller

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.forms: dict[str, Any] = {}
        self.news: list[str] = []
        self.load()
        with timezone.override(self.zone):
            return super().dispatch(request)

    def get(self, request: HttpRequest) -> HttpResponse:
        seal = format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="key" value="{}">',
            get_token(request),
            secrets.token_hex(12),
        )
        shared = {"seal": seal, "setback": self.setback, "revealed": self.revealed}
        context = admin.site.each_context(request) | shared | self.frame() | self.context()
        return render(request, f"admin/{self.template}.html", context)

    def post(self, request: HttpRequest) -> HttpResponse:
        self.verb, _colon, self.argument = request.POST.get("do", "").partition(":")
        action = getattr(self, f"do_{self.verb}", None)
        if action is None or any("\0" in value for _name, value in self.fields()):
            raise unreadable_form()
        own = secrets.randbits(31)
        try:
            self.prepare()
            attempt = None if self.verb in self.only_reads else self._attempt()
            doer, destination = once(attempt, lambda: (own, self._act(action)))
        except Refusal as refusal:
            question = refusal if isinstance(refusal, Question) else None
            self.setback = Setback(words(refusal.phrase), question, self.fields())
        else:
            if doer != own:  # a twin request did it, and whatever this one made is rolled back
                return self._go(destination)
            for sentence in self.news:
                messages.success(request, sentence)
            if self.revealed is None:
                return self._go(destination)
        self.load()
        return self.get(request)

    def _attempt(self) -> Attempt:
        """The request's idempotency key: the same values from the same showing of a page."""
        uploads = [(file.name, file.size) for file in self.request.FILES.getlist("file")]
        content = fingerprint((self.request.path, self._fields_by_name(), uploads))
        return Attempt.of(self.caller, f"{self.field('key')[:40]}/{content}", content)

    def _act(self, action: Callable[[], str | None]) -> str | None:
        with self.lock(), guarding_edits(self._ask_before_redrawing):
            self.load()
            return action()

    def _ask_before_redrawing(self) -> None:
        sentence = _("The round will be drawn again, and the swaps made in its draft are lost.")
        self.ask(_("Draw again"), sentence)

    def _go(self, destination: str | None) -> HttpResponse:
        if destination and "X-In-Place" in self.request.headers:
            # Were the script to follow a redirect, it would use up the next page's messages.
            return HttpResponse(status=204, headers={"Location": destination})
        return redirect(destination or self.request.get_full_path())

    def field(self, name: str) -> str:
        return self.request.POST.get(name, "")

    def fields(self) -> list[tuple[str, str]]:
        """What was posted, in the form's own order."""
        posted = self.request.POST.lists()
        return [(name, value) for name, values in posted if name not in SEAL for value in values]

    def _fields_by_name(self) -> list[tuple[str, str]]:
        return sorted(self.fields(), key=lambda field: field[0])

    def form(self, verb: str, kind: type[AnyForm], **options: Any) -> AnyForm:
        """The form of one action: as it was typed if that action was sent, and otherwise fresh."""
        if verb not in self.forms:
            data = self.request.POST if verb == self.verb else None
            self.forms[verb] = kind(data, auto_id=f"{verb}-%s", label_suffix="", **options)
        form: AnyForm = self.forms[verb]
        return form

    def cleaned(self, form: forms.BaseForm) -> dict[str, Any]:
        require_valid(form)
        return form.cleaned_data

    def ask(
        self,
        yes: str,
        *sentences: str,
        aside: Callable[[], Sequence[str]] = tuple,
        on: object = "",
        options: Sequence[Option] = (),
    ) -> None:
        """Go on only if the organiser has agreed to these very sentences, for these values."""
        token = fingerprint((sentences, self._fields_by_name(), on))
        if sentences and token not in self.field("agreed").split():
            agreed = f"{self.field('agreed')} {token}".strip()
            raise Question([*sentences, *aside()], yes, agreed, options)

    def seen(self, values: object) -> str:
        """A form's hidden `seen`: a digest of what it first showed, kept if it comes back."""
        return self.field("seen") or fingerprint(values)

    def mind_changes(self, values: object) -> None:
        """Ask before saving over values that are no longer those the form showed."""
        if self.field("seen") != fingerprint(values):
            sentence = _(
                "Someone else has changed this since you opened the page, and saving replaces "
                "their changes. To see them first, open the page in another tab."
            )
            self.ask(_("Save anyway"), sentence, on=values)

    def done(self, sentence: str) -> None:
        """Say this once the action has been committed."""
        self.news.append(sentence)
