from django.urls import path

from tournaments.web import links

urlpatterns = [
    path("join/<str:secret>/", links.join, name="join"),
    path("invitation/<str:secret>/", links.invitation, name="invitation"),
]
