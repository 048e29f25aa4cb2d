from django.urls import include, path

from tournaments.web import card_stream, clubs, devices, events, links, me, offers, sign_up

tournament = [
    path("", events.pairings, name="tournament"),
    path("bracket/", events.bracket, name="tournament_bracket"),
    path("standings/", events.standings, name="tournament_standings"),
    path("rules/", events.rules, name="tournament_rules"),
    path("projector/", events.projector, name="projector"),
]

urlpatterns = [
    path("", clubs.front, name="front"),
    path("clubs/<slug:slug>/", clubs.club, name="club"),
    path("tournaments/<uuid:tournament_id>/", include(tournament)),
    path("", include("tournaments.web.leagues.urls")),
    path("clubs/<slug:slug>/offer/", offers.new_offer, name="new_offer"),
    path("offers/<uuid:offer_id>/", offers.offer, name="offer"),
    path("matches/<uuid:match_id>/rematch/", offers.rematch, name="rematch"),
    path("me/", me.me, name="me"),
    path("me/tables/<uuid:pairing_id>/", me.me, name="own_table"),
    path(
        "me/<uuid:tournament_id>/<slug:language>/stream/",
        card_stream.CardStream.as_view(),
        name="card_stream",
    ),
    path("me/devices/", devices.devices, name="devices"),
    path("me/sign-out/", me.sign_out, name="sign_out"),
    path("sign-up/<str:key>/", sign_up.sign_up, name="sign_up"),
    path("join/<str:secret>/", links.join, name="join"),
    path("invitation/<str:secret>/", links.invitation, name="invitation"),
]
