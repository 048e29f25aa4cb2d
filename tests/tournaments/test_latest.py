from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tournaments.selectors.latest import Latest


def worked_out(latest, *asked, size=100):
    done = []
    for key, version in asked:
        latest.get(key, version, lambda key=key: done.append(key) or [0] * size)
    return "".join(done)


def test_a_value_is_kept_until_its_version_changes():
    assert worked_out(Latest(1000), "a1", "b1", "a1", "a2", "a2", "b1") == "aba"


def test_many_small_ones_fit_where_few_large_ones_do():
    asked = ["a1", "b1", "c1", "a1", "d1", "e1", "f1", "a1"]
    assert worked_out(Latest(1000), *asked) == "abcdef"
    assert worked_out(Latest(1000), *asked, size=300) == "abcdefa"


def test_one_that_is_larger_than_the_room_is_kept_alone():
    assert worked_out(Latest(1000), "a1", "a1", "b1", "a1", size=5000) == "aba"


def test_a_crowd_works_a_value_out_once():
    latest, together, done = Latest(1000), Barrier(4), []

    def work_out():
        done.append([str(number) for number in range(300_000)])
        return done

    def ask(_):
        together.wait()
        return latest.get("a", 1, work_out)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(ask, range(4)))
    assert len(done) == 1
