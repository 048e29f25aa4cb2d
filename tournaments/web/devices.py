"""A player's devices, and all else that can act for them."""

from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from tournaments.clubs.identity import CallerRequest
from tournaments.clubs.models import Credential
from tournaments.clubs.selectors import get_player, own_players_with_clubs, ways_in
from tournaments.clubs.services.credentials import revoke_credential
from tournaments.clubs.services.devices import add_device
from tournaments.presenters.qr import qr_code


@never_cache
def devices(request: CallerRequest) -> HttpResponse:
    if request.method == "POST":
        return _revoke(request) if "revoke" in request.POST else _add(request)
    players = own_players_with_clubs(request.caller)
    if not players:
        return redirect("me")
    context = {
        "clubs": [ways_in(request.caller, player) for player in players],
        "here": [proof.credential_id for proof in request.caller.proofs],
        "sends_mail": settings.SENDS_MAIL,
    }
    return render(request, "web/devices.html", context)


def _add(request: CallerRequest) -> HttpResponse:
    player = get_player(request.caller, _posted_id(request, "add"))
    link = add_device(request.caller, player)
    context = {"player": player, "link": link, "code": qr_code(link, gettext("QR code"))}
    return render(request, "web/add_device.html", context)


def _revoke(request: CallerRequest) -> HttpResponse:
    credential_id = _posted_id(request, "revoke")
    if Credential.objects.working().filter(id=credential_id).exists():  # not after a second tap
        revoke_credential(request.caller, credential_id)
        messages.success(request, gettext("It no longer works."))
    return redirect("devices")


def _posted_id(request: CallerRequest, name: str) -> UUID:
    try:
        return UUID(request.POST.get(name, ""))
    except ValueError:
        raise Http404 from None
