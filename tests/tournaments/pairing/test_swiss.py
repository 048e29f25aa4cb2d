from collections import Counter
from dataclasses import replace
from itertools import combinations, product
from random import Random
from uuid import UUID

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.pairing import (
    Contender,
    Draw,
    Field,
    Note,
    NoteCode,
    draw_notes,
    matching,
    swiss_draw,
)

FORMS = [{}, {"rotating": True}, {"table_size": 4}]


def with_wins(*wins):
    return [Contender(entry, won) for entry, won in enumerate(wins, start=1)]


def seeded(entries):
    return [Contender(entry, seed=entry) for entry in range(entries, 0, -1)]


def duels(*pairs):
    return [((one,), (other,)) for one, other in pairs]


def seated(draw):
    return [sorted(entry for side in table for entry in side) for table in draw.tables]


def codes(draw):
    return Counter(note.code for note in draw.notes)


def event(entries, rounds, seed, **form):
    """Each round's field and draw, with a side chosen by lot winning every table."""
    lot, wins, byes = Random(seed), Counter(), Counter()
    ids, played = list(range(1, entries + 1)), []
    for number in range(rounds):
        ids.sort(key=lambda entry: -wins[entry])
        field = Field([Contender(id, wins[id], byes[id]) for id in ids], tuple(played), **form)
        draw = swiss_draw(field, f"{seed}/{number}")
        assert sorted([*draw.byes, *(id for table in seated(draw) for id in table)]) == sorted(ids)
        yield field, draw
        played += draw.tables
        byes.update(draw.byes)
        wins.update([*draw.byes, *(entry for table in draw.tables for entry in lot.choice(table))])


def repeats(pairs):
    pairs = [frozenset(pair) for pair in pairs]
    return len(pairs) - len(set(pairs))


class TestEveryForm:
    @pytest.mark.parametrize("form", FORMS)
    def test_when_everyone_has_withdrawn_there_are_no_pairings(self, form):
        assert swiss_draw(Field([], duels((1, 2)), **form), 1) == Draw()

    @pytest.mark.parametrize(
        ("form", "byes"), list(zip(FORMS, [[1, 0, 1], [1, 2, 3], [1, 0, 0]], strict=True))
    )
    def test_one_two_or_three_entries_can_play_on(self, form, byes):
        for entries, expected in enumerate(byes, start=1):
            assert [len(draw.byes) for _, draw in event(entries, 4, 1, **form)] == [expected] * 4

    @pytest.mark.parametrize("form", FORMS)
    def test_the_seed_alone_decides_the_lots(self, form):
        field = Field([Contender(UUID(int=number)) for number in range(19)], **form)
        assert swiss_draw(field, 1) == swiss_draw(field, 1) != swiss_draw(field, 2)

    @pytest.mark.parametrize("form", FORMS)
    def test_entries_are_kept_apart(self, form):
        apart = [{1, 2, 3}, {3, 4, 99}]
        for seed in range(10):
            for _, draw in event(16, 3, seed, apart=apart, **form):
                assert all(len(group & set(t)) < 2 for group, t in product(apart, seated(draw)))

    @pytest.mark.parametrize("form", FORMS)
    def test_the_notes_can_be_worked_out_again(self, form):
        for field, draw in event(11, 8, 1, **form):
            assert draw_notes(field, draw.tables, draw.byes) == draw.notes
        assert draw.notes

    @pytest.mark.parametrize("form", FORMS)
    def test_a_large_field_repeats_nothing(self, form):
        draws = [draw for _, draw in event(403, 5, 1, **form)]
        together = [side for draw in draws for table in draw.tables for side in table]
        if not form.get("rotating"):
            together = [table for draw in draws for table in seated(draw)]
        assert repeats(pair for group in together for pair in combinations(group, 2)) == 0


class TestTwoSides:
    def test_round_one_sets_the_top_half_against_the_bottom_half(self):
        assert swiss_draw(Field(seeded(7)), 1) == Draw(tuple(duels((1, 4), (2, 5), (3, 6))), (7,))

    def test_level_records_meet(self):
        draw = swiss_draw(Field(with_wins(2, 2, 0, 0), duels((1, 3), (2, 4), (1, 4), (2, 3))), 1)
        assert (seated(draw), draw.notes) == ([[1, 2], [3, 4]], ())

    def test_an_unavoidable_rematch_is_made_once_and_flagged(self):
        field = Field(with_wins(3, 2, 2, 1, 1, 0), duels(*product((1, 2, 3), (4, 5, 6))))
        draw = swiss_draw(field, 1)
        (note,) = [note for note in draw.notes if note.code is NoteCode.REMATCH]
        assert [t for t in seated(draw) if t[0] <= 3 < t[1]] == [sorted(note.entries)]
        assert seated(draw)[note.table - 1] == sorted(note.entries)

    def test_a_second_meeting_comes_before_a_third(self):
        played = duels(*combinations((1, 2, 3, 4), 2), (1, 2), (1, 3))
        assert [1, 4] in seated(swiss_draw(Field(with_wins(3, 3, 0, 0), played), 1))

    def test_keeping_apart_gives_way_to_avoiding_a_rematch(self):
        field = Field(with_wins(1, 1, 1, 1), duels((1, 3), (1, 4)), apart=[{1, 2}])
        assert codes(swiss_draw(field, 1)) == {NoteCode.NOT_KEPT_APART: 1}

    def test_a_latecomer_is_paired_and_a_leaver_forgotten(self):
        field = Field([*with_wins(1, 1, 0), Contender(5)], duels((1, 3), (2, 4)))
        assert seated(swiss_draw(field, 1)) == [[1, 2], [3, 5]]

    @given(st.integers(2, 24), st.integers(1, 12), st.integers())
    def test_costs_no_more_than_the_optimum_of_networkx(self, entries, rounds, seed):
        *_, (field, draw) = event(entries, rounds, seed)
        wins = {contender.id: contender.wins for contender in field.ranked}
        met = Counter(frozenset(one + other) for one, other in field.played)

        def cost(one, other):
            times = met[frozenset((one, other))]
            return 10**7 * bool(times) + 10**4 * times + (wins[one] - wins[other]) ** 2

        def optimum(ids):
            graph = networkx.Graph()
            graph.add_weighted_edges_from((*two, -cost(*two)) for two in combinations(ids, 2))
            return sum(cost(*two) for two in networkx.max_weight_matching(graph, True))

        ours = sum(cost(*table) for table in seated(draw))
        assert ours == optimum(set(wins) - set(draw.byes))
        assert ours // 10**7 == optimum(wins) // 10**7, "another bye would have saved a rematch"

    def test_the_window_finds_records_as_level_as_the_whole_graph(self, monkeypatch):
        *_, (field, _) = event(200, 6, 1)
        # The leaders may not meet each other, which rules out the quick way.
        field = replace(field, apart=[[contender.id for contender in field.ranked[:12]]])
        windowed = swiss_draw(field, 1)
        monkeypatch.setattr(matching, "EXACT_UP_TO", 200)
        wins = {contender.id: contender.wins for contender in field.ranked}

        def gaps(draw):
            return sum((wins[one] - wins[other]) ** 2 for one, other in seated(draw))

        assert gaps(windowed) == gaps(swiss_draw(field, 1))

    def test_the_window_widens_rather_than_make_a_rematch(self):
        played = duels(*((140, other) for other in range(2, 140)))
        draw = swiss_draw(Field(with_wins(2, *[1] * 138, 0), played), 1)
        assert [1, 140] in seated(draw)


class TestByes:
    def test_go_to_the_lowest_ranked_with_the_fewest(self):
        ranked = [*with_wins(1, 1, 0, 0), Contender(5, 0, byes=1)]
        assert swiss_draw(Field(ranked, duels((1, 3), (2, 4))), 1).byes == (4,)

    def test_go_to_volunteers_as_far_as_there_are_byes(self):
        field = Field(with_wins(*[0] * 6), duels((1, 2)), volunteers=[99, 1, 1], rotating=True)
        assert swiss_draw(field, 1).byes == (1, 6)
        assert swiss_draw(replace(field, volunteers=[3, 2, 1]), 1).byes == (3, 2)
        assert swiss_draw(replace(field, rotating=False), 1).byes == ()

    def test_move_to_save_a_rematch_and_say_so(self):
        draw = swiss_draw(Field(with_wins(0, 0, 0), duels((1, 2))), 1)
        assert draw.byes == (2,)
        assert draw.notes == (Note(NoteCode.BYE_OUT_OF_TURN, (2,)),)

    def test_are_not_taken_from_a_volunteer(self):
        draw = swiss_draw(Field(with_wins(0, 0, 0), duels((1, 2)), volunteers=[3]), 1)
        assert (draw.byes, codes(draw)) == ((3,), {NoteCode.REMATCH: 1})

    def test_come_round_to_everyone_before_anyone_has_two(self):
        byes = [bye for _, draw in event(23, 7, 1, rotating=True) for bye in draw.byes]
        assert len(set(byes)) == len(byes) == 21


class TestRotatingPartners:
    def test_no_partner_repeats_in_200_events(self):
        for seed in range(200):
            draws = [draw for _, draw in event(16 + seed % 25, 7, seed, rotating=True)]
            assert repeats(side for draw in draws for table in draw.tables for side in table) == 0

    def test_round_one_balances_the_seeds(self):
        draw = swiss_draw(Field(seeded(8), rotating=True), 1)
        assert draw.tables == (((1, 7), (3, 5)), ((2, 8), (4, 6)))

    def test_similar_records_share_a_table_in_even_sides(self):
        field = Field(with_wins(3, 3, 2, 2, 1, 1, 0, 0), [((1, 8), (2, 7))], rotating=True)
        draw = swiss_draw(field, 1)
        assert seated(draw) == [[1, 2, 3, 4], [5, 6, 7, 8]]
        assert all(set(side) not in ({1, 2}, {5, 6}) for table in draw.tables for side in table)

    def test_a_repeated_partner_is_flagged_once_there_is_no_other(self):
        draws = [draw for _, draw in event(4, 4, 1, rotating=True)]
        assert [codes(draw)[NoteCode.REPEATED_PARTNERS] for draw in draws] == [0, 0, 0, 2]


class TestLargerTables:
    @pytest.mark.parametrize(
        ("entries", "size", "sizes"),
        [(11, 4, [4, 4, 3]), (9, 4, [3, 3, 3]), (4, 3, [2, 2]), (11, 8, [6, 5]), (8, 8, [8])],
    )
    def test_are_few_and_even_so_that_nobody_sits_out(self, entries, size, sizes):
        for _, draw in event(entries, 3, 1, table_size=size):
            assert sorted(map(len, draw.tables), reverse=True) == sizes

    def test_round_one_deals_the_seeds_round(self):
        draw = swiss_draw(Field(seeded(8), table_size=3), 1)
        assert seated(draw) == [[1, 4, 7], [2, 5, 8], [3, 6]]

    def test_go_by_standing_but_part_old_table_mates(self):
        field = Field(with_wins(*[0] * 9), duels((1, 3)), table_size=3)
        assert seated(swiss_draw(field, 1)) == [[1, 2, 4], [3, 5, 6], [7, 8, 9]]

    @pytest.mark.parametrize(("entries", "size", "rounds"), [(9, 3, 4), (16, 4, 3), (32, 4, 6)])
    def test_repeat_no_table_mates_where_there_is_room(self, entries, size, rounds):
        for seed in range(5):
            assert not any(draw.notes for _, draw in event(entries, rounds, seed, table_size=size))

    def test_repeat_the_fewest_that_a_small_field_allows(self):
        _, (_, draw) = event(12, 2, 1, table_size=4)
        assert codes(draw) == {NoteCode.REPEATED_OPPONENTS: 3}
