import doctest
import inspect
import json
import re
from pathlib import Path

import games.bots
import games.engine
from games.engine import check_record
from tests.games.squares import Squares

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_python_examples_run():
    examples = "\n".join(blocks("python.md", "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert attempted > 20
    assert failed == 0


def test_every_offered_name_is_in_the_manual():
    manual = (DOCS / "python.md").read_text("utf-8")
    offered = [*games.engine.__all__, *games.bots.__all__]
    assert [name for name in offered if not re.search(rf"`{name}\b", manual)] == []


def test_the_sample_game_is_the_one_that_the_tests_play():
    assert blocks("adding-a-game.md", "python") == [inspect.getsource(Squares)]


def test_the_sample_record_gets_the_report_shown():
    record, report = map(json.loads, blocks("records.md", "json")[:2])
    assert check_record(record) == report
