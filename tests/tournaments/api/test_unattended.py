"""Online tournaments that a real worker runs to the end."""

from collections import Counter

from tests.support.programs import eventually


def set_up(api, bots, **settings):
    club, players = api.new_club(*["greedy", "random"] * (bots // 2), *["greedy"] * (bots % 2))
    event = f"tournaments/{api.create('tournaments/', club=club, name='Bots', **settings)['id']}/"
    api.create(event + "entries/bulk/", entries=[{"players": [each]} for each in players])
    return event


def run(api, event):
    api.create(event + "start/")
    eventually(lambda: api.read(event)["status"] == "finished")
    return api.read(event + "pairings/")["results"], api.read(event + "standings/")["results"]


def test_a_mexican_train_swiss_of_eleven_bots(stack):
    rules = {"preset": "mexican-train", "set": 6, "hands": 1}
    stages = [{"format": "swiss", "rounds": 2}]
    event = set_up(stack.organiser, 11, rules=rules, stages=stages, table_size=4)
    tables, rows = run(stack.organiser, event)
    assert Counter(len(table["sides"]) for table in tables) == {4: 4, 3: 2}
    for table in tables:
        assert table["scores"] == stack.organiser.read(f"matches/{table['match']}/")["scores"]
    totals = [row["metrics"]["total"] for row in rows]
    assert (len(totals), totals) == (11, sorted(totals))


def test_a_swiss_followed_by_a_knockout_with_a_listener(stack):
    stages = [{"format": "swiss", "rounds": 2}, {"format": "single_elimination", "advance": 4}]
    api = stack.organiser
    event = set_up(api, 5, rules={"preset": "block", "target": 5}, stages=stages)
    with api.events(event + "stream/") as changes:
        assert next(changes) == {"tournament": event.split("/")[1], "revision": 1}
        tables, rows = run(api, event)
        last = api.read(event)["revision"]
        assert any(change["revision"] == last for change in changes)
    swiss = api.read(event + "standings/?stage=1")["results"]
    best = [[row["entry"]] for row in swiss]
    *semi_finals, final = (table for table in tables if table["stage"] == 2)
    assert [table["sides"] for table in semi_finals] == [[best[0], best[3]], [best[1], best[2]]]
    assert [rows[0]["entry"]] == final["sides"][final["places"].index(1)]
    assert [row["place"] for row in rows] == [1, 2, 3, 3, 5]
