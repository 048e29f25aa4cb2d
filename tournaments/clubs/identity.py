"""Works out who sent a request, from its token or its cookies."""

from collections.abc import Callable, Sequence
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from games.base.phrases import say
from tournaments.accounts.callers import Caller, NotSignedIn, Proof
from tournaments.accounts.models import User
from tournaments.clubs.models import Credential
from tournaments.clubs.services.credentials import find_credential
from tournaments.clubs.services.devices import Browser, proofs_of

PLAYER_COOKIE = "boneyard_player"
SEPARATOR = "."  # between its secrets, of which it has one for each club
COOKIE_LIFE = timedelta(days=400)

# The first that a User-Agent mentions, since most also claim to be those that come later.
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}


class CallerRequest(HttpRequest):
    """The type of a request that has passed `CallerMiddleware`."""

    caller: Caller


class CallerMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: CallerRequest) -> HttpResponse:
        request.caller = SimpleLazyObject(lambda: identify(request))  # type: ignore[assignment]
        return self.get_response(request)


def bearer_token(request: HttpRequest) -> str | None:
    # Other schemes belong to a proxy in front of us, and the cookies still count.
    scheme, _, token = str(request.META.get("HTTP_AUTHORIZATION", "")).partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def identify(request: HttpRequest) -> Caller:
    token = bearer_token(request)
    return _by_cookies(request) if token is None else _by_token(token)


def browser_of(request: HttpRequest) -> Browser:
    """Only the browser's make is kept, which is enough for a player to tell their devices apart."""
    agent = request.headers.get("User-Agent", "")
    found = (
        next((name for mark, name in names.items() if mark in agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return Browser(_secrets(request), ", ".join(filter(None, found)))


def remember_players(response: HttpResponse, secrets: Sequence[str]) -> None:
    value = SEPARATOR.join(secrets)
    response.set_cookie(
        PLAYER_COOKIE, value, COOKIE_LIFE, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )


def _secrets(request: HttpRequest) -> list[str]:
    return list(filter(None, request.COOKIES.get(PLAYER_COOKIE, "").split(SEPARATOR)))


def _by_token(token: str) -> Caller:
    credential = find_credential(token, Credential.Kind.TOKEN)
    if credential is None or (credential.user and not credential.user.is_active):
        raise NotSignedIn("bad_token", say("This token is unknown, or has been revoked."))
    if credential.player_id is None:
        return Caller(credential.user)
    proof = Proof(credential.id, credential.player_id, issuer_id=credential.issuer_id)
    return Caller(player_id=proof.player_id, proofs=(proof,))


def _by_cookies(request: HttpRequest) -> Caller:
    user = get_user(request)
    proofs = tuple(proofs_of(_secrets(request)).values())
    player_id = proofs[0].player_id if proofs else None
    return Caller(user if isinstance(user, User) else None, player_id, proofs=proofs)
