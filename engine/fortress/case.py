"""Case files: one battle, or whole turns from a stated position."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from engine.cases import convert, dice_for, refusals, refusals_told, verdict
from engine.dice import ImpossibleRoll, KeyedDice
from engine.fortress.case_position import Start, kind_named, starting_state
from engine.fortress.combat import Battle
from engine.fortress.events import CardGained, Events, Fought, Shot, Terrain
from engine.fortress.options import OPTIONS, options_of, settle
from engine.fortress.parser.reading import read
from engine.fortress.report import battle_lines, report
from engine.fortress.review import review
from engine.fortress.state import SIDES, STACK, Options, Side, State, Unit, enemy_of
from engine.fortress.turn import resolve, view_of
from engine.fortress.wording import name, score, stack, step_label
from engine.protocol import About, CaseError, Ruling, SettingError
from engine.text import MAX_ORDERS, counted

Rolls = list[Annotated[int, Meta(ge=1, le=12)]]
Typed = Annotated[str, Meta(max_length=MAX_ORDERS)]


class _Dice(Struct, forbid_unknown_fields=True, kw_only=True):
    government_dice: Rolls = []
    rebel_dice: Rolls = []

    @property
    def lists(self) -> dict[str, list[int]]:
        return {"government": self.government_dice, "rebel": self.rebel_dice}


class _Battle(_Dice, kw_only=True):
    attacker: str
    government: Annotated[list[str], Meta(min_length=1, max_length=60)]
    rebel: Annotated[list[str], Meta(min_length=1, max_length=60)]
    terrain: str = "open"
    maximum_firepower: bool = False


class _Step(_Dice, kw_only=True):
    government: Typed = ""
    rebel: Typed = ""


class _Case(Struct, forbid_unknown_fields=True):
    battle: _Battle | None = None
    position: Start | None = None
    government: dict[str, Any] = {}
    rebel: dict[str, Any] = {}
    settings: dict[str, bool | int | str] = {}
    seed: int | str = 0
    step: Annotated[list[_Step], Meta(max_length=400)] = []


_ABOUT = About("fortress", "Fortress America", "", 1, (), OPTIONS, {})
# What these meant in the first case files, whatever they mean for a new game.
_PRESETS = {"balanced": {"cities_to_lose": "3"}, "short": {"turn_limit": "8", "cities_at_limit": "4"}}


def adjudicate(data: Mapping[str, Any]) -> Ruling:
    case = convert(data, _Case)
    if bool(case.battle) == bool(case.step):
        raise CaseError("battle", "give either a [battle] table or one [[step]] for each submission")
    if case.battle and (case.position or case.government or case.rebel):
        raise CaseError("battle", "a single battle takes no [position], [government] or [rebel] table")
    return _one_battle(case, case.battle) if case.battle else _whole_turns(case)


def _options(case: _Case) -> Options:
    """As for a new game, except that rule 9.5 is off unless it is asked for, and presets keep their first meanings."""
    asked = {"stalemate": "off"} | {key: str(value) for key, value in case.settings.items()}
    for key, typed in asked.items():
        try:
            settle(_ABOUT, {key: typed})
        except SettingError as error:
            raise CaseError(f"settings.{key[:40]}", str(error)) from None
    preset = _PRESETS.get(settle(_ABOUT, asked).get("scenario", ""), {})
    if "cities_at_limit" in asked:
        preset = preset | _PRESETS["short"]
    return options_of(settle(_ABOUT, preset | asked))


def _choice(key: str, typed: str, known: tuple[Any, ...]) -> Any:
    if typed.strip().lower() not in known:
        raise CaseError(key, f"{typed[:30]!r} is not one of {', '.join(known)}")
    return typed.strip().lower()


def _one_battle(case: _Case, stated: _Battle) -> Ruling:
    terrain: Terrain = _choice("battle.terrain", stated.terrain, ("open", "city", "mountain"))
    attacker: Side = _choice("battle.attacker", stated.attacker, SIDES)
    sides = {
        side: [
            Unit(n, side, kind_named(typed, side, f"battle.{side}"), "")
            for n, typed in enumerate(getattr(stated, side))
        ]
        for side in SIDES
    }
    attackers, defenders = sides[attacker], sides[enemy_of(attacker)]
    if len(defenders) > STACK:
        raise CaseError(f"battle.{enemy_of(attacker)}", f"a space holds {STACK} defenders")
    battle = Battle(
        terrain,
        attackers,
        defenders,
        stated.maximum_firepower,
        {},
        retreat=lambda unit: "",
        options=_options(case),
    )
    try:
        battle.fight(dice_for(stated.lists, case.seed, 0))
    except ImpossibleRoll as error:
        raise CaseError(f"battle.{error.stream}_dice", str(error)) from None
    cards = battle.firepower + len(battle.card_rolls(battle.options.top_face_only))
    result = {
        "shots": [_shot(shot) for shot in battle.shots],
        "destroyed": {side: [unit.kind for unit in battle.destroyed if unit.side == side] for side in SIDES},
        "rebel_cards": cards,
    }
    fought = battle.as_event("")
    return Ruling(
        result, "\n".join([*battle_lines(fought), f"The rebel gains {counted(cards, 'card')}."]), ()
    )


def _shot(shot: Shot) -> dict[str, Any]:
    return {
        "side": shot.side,
        "unit": shot.kind,
        "sides": shot.sides,
        "die": shot.die,
        "modifier": shot.modifier,
        "result": shot.result,
    }


def _whole_turns(case: _Case) -> Ruling:
    options, shuffles = _options(case), KeyedDice.seeded(f"{case.seed}:cards")
    state = starting_state(
        options, case.position, {"government": case.government, "rebel": case.rebel}, shuffles
    )
    results, told, boards = [], [], []
    for number, step in enumerate(case.step, 1):
        if state.position.outcome:
            break
        side = state.position.side
        readings = {s: read(view_of(state, s), state.secrets[s].carried, getattr(step, s)) for s in SIDES}
        refused = [refusal for each in SIDES for refusal in refusals(each, readings[each])]
        checked = review(view_of(state, side), readings[side].draft)
        result = {
            "side": side,
            "orders": list(readings[side].draft),
            "refused": refused,
            "warnings": list(checked.warnings),
        }
        told += [f"## {step_label(state.position)}", *refusals_told(refused)]
        events = Events(side, [])
        if checked.blocker:
            told.append(f"Not carried out: {checked.blocker}")
        else:
            try:
                drafts = {str(each): readings[each].draft for each in SIDES}
                state, events = resolve(state, drafts, dice_for(step.lists, case.seed, number), shuffles)
            except ImpossibleRoll as error:
                raise CaseError(f"step[{number}].{error.stream}_dice", str(error)) from None
            boards.append((view_of(state, None), events))
            told += [report(state.position, events).text, score(state.position)]
        results.append(result | {"blocked": checked.blocker or None} | _result(state, events))
    outcome = state.position.outcome
    whole = {"steps": results, "winner": outcome and (outcome.winner or "draw")}
    return Ruling(whole, "\n\n".join([*told, verdict(outcome)]), tuple(boards))


def _result(state: State, events: Events) -> dict[str, Any]:
    position = state.position
    return {
        "battles": [
            {"at": name(e.at), "shots": [_shot(shot) | {"victim": shot.victim} for shot in e.shots]}
            for e in events.items
            if isinstance(e, Fought)
        ],
        "gained": [
            {"side": e.side, "why": e.why} for e in events.items if isinstance(e, CardGained) and e.drawn
        ],
        "units": {
            side: {name(u.at): stack(position.units_of(side, u.at)) for u in position.units_of(side)}
            for side in SIDES
        },
        "rebel_holds": sorted(map(name, position.rebel_holds)),
        "rebel_colour": position.rebel_colour,
        "hands": {side: list(state.secrets[side].hand) for side in SIDES},
        "discards": sorted(state.discards),
        "reserve": position.reserve,
        "dead": {kind: count for kind, count in position.dead.items() if count},
        "next": step_label(position),
    }
