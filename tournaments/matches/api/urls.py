from django.urls import include, path

from tournaments.matches.api import playing, rules
from tournaments.matches.api.refereeing import HandOver, PlayerCard, PlayerToken, Ruling
from tournaments.matches.services import refereeing

match = [
    path("moves/", playing.Moves.as_view()),
    path("", playing.OneMatch.as_view()),
    path("events/", playing.Events.as_view()),
    path("record/", playing.Record.as_view(), name="match-record"),
    path("review/", playing.Review.as_view()),
    path("stream/", playing.MatchStream.as_view()),
    path("pause/", Ruling.as_view(service=refereeing.pause_match)),
    path("resume/", Ruling.as_view(service=refereeing.resume_match)),
    path("call-time/", Ruling.as_view(service=refereeing.call_time)),
    path("void/", Ruling.as_view(service=refereeing.void_match)),
    path("seats/<int:seat>/forfeit/", Ruling.as_view(service=refereeing.forfeit_seat)),
    path("seats/<int:seat>/hand-over/", HandOver.as_view()),
]

urlpatterns = [
    path("matches/<uuid:match_id>/", include(match)),
    path("matches/", playing.Matches.as_view()),
    path("me/matches/", playing.OwnMatches.as_view()),
    path("me/stream/", playing.OwnStream.as_view()),
    path("clubs/<slug:slug>/matches/", playing.ClubMatches.as_view()),
    path("players/<uuid:player_id>/token/", PlayerToken.as_view()),
    path("players/<uuid:player_id>/card/", PlayerCard.as_view()),
    path("presets/", rules.Presets.as_view()),
    path("rules/", rules.DescribedRules.as_view()),
]
