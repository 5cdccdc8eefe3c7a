from collections import Counter

import pytest

from engine.parsing.message import MOST_WORDS
from tests.orders.scoring import HERE, lines_in, play, verdict


def sets_in(pattern):
    """Set 0 and every eighth are always read. The others take minutes, so they wait for `./check -m slow`."""
    for path in sorted(HERE.glob(pattern)):
        number = int(path.stem.partition("-")[2])
        yield pytest.param(path, id=path.stem, marks=pytest.mark.slow if number % 8 else ())


def options_accepted(line):
    """How many buttons the line is answered with. None may be refused when it is tapped."""
    draft, _, answers, _ = play(line.where, line.typed)
    options = [option for answer in answers for option in answer.options]
    for option in options:
        assert not [answer for answer in play(line.where, option.text, draft)[2] if answer.refused], option
    return len(options)


@pytest.mark.parametrize("path", list(sets_in("*.tsv")))
def test_a_corpus_is_understood_with_none_misread_and_every_option_is_accepted(path):
    verdicts = {line: verdict(line) for line in lines_in(path)}
    assert [line.typed for line, found in verdicts.items() if found == "misread"] == []
    assert Counter(verdicts.values())["understood"] >= 0.85 * len(verdicts)
    assert sum(map(options_accepted, verdicts))


@pytest.mark.parametrize("path", list(sets_in("amended/*.tsv")))
def test_a_set_that_is_often_asked_about_is_never_misread(path):
    assert [line.typed for line in lines_in(path) if verdict(line) == "misread"] == []


@pytest.mark.parametrize(
    ("sets", "understood", "misread"),
    [
        ("latest/foxtrot", 745, 6),
        ("latest/fortress", 763, 2),
        pytest.param("unseen/foxtrot", 2256, 14, marks=pytest.mark.slow),
        pytest.param("unseen/fortress", 2365, 6, marks=pytest.mark.slow),
        pytest.param("contrary/foxtrot", 500, 36, marks=pytest.mark.slow),
        pytest.param("contrary/fortress", 490, 22, marks=pytest.mark.slow),
    ],
)
def test_the_sets_that_the_networks_never_saw_are_read_no_worse(sets, understood, misread):
    counts = Counter()
    for line in (line for path in HERE.glob(f"{sets}-*.tsv") for line in lines_in(path)):
        counts[verdict(line)] += 1
        options_accepted(line)
    assert counts["understood"] >= understood and counts["misread"] <= misread


@pytest.mark.parametrize(
    ("typed", "meant", "expected"),
    [
        ("A 1208", "A 1208", "understood"),
        ("A 1208", "A 1209", "misread"),
        ("A 1208", "NOTHING", "misread"),
        ("A 1208 line box", "A 1208 box", "helped"),
        ("A 1208 line box", "A 1208 column", "unhelped"),
    ],
)
def test_the_scoring_tells_the_verdicts_apart(tmp_path, typed, meant, expected):
    (tmp_path / "one.tsv").write_text(f"hill\t{typed}\t{meant}\n")
    assert [verdict(line) for line in lines_in(tmp_path / "one.tsv")] == [expected]


@pytest.mark.parametrize(("where", "order"), [("hill", "A hill"), ("deploy", "pincer"), ("rebel", "strike")])
def test_an_endless_sentence_is_refused_and_costs_nothing_else(where, order):
    draft, _, answers, _ = play(where, f"{order}\n{'1 ' * (MOST_WORDS + 1)}")
    assert draft == play(where, order)[0] and f"{MOST_WORDS} words" in answers[-1].refused
