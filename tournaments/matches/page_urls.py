from django.urls import path

from tournaments.matches import pages

urlpatterns = [
    path("matches/<uuid:match_id>/", pages.table, name="table"),
    path("matches/<uuid:match_id>/replay/", pages.replay, name="replay"),
]
