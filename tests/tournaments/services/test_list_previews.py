"""The preview of a list promises latecomers no place that the import would refuse."""

import pytest

from games.base.refusals import Conflict
from tests.tournaments.services.event import ROUND_ROBIN, SINGLE, Event, swiss
from tournaments.clubs.lists import read_list
from tournaments.services.list_entries import enter_list, preview_list

LATE = read_list(b"Name\nLars Late\n")


@pytest.mark.parametrize("stage", [SINGLE, ROUND_ROBIN])
@pytest.mark.parametrize("step", [preview_list, enter_list])
def test_a_stage_with_no_room_refuses_both(cast, stage, step):
    event = Event(cast, 4, stage).start()
    with pytest.raises(Conflict) as refused:
        event.do(step, event.tournament, LATE)
    assert refused.value.code == "too_late"


@pytest.mark.parametrize(("stage", "here"), [(swiss(2), True), (SINGLE, False)])
def test_those_who_have_a_place_or_need_none_are_previewed(cast, stage, here):
    event = Event(cast, 4, stage).start()
    preview = event.do(preview_list, event.tournament, LATE, checked_in=here)
    assert [each.names for each in preview.planned] == ["Lars Late"]
