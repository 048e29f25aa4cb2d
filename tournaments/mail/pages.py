"""Choosing mail, and the links in it. Those act on POST alone, as mail programs fetch links."""

from uuid import UUID

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.base.refusals import Conflict, Malformed
from games.wording import words
from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.selectors import get_player
from tournaments.mail.models import MAX_ADDRESS, Subscription, Topic
from tournaments.mail.selectors import (
    require_mail,
    subscription_by_key,
    subscription_of,
    topics_in_words,
)
from tournaments.mail.services import subscribing
from tournaments.mail.services.recovering import ask_to_recover


class MailForm(forms.Form):
    address = forms.EmailField(
        label=_("Your e-mail address"),
        help_text=_("The club's organisers can see it, and nobody else."),
        max_length=MAX_ADDRESS,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )
    topics = forms.MultipleChoiceField(
        label=_("Tell me of"), choices=Topic, widget=forms.CheckboxSelectMultiple, required=False
    )
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)


@never_cache
def choices(request: CallerRequest, player_id: UUID) -> HttpResponse:
    player = get_player(request.caller, player_id)
    subscription = subscription_of(request.caller, player)
    sent = request.POST if request.method == "POST" else None
    form = MailForm(sent, initial=_as_chosen(subscription), label_suffix="")
    if form.is_valid():
        try:
            subscribing.choose_mail(request.caller, player, **form.cleaned_data)
        except (Malformed, Conflict) as refusal:
            form.add_error(None, words(refusal.phrase))
        else:
            messages.success(request, gettext("Saved."))
            return redirect(request.path)
    return render(request, "mail/choices.html", {"form": form, "subscription": subscription})


def _as_chosen(subscription: Subscription) -> dict[str, object]:
    if subscription.address:
        return {name: getattr(subscription, name) for name in MailForm.base_fields}
    return {"topics": Topic.values, "language": get_language()}


@csrf_exempt  # the key in the address is the proof
@never_cache
def confirm(request: CallerRequest, mail_key: UUID) -> HttpResponse:
    if request.method == "POST":
        subscribing.confirm_address(mail_key)
    return _by_link(request, "mail/confirm.html", mail_key)


@csrf_exempt  # a mail program's own button posts here
@never_cache
def stop(request: CallerRequest, mail_key: UUID) -> HttpResponse:
    if request.method == "POST":
        subscribing.stop_by_link(mail_key)
    return _by_link(request, "mail/stop.html", mail_key)


def _by_link(request: CallerRequest, template: str, key: UUID) -> HttpResponse:
    subscription = subscription_by_key(key)
    context = {"subscription": subscription, "topics": topics_in_words(subscription)}
    return render(request, template, context)


class RecoveryForm(forms.Form):
    address = forms.EmailField(
        label=_("Your e-mail address"),
        max_length=MAX_ADDRESS,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


@never_cache
def recover(request: CallerRequest) -> HttpResponse:
    require_mail()
    form = RecoveryForm(request.POST if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        ask_to_recover(form.cleaned_data["address"])
        return redirect(f"{request.path}?asked")
    return render(request, "mail/recover.html", {"form": form, "asked": "asked" in request.GET})


urlpatterns = [
    path("recover/", recover, name="recover"),
    path("players/<uuid:player_id>/mail/", choices, name="mail"),
    path("mail/<uuid:mail_key>/confirm/", confirm, name="mail_confirm"),
    path("mail/<uuid:mail_key>/stop/", stop, name="mail_stop"),
]
