"""A server with production settings, spoken to as a TLS proxy would."""

import httpx
import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from tests.support.stack import migrated_stack

HOST = "dominoes.example.org"
PASSWORD = "six-and-five"
QUICK_PASSWORDS = """
from config.settings import *
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("site")
    (home / "quick_passwords.py").write_text(QUICK_PASSWORDS)
    quick = {"DJANGO_SETTINGS_MODULE": "quick_passwords", "PYTHONPATH": home}
    public = {"BONEYARD_URL": f"https://{HOST}", "BONEYARD_RATE_LIMIT": 3}
    with migrated_stack(home, **public, **quick) as stack:
        stack.start()
        (stack.link,) = [word for word in stack.server.output.split() if "/invitation/" in word]
        yield stack


class Visitor:
    """Each test visits from addresses of its own, which only ever appear in a header."""

    def __init__(self, site, forwarded_for, peer="127.0.0.1"):
        self.http = httpx.Client(
            base_url=site.url,
            transport=httpx.HTTPTransport(verify=False, local_address=peer),
            timeout=60,
            headers={
                "Host": HOST,
                "Origin": f"https://{HOST}",
                "X-Forwarded-Proto": "https",
                "X-Forwarded-For": forwarded_for,
                "Cookie": f"csrftoken={'x' * 32}",
                "X-CSRFToken": "x" * 32,
            },
        )

    def sign_in(self, password):
        return self.http.post("/admin/login/", data={"username": "olga", "password": password})


def test_the_deployment_checks_find_nothing(site):
    done = site.run("check", "--deploy", "--fail-level", "DEBUG")
    assert done.stdout.startswith("System check identified no issues")


def test_it_insists_on_https_and_on_its_own_name(site):
    http = Visitor(site, "192.0.2.1").http
    page = http.get("/admin/login/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert "Secure" in page.headers["Set-Cookie"]
    plain = http.get("/", headers={"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == f"https://{HOST}/"
    assert http.get("/", headers={"Host": "other.example.org"}).status_code == 400


def test_wrong_passwords_lock_out_one_name_at_one_address(site):
    path = site.link.removeprefix(f"https://{HOST}")
    owner = Visitor(site, "192.0.2.2")
    assert owner.http.post(path, data={"name": "olga", "password": PASSWORD}).is_redirect

    # The proxy appends the address that it sees to whatever the visitor claims.
    visitors = [Visitor(site, f"198.51.100.{claim}, 192.0.2.3") for claim in range(11)]
    answers = [visitor.sign_in("four-and-three").status_code for visitor in visitors[:10]]
    assert answers == [200] * 9 + [429]
    locked = visitors[10].sign_in(PASSWORD)
    assert (locked.status_code, locked.headers["Retry-After"]) == (429, "600")
    assert "Try again in 10 minutes" in locked.text
    assert owner.sign_in(PASSWORD).is_redirect
    assert PASSWORD not in site.server.output
    assert "four-and-three" not in site.server.output


def first_refusal(visitors):
    answers = (visitor.http.get("/static/boneyard/logo.svg") for visitor in visitors)
    return next(answer for answer in answers if answer.status_code != 200)


def test_too_many_requests_are_refused_by_the_visitor_s_address(site):
    refused = first_refusal([Visitor(site, "192.0.2.4")] * 200)
    assert (refused.json()["code"], refused.headers["Retry-After"]) == ("too_many_requests", "1")
    assert Visitor(site, "192.0.2.5").http.get("/healthz").status_code == 200


def test_only_a_known_proxy_can_say_who_the_visitor_is(site):
    visitor = Visitor(site, "192.0.2.6", peer="127.0.0.2")

    def disguises():
        for claim in range(200):
            visitor.http.headers["X-Forwarded-For"] = f"203.0.113.{claim}"
            yield visitor

    assert first_refusal(disguises()).status_code == 429


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (lambda name: environment.count(name, 5), "0"),
        (lambda name: environment.count(name, 5), "many"),
        (lambda name: environment.choice(name, "INFO"), "loud"),
        (lambda name: environment.networks(name, ""), "the proxy"),
    ],
)
def test_a_variable_that_makes_no_sense_is_named(monkeypatch, read, value):
    monkeypatch.setenv("BONEYARD_DIAL", value)
    with pytest.raises(ImproperlyConfigured, match="BONEYARD_DIAL must"):
        read("BONEYARD_DIAL")
