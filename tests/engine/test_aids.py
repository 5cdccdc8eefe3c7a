"""Menus offer only what the parser takes, and forecasts and odds agree with the engine."""

import random
from collections import Counter
from itertools import islice, product

import pytest

from bot.games import CATALOG
from engine import selfplay
from engine.dice import KeyedDice, ListedDice
from engine.fortress.aids.odds import Match, odds
from engine.foxtrot import map_files
from engine.foxtrot.aids import forecast
from engine.foxtrot.aids.odds import Group, chances
from engine.foxtrot.combat import Gunnery
from engine.foxtrot.deployment import opening
from engine.foxtrot.drafts import orders_in
from engine.foxtrot.events import Conduct
from engine.foxtrot.maps import terrain_named
from engine.foxtrot.masks import members
from engine.foxtrot.state import Order, Platoon, View
from engine.foxtrot.turn import play_turn
from engine.protocol import SettingError
from engine.text import decoded

pytestmark = pytest.mark.usefixtures("only_the_parser")


@pytest.mark.parametrize("game", ["foxtrot", "fortress"])
def test_every_way_through_a_menu_ends_in_a_legal_order(game):
    hosted, chance, verbs = CATALOG[game], random.Random(1), Counter()
    rules, levels = hosted.rules, {side.key: "recruit" for side in hosted.rules.about.sides}
    start = rules.start(rules.settle({}, KeyedDice.seeded(0)), KeyedDice.seeded(0))
    for state in [
        start,
        *(each.state for each in islice(selfplay.steps(hosted.players, {}, levels, "menus"), 7)),
    ]:
        for side in rules.phase(rules.view(state, None)).acting:
            view, draft = rules.view(state, side), ()
            for _ in range(6):
                if not (reached := hosted.aids.menu(view, draft)).picks:  # every platoon is consolidating
                    break
                while not isinstance(reached, str):
                    tokens = [token for token, _ in {(pick.token, pick.label) for pick in reached.picks}]
                    assert tokens and len(set(tokens)) == len(tokens) and all(map(str.isalnum, tokens)), (
                        reached.prompt
                    )
                    then = chance.choice(reached.picks).then
                    reached = then if isinstance(then, str) else then()
                reading = rules.read(view, draft, reached)
                assert not reading.any_refused, reached
                draft, verbs[reached.split()[0]] = reading.draft, 1
    assert len(verbs) > 6


def facing(blue, red):
    position = opening("slugfest", terrain_named("dust-bowl"))
    position.turn = 1
    for side, platoons in (("blue", blue), ("red", red)):
        position.companies[side].platoons = {
            letter: Platoon(dict(enumerate(spots, 1)), order)
            for letter, (spots, order) in zip("AB", platoons, strict=False)
        }
    return position


@pytest.mark.parametrize("enemy", ["engage_at_will", "halt_and_engage", "evade"])
def test_foxtrot_odds_are_what_every_throw_of_the_dice_gives(enemy):
    position = facing([([301, 302], Order(combat="halt_and_engage"))], [([501], Order(combat=enemy))])
    lost = Counter()
    for first, second, third in product(range(1, 11), repeat=3):
        gunnery = _first_check(position, ListedDice({"blue": [first, second], "red": [third]}, None))
        lost[gunnery.destroyed and gunnery.destroyed.side] += 1
    assert [1000 * each for each in chances([Group(2, "halt_and_engage")], [Group(1, enemy)])] == [
        lost["blue"],
        lost["red"],
    ]


def _first_check(position, dice):
    conduct = {
        (side, "A"): Conduct(
            side, "A", position.companies[side].platoons["A"].order, "tactical", False, False, []
        )
        for side in ("blue", "red")
    }
    (fight,) = Gunnery(position, conduct, dice).check(0)
    return fight


@pytest.mark.parametrize("firepower", [False, True])
@pytest.mark.parametrize(
    "match",
    [
        Match("government", ("infantry", "hovertank", "bomber"), ("partisan", "mobile"), "city"),
        Match("rebel", ("partisan",) * 4, ("blue infantry", "helicopter"), "mountain", can_retreat=False),
    ],
)
def test_fortress_odds_are_what_battles_give(match, firepower):
    dice, totals, trials = KeyedDice.seeded(1), Counter(), 3000
    for _ in range(trials):
        battle = match.battle(firepower)
        battle.fight(dice)
        own = sum(unit.side == match.side for unit in battle.destroyed)
        totals.update(
            clears=not battle.defenders,
            attackers_lost=own,
            defenders_lost=len(battle.destroyed) - own,
            cards=battle.firepower + len(battle.card_rolls(False)),
        )
    assert vars(odds(match, firepower)) == pytest.approx(
        {key: total / trials for key, total in totals.items()}, abs=0.04
    )


def test_a_duel_is_exact():
    # The partisan fires first on a d8 and kills on 5-8; a 1 sends the infantry off, and it hits on 1, 5 or 6.
    duel = odds(Match("government", ("infantry",), ("partisan",), "open"), False)
    assert (duel.clears, duel.attackers_lost) == pytest.approx((3 / 8 * 3 / 6, 4 / 8))


def test_a_forecast_is_what_happens_when_the_enemy_is_far_off():
    position = facing([([303, 304, 305], Order()), ([316, 317], Order())], [([3121], Order())])
    draft = ("A: 1802 strategic line evade engagement", "B: 0816 tactical column evade engagement")
    trips, arrivals = forecast.journeys(View(position, "blue"), draft), {}
    for turn in range(1, 4):
        position, _ = play_turn(position, {"blue": orders_in(draft) if turn == 1 else {}}, None)
        for letter, platoon in position.companies["blue"].platoons.items():
            assert turn > 1 or platoon.tanks == trips[letter].ends
            if platoon.order.target in platoon.tanks.values():
                arrivals.setdefault(letter, turn)
    assert arrivals == {letter: trip.turns for letter, trip in trips.items()}


def test_the_hexes_under_fire_are_those_where_a_tank_is_fired_on():
    def fired_on(spot):
        return bool(
            play_turn(facing([([spot], Order())], [([1108], Order())]), {}, KeyedDice.seeded(0))[1].fights
        )

    view = View(facing([([101], Order())], [([1108], Order())]), "blue")
    near = [
        spot
        for spot in members(view.position.board.open)
        if 6 <= spot // 100 <= 16 and spot % 100 <= 13 and spot != 1108
    ]
    assert set(filter(fired_on, near)) == set(members(forecast.under_fire(view))) - {1108}


PLAIN = "\n".join(map_files.written(terrain_named("caldera")))


@pytest.mark.parametrize(
    "saved",
    [
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", " \t\r\n\r\n").encode("utf-16"),
        PLAIN.replace("O", "o").replace("\n", "\r").encode("utf-16-be"),
        f"// mine\n```\n{PLAIN.replace('...', '…')}\n```".encode("cp1252"),
        " ".join(PLAIN).encode(),
    ],
    ids=range(5),
)
def test_a_map_reads_the_same_however_it_was_saved(saved):
    assert map_files.read("Caldera", decoded(saved)) == terrain_named("caldera")


def with_craters(*spots, width=31, height=21):
    return "\n".join(
        "".join(".O"[100 * c + r in spots] for c in range(1, width + 1)) for r in range(1, height + 1)
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "0 rows"),
        (with_craters(width=63), "odd number from 25 to 61"),
        (with_craters(height=42), "42 rows"),
        ("\n" + with_craters().replace(".", "?", 1), "Line 2: `\\?` in column 1"),
        (with_craters()[:-1], "Line 21: it has 30 hexes"),
        (with_craters(1611), "Line 11: 1611 is the centre"),
        (with_craters(*range(801, 822)), "Line 11: craters cut Blue's command post"),
        (
            with_craters(*(100 * c + r for c in range(1, 7) for r in range(1, 22) if r != 11)),
            "too little room",
        ),
    ],
    ids=range(8),
)
def test_a_bad_map_names_the_line(text, told):
    with pytest.raises(SettingError, match=told):
        map_files.read("Mine", text)


@pytest.mark.parametrize(("width", "height"), [(25, 17), (61, 41)])
def test_the_smallest_and_largest_maps_can_be_played(width, height):
    hosted = CATALOG["foxtrot"]
    asked = {
        **hosted.aids.read_map("mine", with_craters(1205, width=width, height=height)),
        "turn_limit": "2",
    }
    assert selfplay.play(hosted.players, asked, {"blue": "recruit", "red": "random"}, "1")[1] == 2
