import random

import msgspec
import pytest

from engine.dice import KeyedDice
from engine.foxtrot.game import Foxtrot
from engine.foxtrot.hexes import label
from engine.foxtrot.umpiring import FoxtrotUmpiring
from engine.umpiring import EditError

GAME = Foxtrot()
UMPIRE = FoxtrotUmpiring(GAME)
SIDES = ("blue", "red")


def deployed(scenario="king-of-the-hill"):
    state = GAME.start(GAME.settle({"scenario": scenario}, None), None)
    drafts = {side: UMPIRE.missed_orders(GAME.view(state, side), ()) for side in SIDES}
    return GAME.resolve(state, drafts, None, None).state


def test_a_missed_set_up_is_ready_made_unless_it_was_complete():
    view = GAME.view(GAME.start(GAME.settle({}, None), None), "blue")
    half, whole, balanced = (
        GAME.read(view, (), text).draft for text in ("A: 9 at 0505", "pincer", "balanced")
    )
    assert (UMPIRE.missed_orders(view, half), UMPIRE.missed_orders(view, whole)) == (balanced, whole)


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Move Blue A3 to hex 0905.", ["move Blue A3 to 0905"]),
        ("move red’s platoon b → 22-10", ["move Red B to 2210"]),
        ("remove blue d; add blue E at 101", ["remove Blue D", "add Blue E at 0101"]),
        ("REMOVE RED A 2", ["remove Red A2"]),
        ("set blue score to 4", ["score Blue 4"]),
    ],
)
def test_an_edit_replays_from_its_canonical_lines(typed, lines):
    state = deployed()
    stored, result = msgspec.json.encode(state), UMPIRE.edit(state, typed, None)
    assert [change.line for change in result.changes] == lines
    assert msgspec.json.encode(state) == stored != msgspec.json.encode(result.state)
    assert UMPIRE.edit(state, "\n".join(lines), None).state == result.state


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("move blue A3 4001", "off the board"),
        ("move blue A3 0311", "Blue D. is on 0311"),
        ("move blue A 0311", "Blue D. is on 0311"),
        ("move blue A9 0905", "has no A9"),
        ("remove blue A0", "has no A0"),
        ("add blue A 0905", "all 24"),
        ("score blue 10", "0 to 9"),
        ("flag 0905", "Only One Flag"),
        ("remove red a; remove red b; remove red c; remove red d", "no tanks"),
        ("move A3 0905", "Name the side"),
    ],
)
def test_a_bad_edit_names_its_cause(typed, cause):
    with pytest.raises(EditError, match=cause):
        UMPIRE.edit(deployed(), typed, None)


def test_the_flag_goes_with_its_carrier_and_falls_when_it_is_removed():
    state = UMPIRE.edit(deployed("one-flag"), "flag 0311", None).state
    state = GAME.resolve(state, {}, KeyedDice.seeded(0), None).state
    carrier = f"blue {state.carrier.name}"
    moved = UMPIRE.edit(state, f"move {carrier} 0101", None).state
    assert moved.flag == 101 and moved.platoon(moved.carrier).consolidating
    dropped = UMPIRE.edit(moved, f"remove {carrier}", None).state
    assert (dropped.flag, dropped.carrier) == (101, None)


@pytest.mark.parametrize("seed", range(4))
def test_play_goes_on_after_random_edits_and_the_events_show_every_die(seed):
    rng, state, rolled = random.Random(seed), deployed(("one-flag", "slugfest")[seed % 2]), 0
    while state.turn < 9 and not state.outcome:
        for _ in range(4):
            side, spot = rng.choice(SIDES), label(100 * rng.randint(8, 24) + rng.randint(1, 21))
            tank, _ = rng.choice(list(state.tanks(side)))
            text = rng.choice([f"move {side} {tank.name} {spot}", f"move {side} {tank.letter} {spot}",
                               f"remove {side} {tank.name}", f"add {side} {rng.choice('AE')} {spot}"])  # fmt: skip
            try:
                state = UMPIRE.edit(state, text, None).state
            except EditError:
                continue
        views = [GAME.view(state, side) for side in SIDES]
        drafts = {
            view.side: GAME.read(view, (), GAME.recruit(view)).draft for view in views if rng.random() < 0.6
        }
        result, dice = (
            GAME.resolve(state, drafts, KeyedDice.seeded(state.turn), None),
            KeyedDice.seeded(state.turn),
        )
        for stream, sides, die in UMPIRE.rolls(result.events):
            assert dice.roll(sides, stream) == die
            rolled += 1
        state = result.state
        spots = [spot for side in SIDES for _, spot in state.tanks(side)]
        assert len(set(spots)) == len(spots) and all(map(state.board.is_open, spots))
    assert rolled
