"""Whole Fortress games of random legal play, with the rules' invariants checked after every step.

python -m tools.random_fortress [FIRST_SEED] [COUNT]

The tests run a few of the same games.
"""

import random
import sys
from collections import Counter

import msgspec

from engine.dice import KeyedDice
from engine.fortress.components import CARDS, CITIES, CONVENTIONAL, KINDS, SPACES, UNITS, ZONES
from engine.fortress.deployments import READY_MADE
from engine.fortress.game import Fortress
from engine.fortress.geography import distances
from engine.fortress.state import SIDES, STACK, State, enemy_of, may_enter
from engine.fortress.supply import out_of_supply

GAME = Fortress()


def random_lines(view, rng):
    """Plausible orders, many of them illegal."""
    position, side = view.position, view.side
    if position.stage == "set-up":
        yield rng.choice(list(READY_MADE[side]))
        return
    yield from (f"play {card}" for card in view.secrets.hand if rng.random() < 0.6)
    for _ in range(4 if side == "government" else 0):
        yield f"reinforce {rng.randint(1, 3)} {rng.choice(KINDS)} in {rng.choice(rng.choice((ZONES, CITIES)))}"
    yield rng.choice(["strike", f"target {rng.choice(KINDS)} first", "defend with firepower always"])
    units = position.units_of(side)
    for unit in rng.sample(units, min(len(units), 14)):
        reach = rng.choice((1, 1, sum(UNITS[unit.kind].moves)))
        near = [code for code, steps in distances(unit.at).items() if steps <= reach]
        wanted = [
            c
            for c in near
            if position.units_of(enemy_of(side), c) or (c in CITIES and position.holder(c) != side)
        ]
        to, force = (
            rng.choice(rng.choice((wanted, wanted, near)) or near),
            f"{rng.randint(1, 2)} {unit.kind} from {unit.at}",
        )
        yield rng.choice(
            [
                *[f"move {force} to {to}"] * 3,
                f"move 1 {unit.kind} from {unit.at} to {rng.choice(ZONES) if unit.at in ZONES else to}",
                f"attack {to} with all from {unit.at}" + rng.choice(("", " max firepower")),
                f"hunt {to} with {force}",
                f"go {'open' if unit.covert else 'covert'} in {unit.at}",
            ]
        )


def random_game(seed, turn_limit=8):
    """Each step as (state before, drafts, resolution)."""
    rng, shuffles = random.Random(seed), f"{seed} cards"
    state = GAME.start(GAME.settle({"turn_limit": str(turn_limit)}, None), KeyedDice.seeded(shuffles))
    for step in range(4 * turn_limit + 2):
        view = GAME.view(state, state.position.side)
        draft = GAME.opening_draft(view)
        # No dead end: what a player finds drafted can always be committed, once set up.
        assert view.position.stage == "set-up" or not GAME.review(view, draft).blocker
        assert not GAME.read(view, draft, GAME.briefing(view).example).any_refused
        draft = GAME.read(view, draft, "\n".join(random_lines(view, rng))).draft
        assert GAME.read(view, (), "\n".join(draft)).draft == draft
        if view.position.turn and rng.random() < 0.3:
            draft = GAME.read(view, draft, "remove 1").draft
        while GAME.review(view, draft).blocker:
            draft = draft[:-1]
        stored = msgspec.json.decode(msgspec.json.encode(state), type=State)
        first, again = (
            GAME.resolve(
                each, {view.side: draft}, KeyedDice.seeded(f"{seed} {step}"), KeyedDice.seeded(shuffles)
            )
            for each in (state, stored)
        )
        assert msgspec.json.encode([first.state, first.events]) == msgspec.json.encode(
            [again.state, again.events]
        )
        assert msgspec.json.encode(state) == msgspec.json.encode(stored)
        yield state, draft, first
        state = first.state
        if state.position.outcome:
            return
    raise AssertionError("the game did not end by its turn limit")


def check(before, after):
    position = after.position
    held = [card for side in SIDES for card in after.secrets[side].hand]
    assert sorted(after.deck + after.discards + held) == list(CARDS)
    assert position.hand_sizes == {side: len(after.secrets[side].hand) for side in SIDES}
    assert not any(CARDS[card].airlift for card in after.secrets["rebel"].hand)
    on_board = Counter(unit.kind for unit in position.units)
    for kind in (*CONVENTIONAL, "blue infantry"):
        piles = [pile.get(kind, 0) for pile in (position.reserve, position.dead, position.converted)]
        assert min(piles) >= 0 and on_board[kind] + sum(piles) == UNITS[kind].pieces
    specials = on_board["special operations"] + position.dead.get("special operations", 0)
    assert 2 * specials == sum(position.converted.values())
    assert on_board["partisan"] <= UNITS["partisan"].pieces
    assert max(Counter((unit.side, unit.at) for unit in position.units).values(), default=0) <= STACK
    assert all(may_enter(unit.kind, unit.at) for unit in position.units)
    if position.stage == "orders":
        assert all(unit.covert or position.holder(unit.at) == unit.side for unit in position.units)
        assert all(position.units_of("rebel", code) for code in position.rebel_holds if SPACES[code].zone)
        assert not out_of_supply(position, before.position.side)


def play(seed):
    """The kinds of event that one checked game had."""
    seen = Counter()
    for before, _, resolution in random_game(seed):
        check(before, resolution.state)
        assert GAME.report(GAME.view(resolution.state, None), resolution.events).text
        seen.update(type(event).__name__ for event in resolution.events.items)
    return seen


def main(first=0, count=200):
    print(dict(sum((play(seed) for seed in range(int(first), int(first) + int(count))), Counter())))


if __name__ == "__main__":
    main(*sys.argv[1:])
