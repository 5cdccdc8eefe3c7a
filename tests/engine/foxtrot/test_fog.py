"""What a side has not seen changes nothing that it, or the public, is given."""

import random

import msgspec
import pytest
from msgspec import structs

from bot.games import CATALOG
from engine import selfplay
from engine.dice import KeyedDice
from engine.foxtrot.board import SIDES, enemy_of
from engine.foxtrot.fog.lookout import ground_seen, look_afresh
from engine.foxtrot.hexes import distance
from engine.foxtrot.masks import has, mask_of, members
from engine.foxtrot.players.guessing import imagined
from engine.foxtrot.scenario.library import STOCK
from engine.foxtrot.state import Order, Platoon, Tank
from engine.protocol import TRUTH

FOXTROT = CATALOG["foxtrot"]
RULES, AIDS = FOXTROT.rules, FOXTROT.aids
QUESTIONS = (
    "A nearest enemy\nB attack enemy A\nC 3001\nwhere is the enemy?\nwhat is at 3001?\nwhere is their B?"
)


def game(scenario, seed, levels=("recruit", "random"), **asked):
    asked = {"scenario": scenario, "fog": "on", "turn_limit": "8", **asked}
    return selfplay.steps(FOXTROT.players, asked, dict(zip(SIDES, levels, strict=True)), str(seed))


def received(before, step, side, with_pictures):
    """Every byte that the game makes for a reader in one turn."""
    was, view = RULES.view(before, side), RULES.view(step.state, side)
    events = RULES.view_events(step.state, step.events, side)
    given = [
        view,
        events,
        RULES.phase(view),
        RULES.report(view, events),
        AIDS.text_board(view),
        FOXTROT.painter.places(view),
    ]
    if side and not step.state.outcome:
        reading = RULES.read(view, (), QUESTIONS)
        menus = [pick.then() for pick in AIDS.menu(view, ()).picks[:1]]
        given += [
            RULES.briefing(view),
            reading,
            AIDS.forecast(view, reading.draft),
            AIDS.news(was, events, view),
            AIDS.interruption(was, events, view, ()),
            [(pick.label, pick.about) for menu in menus for pick in menu.picks],
            RULES.recruit(view),
        ]
        if with_pictures:
            given += [
                FOXTROT.studio.preview(view, reading.draft),
                FOXTROT.players.orders("veteran", view, KeyedDice(b"")),
            ]
    if with_pictures:
        given += [FOXTROT.painter.scene(view, events), FOXTROT.studio.film(was, events, view)]
    return msgspec.json.encode(given)


def with_lurkers(state, side, letter, spots):
    state = state.copy()
    state.companies[side].platoons[letter] = Platoon(dict(enumerate(spots, 1)))
    look_afresh(state)
    return state


@pytest.mark.parametrize("seed", range(6))
def test_moving_renaming_or_reordering_tanks_that_are_never_seen_changes_no_byte(seed):
    """Two games are played side by side. They differ only in a platoon that lurks in a far corner."""
    rng, reader = random.Random(seed), SIDES[seed % 2]
    enemy = enemy_of(reader)
    start = next(
        game(
            rng.choice(["slugfest", "king-of-the-hill", "one-flag"]), seed, ("recruit", "recruit"), sight="5"
        )
    ).state
    corner = [start.board.facing_east(enemy, spot) for spot in (101, 102, 201, 121, 120, 221)]
    lurkers = {"E": corner[:3], "F": corner[:2:-1]}
    states = [with_lurkers(start, enemy, letter, spots) for letter, spots in lurkers.items()]
    fights = 0
    while not states[0].outcome and states[0].turn <= 5:
        drafts = {
            side: RULES.read(view := RULES.view(states[0], side), (), RULES.recruit(view)).draft
            for side in SIDES
        }
        drafts[enemy] = tuple(line for line in drafts[enemy] if line[0] != "E")
        wandering = {
            **drafts,
            enemy: (*drafts[enemy], f"E: {rng.choice(corner[:3]):04d} tactical column evade engagement"),
        }
        steps = [
            RULES.resolve(state, orders, KeyedDice.seeded(f"{seed} {state.turn}"), None)
            for state, orders in zip(states, (wandering, drafts), strict=True)
        ]
        for side in (reader, None):
            one, other = (
                received(state, step, side, states[0].turn == 3)
                for state, step in zip(states, steps, strict=True)
            )
            assert one == other
        assert RULES.view(steps[0].state, enemy) != RULES.view(steps[1].state, enemy)
        states, fights = [step.state for step in steps], fights + len(steps[0].events.fights)
    assert fights


def disguised(step, reader, rng):
    """The same turn, with every enemy tank renamed and given other orders, and those out of sight somewhere else."""
    state, enemy = step.state.copy(), enemy_of(reader)
    letters = dict(zip("ABCDE", rng.sample("ABCDE", 5), strict=True))
    hidden = (
        state.board.open & ~ground_seen(state, reader) & ~mask_of(state.spots(reader) + state.spots(enemy))
    )
    elsewhere = iter(rng.sample(list(members(hidden)), 40))

    def renamed(tank):
        return Tank(enemy, letters[tank.letter], 99 - tank.number) if tank and tank.side == enemy else tank

    contacts = state.companies[reader].knows.contacts
    state.companies[enemy].platoons = {
        letters[letter]: Platoon(
            {
                99 - n: at if at in contacts or platoon.has_flag else next(elsewhere)
                for n, at in platoon.tanks.items()
            },
            Order(next(elsewhere), "strategic"),
            has_flag=platoon.has_flag,
        )
        for letter, platoon in reversed(state.companies[enemy].platoons.items())
    }
    state.carrier = renamed(state.carrier)
    fights = [
        structs.replace(
            fight,
            rolls=tuple(structs.replace(roll, tank=renamed(roll.tank)) for roll in fight.rolls),
            destroyed=renamed(fight.destroyed),
        )
        for fight in reversed(step.events.fights)
    ]
    events = structs.replace(
        step.events,
        conduct=[each for each in step.events.conduct if each.side == reader],
        fights=fights,
        feats=[structs.replace(feat, tank=renamed(feat.tank)) for feat in step.events.feats],
        moves=[[move for move in moves if move[0].side == reader] for moves in step.events.moves],
    )
    return state, events


@pytest.mark.parametrize("scenario", STOCK)
def test_a_view_holds_nothing_of_the_enemys_names_orders_or_unseen_hexes(scenario):
    rng = random.Random(scenario)
    for step in game(scenario, 1, ("recruit", "recruit")):
        for reader in SIDES:
            state, events = disguised(step, reader, rng)
            assert RULES.view(state, TRUTH) != RULES.view(step.state, TRUTH) or not state.spots(
                enemy_of(reader)
            )
            for side in (reader, None):
                true = RULES.view(step.state, side), RULES.view_events(step.state, step.events, side)
                other = RULES.view(state, side), RULES.view_events(state, events, side)
                assert msgspec.json.encode(true) == msgspec.json.encode(other)


@pytest.mark.parametrize("seed", range(4))
def test_contacts_are_the_tanks_in_sight_and_every_fight_is_between_contacts(seed):
    fights = 0
    for step in game("king-of-the-hill", seed, ("recruit", "recruit"), map="caldera"):
        for side in SIDES:
            knows, seen = step.state.companies[side].knows, ground_seen(step.state, side)
            enemies = step.state.spots(enemy_of(side))
            assert {spot for spot in enemies if has(seen, spot)} <= set(knows.contacts) <= set(enemies)
            assert not any(has(seen, spot) for spot, _ in knows.sightings)
            for fight in step.events.fights:
                in_sight = {spot for _, spot in step.events.glimpses[side][fight.impulse]}
                assert {roll.at for roll in fight.rolls_of(enemy_of(side))} <= in_sight
                fights += 1
    assert fights


def test_a_wall_that_is_seen_is_steered_round():
    wall = [f"{column:02d}12" for column in range(3, 22)]
    case = {"blue": {"A": ["1203"]}, "red": {"A": wall}, "turn": [{"blue": "A: 1216 tactical evade"}]}
    ends = [
        RULES.adjudicate(case | {"settings": {"fog": "on", "sight": sight}}).result["turns"][0]["tanks"][
            "blue"
        ]["A1"]
        for sight in (4, 20)
    ]
    assert ends[0] == "1207" != ends[1]


def test_the_computer_guesses_the_whole_enemy_onto_ground_that_it_cannot_see():
    for step in game("slugfest", 2, ("recruit", "recruit")):
        if not step.state.outcome:
            view = RULES.view(step.state, "blue")
            guessed = set(imagined(view, KeyedDice(b"")).spots("red"))
            assert len(guessed) == step.state.companies["red"].strength
            assert {spot for spot in guessed if has(ground_seen(step.state, "blue"), spot)} <= set(
                view.position.spots("red")
            )


def test_the_veteran_sends_a_scout_ahead():
    _, step, *_ = game("slugfest", 1, ("veteran", "random"), turn_limit="1")
    scout = next(
        each
        for each in step.events.conduct
        if len(step.state.companies["blue"].platoons[each.letter].tanks) == 1
    )
    assert scout.combat == "evade" and distance(scout.track[0], scout.track[-1]) >= 4


@pytest.mark.parametrize(("level", "corner"), [("recruit", 3121), ("veteran", 3121), ("veteran", 3101)])
def test_the_computer_finds_an_enemy_that_hides_in_a_corner(level, corner):
    state = next(game("slugfest", 1, (level, "recruit"), turn_limit="40", stalemate="off")).state
    state.companies["red"].platoons = {}
    state, dice = with_lurkers(state, "red", "A", [corner]), KeyedDice.seeded(1)
    while not state.outcome:
        drafts = {"blue": selfplay.draft_by(FOXTROT.players, level, RULES.view(state, "blue"), dice)}
        state = RULES.resolve(state, drafts, dice, dice).state
    assert state.outcome.reason == "Red has no tanks left."
