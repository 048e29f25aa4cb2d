from django.urls import include, path

from tournaments.api import (
    entries,
    log,
    pairings,
    results,
    rounds,
    seeding,
    sign_ups,
    standings,
    stream,
    tournaments,
)

tournament = [
    path("", tournaments.OneTournament.as_view()),
    path("pairings/", pairings.Pairings.as_view()),
    path("standings/", standings.Standings.as_view()),
    path("stream/", stream.TournamentStream.as_view()),
    path("copy/", tournaments.CopyTournament.as_view()),
    path("start/", tournaments.Start.as_view()),
    path("close/", tournaments.Close.as_view()),
    path("reopen/", tournaments.Reopen.as_view()),
    path("next-step/", tournaments.NextStep.as_view()),
    path("log/", log.LogLines.as_view()),
    path("reasons/<uuid:reason_id>/", log.Reason.as_view()),
    path("entries/", entries.Entries.as_view()),
    path("entries/bulk/", entries.ManyEntries.as_view()),
    path("walk-ins/", entries.WalkIns.as_view()),
    path("bots/", entries.Bots.as_view()),
    path("check-in/", entries.CheckIn.as_view()),
    path("seeds/", seeding.Seeds.as_view()),
    path("seeds/swap/", seeding.SeedSwap.as_view()),
    path("separations/", seeding.KeptApart.as_view()),
    path("separations/<uuid:separation_id>/", seeding.OneSeparation.as_view()),
    path("sign-up-link/", sign_ups.SignUpLink.as_view()),
    path("sign-ups/", sign_ups.SignUps.as_view()),
    path("sign-ups/<uuid:sign_up_id>/approve/", sign_ups.Approve.as_view()),
    path("sign-ups/<uuid:sign_up_id>/decline/", sign_ups.Decline.as_view()),
    path("draft/", rounds.OneDraft.as_view()),
    path("draft/swap/", rounds.Swap.as_view()),
    path("draft/redraw/", rounds.Redraw.as_view()),
    path("draft/publish/", rounds.Publish.as_view()),
    path("rounds/", rounds.Rounds.as_view()),
    path("stages/<int:stage>/bracket/", standings.Bracket.as_view()),
    path("stages/<int:stage>/rounds/<int:number>/", rounds.OneRound.as_view()),
    path("stages/<int:stage>/rounds/<int:number>/clock/", rounds.Clock.as_view()),
    path("stages/<int:stage>/rounds/<int:number>/call-time/", rounds.CallRoundTime.as_view()),
    path("stages/<int:stage>/rounds/<int:number>/withdraw/", rounds.WithdrawRound.as_view()),
    path("penalties/", results.Penalties.as_view()),
    path("penalties/<uuid:penalty_id>/", results.OnePenalty.as_view()),
]

entry = [
    path("", entries.OneEntry.as_view()),
    path("withdraw/", entries.Withdraw.as_view()),
    path("reinstate/", entries.Reinstate.as_view()),
    path("substitute/", entries.Substitute.as_view()),
    path("penalties/", results.Penalise.as_view()),
]

pairing = [
    path("", pairings.OnePairing.as_view()),
    path("results/", results.Results.as_view()),
    path("results/<int:number>/confirm/", results.Confirm.as_view()),
    path("void/", results.VoidTable.as_view()),
    path("reopen/", results.ReopenTable.as_view()),
    path("consequences/", results.PreviewResult.as_view()),
    path("play/", pairings.SwitchPlay.as_view()),
    path("stand-in/", pairings.StandIn.as_view()),
    path("hands/", pairings.Hands.as_view()),
    path("hands/undo/", pairings.UndoHand.as_view()),
]

urlpatterns = [
    path("tournaments/", tournaments.Tournaments.as_view()),
    path("tournaments/<uuid:tournament_id>/", include(tournament)),
    path("entries/<uuid:entry_id>/", include(entry)),
    path("pairings/<uuid:pairing_id>/", include(pairing)),
    path("me/pairings/", pairings.OwnPairings.as_view()),
    path("sign-ups/", sign_ups.SigningUp.as_view()),
    path("metrics/", standings.Metrics.as_view()),
]
