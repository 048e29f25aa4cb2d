import re

from games.engine import check_record
from games.models import Match
from games.selectors import state_of


def test_no_hidden_tile_is_shown_at_any_seq(boneyard, cast):
    cast.player("Robo", "greedy")
    cast.player("Tin", "random")
    made = boneyard.json("match add harbour Robo Tin --preset block -o target=5")
    assert boneyard.json("match play-bots", made["id"][:8])["status"] == "finished"
    match = Match.objects.get()
    ended = match.events.filter(type="hand_ended").earliest("seq").seq  # and the tiles are shown
    for seq in range(1, ended):
        hidden = {tile.name for rack in state_of(match, seq).tiles for tile in rack}
        assert len(hidden) >= max(1, 15 - seq)  # 14 are dealt, and a move lays one at most
        text = boneyard("match show", match.id, "--seq", seq).partition("\n")[2]
        drawn = {"-".join(sorted(pips)) for pips in re.findall(r"(\d)[|-](\d)", text)}
        as_json = set(
            re.findall(r'"(\d-\d)"', boneyard("match show --json", match.id, "--seq", seq))
        )
        assert f"seq {seq}" in text
        assert not hidden & (drawn | as_json)
    assert drawn
    assert check_record(boneyard.json("match record", match.id))["scores"] == match.scores
    assert f"1 to {match.seq}" in boneyard.refused("match show --seq 0", match.id)


def test_a_friendly_match_is_refereed(boneyard, harbour):
    match = boneyard.json("match add harbour Dag Elin")["id"]
    assert boneyard.json("match pause", match)["status"] == "paused"
    assert boneyard.json("match resume", match)["status"] == "playing"
    assert "Dag (greedy bot)" in boneyard("match hand-over", match, "Dag", "--bot", "greedy")
    assert "Finn" in boneyard("match hand-over", match, 1, "--player", "Finn")
    assert boneyard.json("match call-time", match)["time_called"]
    assert "Dag, Finn" in boneyard("match list harbour --live")
    assert boneyard.json("match void", match)["status"] == "void"
    assert boneyard.json("match list harbour --live") == []
