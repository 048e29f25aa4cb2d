from django.urls import include, path

from tournaments.web.events import public_page
from tournaments.web.leagues import fixture, listings

tournament = [
    path("grid/", public_page(listings.grid), name="league_grid"),
    path("averages/", public_page(listings.averages), name="league_averages"),
    path("teams/<uuid:entry_id>/", public_page(listings.team), name="team"),
]

urlpatterns = [
    path("tournaments/<uuid:tournament_id>/", include(tournament)),
    path("fixtures/offline.js", fixture.card_worker, name="card_worker"),
    path("fixtures/<uuid:pairing_id>/", fixture.fixture, name="fixture"),
    path("fixtures/<uuid:pairing_id>/card/", fixture.card, name="fixture_card"),
]
