"""An organiser at the admin, without a browser: reads a page's forms and presses their buttons."""

from collections import defaultdict
from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse

from tournaments.accounts.callers import OPERATOR
from tournaments.accounts.services import add_user
from tournaments.clubs.services.clubs import add_organiser


def address(name, *arguments):
    return reverse(f"admin:{name}", args=arguments)


class Forms(HTMLParser):
    """`buttons` has, for each `do` on a page, the fields that pressing it would send."""

    def __init__(self, html):
        super().__init__()
        self.buttons, self.fields, self.select = {}, {}, None
        self.by_id = defaultdict(dict)
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        name = None if "disabled" in found else found.get("name")
        if tag == "form":
            self.fields = self.by_id[found["id"]] if "id" in found else {}
        elif tag == "select":
            self.select = name
            if name:
                self.fields.setdefault(name, []).append(None)
        elif tag == "option" and self.select:
            if "selected" in found or self.fields[self.select][-1] is None:
                self.fields[self.select][-1] = found["value"]
        elif tag == "button" and name == "do":
            own = self.by_id[found["form"]] if "form" in found else self.fields
            self.buttons[found["value"]] = own
        elif tag == "input" and name and found.get("type") != "file":
            if found.get("type") != "checkbox":
                self.fields.setdefault(name, []).append(found.get("value", ""))
            elif "checked" in found:
                self.fields.setdefault(name, []).append(found.get("value", "on"))

    def handle_endtag(self, tag):
        if tag == "select":
            if self.select and self.fields[self.select][-1] is None:  # it had no options
                self.fields[self.select].pop()
            self.select = None


class Shown:
    """A page as it was when it was loaded. Pressing a button leaves this copy as it is."""

    def __init__(self, client, response):
        assert response.status_code == 200, (response.status_code, response.request["PATH_INFO"])
        self.client, self.html = client, response.content.decode()
        self.url = response.wsgi_request.get_full_path()
        self.buttons = Forms(self.html).buttons
        self.setback = response.context.get("setback")

    def __contains__(self, text):
        return text in unescape(self.html)

    @property
    def question(self):
        return self.setback and self.setback.question and list(self.setback.question.sentences)

    @property
    def error(self):
        return self.setback and not self.setback.question and self.setback.error

    def button(self, wanted):
        return next(do for do in self.buttons if wanted in (do, do.partition(":")[0]))

    def typed(self, wanted):
        return self.buttons[self.button(wanted)]

    def press(self, wanted, **typed):
        return self.send(self.typed(wanted) | {"do": self.button(wanted)} | typed)

    def agree(self):
        fields = {"agreed": self.setback.question.token, "key": self.setback.question.token}
        for name, value in self.setback.fields:
            fields.setdefault(name, []).append(value)
        return self.send(fields)

    def send(self, fields):
        return Shown(self.client, self.client.post(self.url, fields, follow=True))


class Organiser:
    def __init__(self, user):
        self.user, self.client = user, Client()
        self.client.force_login(user, "django.contrib.auth.backends.ModelBackend")

    @classmethod
    def of_colleague(cls, cast):
        user = add_user(f"colin-{cast.club.slug}")
        add_organiser(OPERATOR, cast.club, user)
        return cls(user)

    def open(self, name, *arguments, query=""):
        return self.visit(address(name, *arguments) + query)

    def visit(self, url):
        return Shown(self.client, self.client.get(url, follow=True))
