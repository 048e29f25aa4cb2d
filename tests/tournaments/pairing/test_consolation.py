from random import Random

import pytest

from tournaments.pairing import MatchupState, Outcome, Section, resolve, single_elimination


def played_out(entries, third_place, consolation):
    """Each match goes by a coin of its own, so the main draw is the same with or without."""
    shape = single_elimination(entries, third_place=third_place, consolation=consolation)
    outcomes = {}
    while not (progress := resolve(shape, range(1, entries + 1), outcomes)).finished:
        for key, each in progress.matches.items():
            if each.state is MatchupState.READY:
                outcomes[key] = Outcome(each.sides, Random(f"{entries}{key}").choice(each.sides))
    return progress


@pytest.mark.parametrize("third_place", [False, True])
def test_it_is_a_knockout_of_exactly_those_who_lost_their_first_match(third_place):
    for entries in range(4, 41):
        progress = played_out(entries, third_place, consolation=True)
        matches = progress.matches.values()
        decided = [each for each in matches if each.state is MatchupState.DECIDED]
        first = {side: each for each in reversed(decided) for side in each.sides}
        for_third = progress.matches["T"].sides if third_place else ()
        expected = {side for side, each in first.items() if each.loser == side} - set(for_third)

        own = [each for each in matches if each.match.section is Section.CONSOLATION]
        seated = {side for each in own for side in each.sides} - {None}
        assert seated == expected or (len(expected) == 1 and not seated)
        losers = [each.loser for each in own if each.loser]
        assert len(losers) == len(set(losers)) == max(len(expected) - 1, 0)
        assert all(each.match.key.startswith("C") for each in own)
        assert progress.places == played_out(entries, third_place, consolation=False).places
