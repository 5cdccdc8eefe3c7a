"""A new game's settings: checking them, describing them, and opening the position that they give.

A game on one of the author's scenarios stores its name. Any other game also stores the whole scenario, as
`definition`, and a game on a server's own map stores a copy of that, as `ground`, so that each can always be replayed.
"""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import structs

from engine.dice import Dice
from engine.foxtrot import map_files, own_maps
from engine.foxtrot.board import SIDES, Terrain, board_of
from engine.foxtrot.deployment import MIN_EXIT, opening
from engine.foxtrot.maps import DEFAULT_MAP, MAX_SEED, STOCK_MAPS, terrain_named
from engine.foxtrot.scenario import files, library
from engine.foxtrot.scenario.checks import check
from engine.foxtrot.scenario.files import MOST_SIGHT, MOST_TURNS, ScenarioFile
from engine.foxtrot.scenario.summary import at_the_limit, changed_rules, forces, is_even, summary
from engine.foxtrot.scenario.values import Scenario
from engine.foxtrot.state import Position
from engine.foxtrot.victory import QUIET_TURNS
from engine.protocol import (
    SCENARIO_FILE,
    About,
    Choice,
    Description,
    Option,
    SettingError,
    Settings,
    briefing_key,
)
from engine.settings import ON_OFF, check_keys, one_of, switch, whole_number
from engine.text import literal, slug
from engine.toml_files import Faults

DEFAULT_SCENARIO = "king-of-the-hill"  # it always ends, and it gives newcomers somewhere to go
FAIR_EXIT = 5  # for new games: see docs/balance.md
_MOST_DELAY = 20
_MAPS = {**STOCK_MAPS, "random": "Random: a newly generated map"}
_NOT_TYPED = ("ground", "definition", SCENARIO_FILE, *map(briefing_key, SIDES))


def _numbers(key: str, about: str, *numbers: str) -> Option:
    return Option(key, about, tuple(Choice(number, number) for number in numbers))


OPTIONS = (
    Option(
        "scenario",
        "how to win",
        tuple(Choice(f"{each.title}: {each.goal}", name) for name, each in library.STOCK.items()),
    ),
    Option("map", "the ground", tuple(Choice(about, key) for key, about in _MAPS.items())),
    _numbers("turn_limit", "turns before time is called", "10", "20", "30"),
    _numbers("min_exit", "tanks Blue needs in Breakthrough", "5", "9", "12", "24"),
    Option(
        "fog",
        "each side sees only what its tanks see",
        (
            Choice("Double-blind: you see only what your tanks see", "on"),
            Choice("Open: everyone sees the whole board", "off"),
        ),
    ),
    Option("stalemate", f"time is called after {QUIET_TURNS} turns in which nothing happens", ON_OFF),
    _numbers("sight", "hexes that a tank sees in fog", "6", "8", "12"),
    _numbers("fog_delay", "turns before spectators see through the fog", "2", "3", "5"),
)


def settle(about: About, asked: Settings, dice: Dice) -> dict[str, str]:
    check_keys(about, {key: value for key, value in asked.items() if key not in _NOT_TYPED})
    if "definition" in asked:  # settled before, as a league's are
        kept = {key: asked[key] for key in ("scenario", *_NOT_TYPED) if key in asked}
        settings = _map(asked, dice, checked=False) | kept
    elif SCENARIO_FILE in asked:
        settings = _from_file(asked.get("scenario", ""), asked[SCENARIO_FILE], asked, dice)
    elif (
        name := one_of("scenario", asked.get("scenario", DEFAULT_SCENARIO), library.STOCK)
    ) in library.AUTHORS:
        settings = {"scenario": name} | _map(asked, dice)
    else:
        settings = _from_file(name, library.text_of(name), asked, dice)
    scenario = _scenario(settings)
    if "turn_limit" in asked:
        settings["turn_limit"] = str(whole_number("turn_limit", asked["turn_limit"], 1, MOST_TURNS, 15))
        last = max((wave.turn for side in SIDES for wave in scenario.force(side).reinforcements), default=0)
        if int(settings["turn_limit"]) < last:
            raise SettingError(
                f"Reinforcements arrive on turn {last}, so `turn_limit` must be at least that."
            )
    if (
        scenario.at_limit == "score" or "stalemate" in asked
    ):  # otherwise the limit already makes one side attack
        settings["stalemate"] = switch("stalemate", asked.get("stalemate", "on"))
    return settings | _min_exit(scenario, asked, "definition" not in settings) | _fog(scenario, asked)


def checked_file(tables: Mapping[str, Any], faults: Faults, terrain: Terrain | None = None) -> ScenarioFile:
    file = files.read(tables, faults, terrain)
    check(file)
    file.scenario = structs.replace(file.scenario, goal=file.scenario.goal or summary(file.scenario))
    return file


def _from_file(name: str, text: str, asked: Settings, dice: Dice) -> dict[str, str]:
    file = checked_file(*files.tables_in(text))
    ground = {"map": slug(file.terrain.name) or "own"}
    if file.own_ground:
        ground["ground"] = " ".join(map_files.written(file.terrain))
    if "map" in asked and not file.faults.found:
        wanted = _map(asked, dice)
        if file.any_map:
            ground, file = wanted, checked_file(*files.tables_in(text), _terrain(wanted))
        elif wanted != ground:
            raise SettingError(
                f"{literal(file.scenario.title)} is played on a map of its own. Leave `map` out."
            )
    if file.faults.found:
        raise SettingError("\n".join(["I can't use that scenario.", *file.faults.told()]))
    return {
        "scenario": slug(name) or slug(file.scenario.title) or "own",
        **ground,
        "definition": msgspec.json.encode(file.scenario).decode(),
        **{briefing_key(side): literal(words) for side, words in file.briefings.items() if words},
    }


def _map(asked: Settings, dice: Dice, checked: bool = True) -> dict[str, str]:
    name = slug(asked.get("map", DEFAULT_MAP))
    if "ground" in asked:
        if checked:
            own_maps.read(name, asked["ground"].replace(" ", "\n"))
        return {"map": name, "ground": asked["ground"]}
    if name in ("random", "generated"):
        name = f"generated-{dice.roll(MAX_SEED, 'map')}"
    terrain = terrain_named(name) or terrain_named(one_of("map", asked["map"], _MAPS))
    assert terrain
    return {"map": slug(terrain.name)}


def _min_exit(scenario: Scenario, asked: Settings, is_authors: bool) -> dict[str, str]:
    leaving = [scenario.force(side).in_all for side in SIDES if scenario.exit_of(side)]
    if "min_exit" not in asked:
        return {"min_exit": str(FAIR_EXIT)} if leaving and is_authors else {}
    if not leaving:
        raise SettingError(
            "`min_exit` is only for the Breakthrough scenario, or one with an exit. Leave it out."
        )
    return {"min_exit": str(whole_number("min_exit", asked["min_exit"], 1, min(leaving), min(6, *leaving)))}


def _fog(scenario: Scenario, asked: Settings) -> dict[str, str]:
    rules = scenario.rules
    settings = {"fog": switch("fog", asked["fog"])} if "fog" in asked else {}
    for key, least, most, example in (
        ("sight", rules.range, MOST_SIGHT, 12),
        ("fog_delay", 1, _MOST_DELAY, 3),
    ):
        if key in asked:
            if settings.get("fog", "on" if rules.fog else "off") == "off":
                raise SettingError(f"`{key}` is only for a game with fog. Write `fog=on, {key}={example}`.")
            settings[key] = str(whole_number(key, asked[key], least, most, example))
    return settings


def _terrain(settings: Settings) -> Terrain:
    if "ground" in settings:
        name = settings.get("map", "own").replace("-", " ").title()
        terrain, _ = map_files.shape_of(name, settings["ground"].replace(" ", "\n"))
    else:
        terrain = terrain_named(settings["map"])
    assert terrain
    return terrain


def _size(settings: Settings) -> Terrain:
    """An empty board as large as the map. Generating the map itself would be slow."""
    if "ground" not in settings:
        return Terrain("", ())
    rows = settings["ground"].split()
    return Terrain("", (), len(rows[0]), len(rows))


def _scenario(settings: Settings) -> Scenario:
    """With the changes that the settings make to it."""
    if "definition" not in settings:
        size = _size(settings)
        scenario = library.authors(settings["scenario"], size.width, size.height, MIN_EXIT)
    else:
        try:
            scenario = msgspec.json.decode(settings["definition"], type=Scenario)
        except msgspec.DecodeError:
            raise SettingError(
                "`definition` is not a setting to type. `/scenario` adds a scenario."
            ) from None
    if "min_exit" in settings:
        scenario = library.with_min_exit(scenario, int(settings["min_exit"]))
    fog = settings["fog"] == "on" if "fog" in settings else scenario.rules.fog
    rules = structs.replace(scenario.rules, fog=fog, sight=int(settings.get("sight", scenario.rules.sight)))
    return structs.replace(scenario, rules=rules)


def start(settings: Settings) -> Position:
    scenario = _scenario(settings)
    custom = scenario if "definition" in settings or scenario.rules.fog else None
    limit, min_exit = int(settings.get("turn_limit", 0)), int(settings.get("min_exit", MIN_EXIT))
    position = opening(settings["scenario"], _terrain(settings), limit, min_exit, custom)
    if settings.get("stalemate") == "on":
        position.quiet = 0
    return position


def describe(settings: Settings) -> Description:
    scenario = _scenario(settings)
    limit, rules, delay = (
        settings.get("turn_limit") or scenario.turn_limit,
        scenario.rules,
        settings.get("fog_delay"),
    )
    details = [
        f"Map: {settings['map'].replace('-', ' ').title()}",
        f"Turn limit: {limit}, then {at_the_limit(scenario)}" if limit else "Turn limit: none",
    ]
    details += [
        f"{side.title()} needs at least {way.count} through"
        for side in SIDES
        if (way := scenario.exit_of(side))
    ]
    details += forces(scenario) + changed_rules(rules)
    if settings.get("stalemate") == "on":
        details.append(f"Our ruling: after {QUIET_TURNS} quiet turns, the side that holds the centre wins")
    return Description(
        literal(scenario.title),
        literal(scenario.goal),
        tuple(details),
        "ground" not in settings and is_even(scenario, board_of(_size(settings))),
        bool(limit),
        rules.fog,
        int(delay or 0),
    )
