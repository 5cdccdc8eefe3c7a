"""A Fortress line that is just as a draft has it is read by a short cut, which must change nothing."""

from engine.fortress.parser.reading import read, read_exact
from tests.orders.positions import position
from tests.orders.scoring import HERE, lines_in
from tools.benchmark import fortress_turns


def orders_to_compare():
    for turn in fortress_turns()[::3]:
        for side, draft in turn.drafts.items():
            yield turn.hosted.rules.view(turn.state, side), "\n".join(draft)
    for path in sorted(HERE.glob("fortress-*.tsv"))[-3:]:
        for line in lines_in(path):
            yield position(line.where)[1], line.meant[0].replace("; ", "\n")


def test_the_short_cut_gives_what_the_whole_parser_does():
    exact = [
        (view, text, found) for view, text in orders_to_compare() if (found := read_exact(view, (), text))
    ]
    assert len(exact) > 50
    for view, text, found in exact:
        in_full = read(view, (), f"{text}.")  # which is no longer exact
        assert found.draft == in_full.draft
        assert [each.understood for each in found.answers] == [each.understood for each in in_full.answers]
