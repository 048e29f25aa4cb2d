"""A club's webhooks, and their attempts."""

from django import forms
from django.conf import settings
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from tournaments.admin.pages import Context, as_id
from tournaments.admin.scopes import ClubPage
from tournaments.presenters.query_string import asked_page
from tournaments.webhooks.models import MAX_URL, Webhook
from tournaments.webhooks.selectors import attempts_at, get_webhook, webhooks_of
from tournaments.webhooks.services import managing


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Address"),
        help_text=gettext_lazy("Slack and Discord give you one, as an “incoming webhook”."),
        max_length=MAX_URL,
        widget=forms.URLInput({"autocomplete": "off"}),
    )
    format = forms.ChoiceField(label=gettext_lazy("It is sent"), choices=Webhook.Format)
    language = forms.ChoiceField(label=gettext_lazy("Language"), choices=settings.LANGUAGES)


class Webhooks(ClubPage):
    template = "webhooks"

    def context(self) -> Context:
        webhooks = webhooks_of(self.caller, self.club)
        return {
            "tab": "settings",
            "form": self._form(),
            "webhooks": webhooks,
            "page": asked_page(self.request, attempts_at(webhooks), 50),
        }

    def _form(self) -> WebhookForm:
        return self.form("add", WebhookForm, initial={"language": get_language()})

    def _named(self) -> Webhook:
        return get_webhook(self.caller, as_id(self.argument))

    def do_add(self) -> None:
        webhook = managing.add_webhook(self.caller, self.club, **self.cleaned(self._form()))
        self.done(_("Added a webhook to %(host)s.") % {"host": webhook.label})
        if webhook.format == Webhook.Format.JSON:
            self.revealed = {"secret": webhook.secret}
            self.forms["add"] = WebhookForm(label_suffix="", initial={"language": get_language()})

    def do_test(self) -> None:
        managing.send_test(self.caller, self._named())
        self.done(_("A test is on its way. Reload the page to see how it went."))

    def do_pause(self) -> None:
        managing.pause_webhook(self.caller, self._named())

    def do_resume(self) -> None:
        managing.pause_webhook(self.caller, self._named(), paused=False)

    def do_remove(self) -> None:
        webhook = self._named()
        self.ask(_("Remove"), _("%(host)s will be told nothing more.") % {"host": webhook.label})
        managing.remove_webhook(self.caller, webhook)
