"""Moves, built from choices: a unit from a list, and then one tap for where it goes."""

from collections.abc import Iterator
from functools import partial

from engine.aids import Menu, Pick, asking
from engine.fortress.aids.offers import Offers, able
from engine.fortress.components import KINDS, SPACES, UNITS, Code, Kind
from engine.fortress.geography import distances
from engine.fortress.orders import Attack, Force, Move
from engine.fortress.plan.reach import is_fresh, way_to, way_to_attack
from engine.fortress.state import Unit
from engine.fortress.wording import canonical, forces_of, name, stack, units

_MOST_FOR_ONE, _MOST_FOR_ALL = 20, 5  # buttons
_IN_A_LIST = 25
LISTS_OF_UNITS = _ANY, _ON_FOOT, _OTHERS = "Move", "Move a unit on foot", "Move a vehicle or aircraft"


def _able_to_go(offers: Offers, among: list[Unit], to: Code) -> list[Unit]:
    near = [
        unit
        for unit in among
        if distances(to)[offers.plan.after_first(unit)] <= sum(UNITS[unit.kind].moves)
        or (SPACES[unit.at].zone and SPACES[to].zone)
    ]
    return able(partial(way_to, offers.plan, end=to, via=None, later=False), near)


def destinations(offers: Offers, at: Code, here: list[Unit]) -> Iterator[tuple[Code, list[Unit]]]:
    for to in distances(at):
        if to != at and (going := _able_to_go(offers, here, to)):
            yield to, going


def _move(offers: Offers, to: Code, *forces: Force) -> Move:
    # Into a battle, it is an advance afterwards and not another attacker.
    later = offers.plan.defended(to) and (to, False) in offers.plan.battles()
    return Move(forces, to, later=later and not all(force.covert for force in forces))


def sending(offers: Offers, going: list[Unit], to: Code) -> str:
    return offers.line(
        _move(offers, to, *forces_of((u.kind, offers.party_of(u)[0], u.covert) for u in going))
    )


def origins(offers: Offers) -> tuple[dict[str, list[Pick]], list[Pick]]:
    """Lists of the units that can still move, those beside an empty city first. Then whole stacks, for old buttons."""
    stacks: dict[Code, list[Unit]] = {}
    for unit in offers.plan.units:
        if not offers.plan.duty(unit).second:
            stacks.setdefault(offers.plan.after_first(unit), []).append(unit)
    picks: list[tuple[Kind, Pick]] = []
    whole = []
    for at in sorted(stacks, key=lambda at: offers.places.rank(at)[2:]):
        here = stacks[at]
        parties = dict.fromkeys(map(offers.party_of, here))
        whole.append(Pick(name(at), at, partial(_from, offers, at, here, here)))
        for _, kind, covert in parties:
            alike = [unit for unit in here if (unit.kind, unit.covert) == (kind, covert)]
            if any(destinations(offers, at, alike)):
                token = f"{at}{KINDS.index(kind)}{int(covert)}" if alike != here else at
                then = partial(_from, offers, at, here, alike)
                picks.append(
                    (kind, Pick(f"{name(at)}: {stack(alike)}", token, then, about=_about(offers, at)))
                )
    if len(picks) <= _IN_A_LIST:
        return {_ANY: [pick for _, pick in picks]}, whole
    on_foot = [pick for kind, pick in picks if UNITS[kind].unit_class == "foot"]
    others = [pick for kind, pick in picks if UNITS[kind].unit_class != "foot"]
    return {_ON_FOOT: on_foot, _OTHERS: others}, whole


def _about(offers: Offers, at: Code) -> str:
    return offers.places.neighbourhood(at) or ("in a city" if SPACES[at].city else "in the country")


def _from(offers: Offers, at: Code, here: list[Unit], alike: list[Unit]) -> Menu:
    """Most moves are of one unit, so one tap sends one of those that are `alike`."""
    ways = sorted(destinations(offers, at, here), key=lambda way: offers.places.rank(way[0]))
    next_door = [to for to, _ in ways if to in SPACES[at].borders]
    further = [to for to, going in ways if to not in next_door and any(unit in alike for unit in going)]
    on_buttons = [*next_door, *further][:_MOST_FOR_ONE]
    everyone: list[Pick] = []
    one: list[Pick] = []
    chosen: list[Pick] = []
    for to, going in ways:
        chosen.append(Pick(name(to), to, partial(which, offers, going, to), about=offers.places.about(to)))
        place = name(to) + (" 🚩" if to in offers.places.prizes and not alike[0].covert else "")
        room = offers.plan.room(to, offers.plan.after_second)
        whole_stack = going == here and len(here) <= room and len(everyone) < _MOST_FOR_ALL
        if whole_stack and (line := sending(offers, here, to)):
            everyone.append(Pick(f"All to {place}", f"a{to}", line))
        movers = [unit for unit in going if unit in alike][:1]
        if movers and room > 0 and to in on_buttons and (line := sending(offers, movers, to)):
            one.append(Pick(place, f"o{to}", line))
    prompt = f"Where should {units(1, alike[0].kind, alike[0].covert)} go from **{name(at)}**?"
    if here[1:]:
        prompt += f"\n-# **All** is {stack(here)}."
        groups = {"One": one, "All": everyone, **offers.places.grouped("Any move", chosen)}
        return Menu(prompt, groups, name(at), spread=("One",))
    others = [pick for pick in chosen if all(each.token != f"o{pick.token}" for each in one)]
    groups = {"One": one, **offers.places.grouped("Further", others)}
    return Menu(prompt, groups, name(at), unlisted=(*everyone, *chosen), spread=("One",))


def which(offers: Offers, going: list[Unit], to: Code) -> Menu:
    forces = offers.forces(going, partial(_move, offers, to), origin=False)
    return asking(f"Which units go to **{name(to)}**?", forces)


def good_moves(offers: Offers) -> list[Pick]:
    """Whole orders: each empty city that a unit can take, and attacks at two to one or better."""
    return [*_captures(offers), *_strong_attacks(offers)][:_IN_A_LIST]


def _captures(offers: Offers) -> Iterator[Pick]:
    plan = offers.plan

    def leaves_a_city(unit: Unit) -> bool:
        at = plan.after_first(unit)
        return SPACES[at].city and len(offers.places.own[at]) == 1

    idle = [
        unit for unit in plan.units if not (unit.covert or plan.duty(unit).target or plan.duty(unit).first)
    ]
    takers = {
        city: min(going, key=lambda unit: (leaves_a_city(unit), UNITS[unit.kind].worth))
        for city in offers.places.prizes
        if (going := _able_to_go(offers, idle, city))
    }
    for city, unit in sorted(takers.items(), key=lambda taker: (leaves_a_city(taker[1]), name(taker[0]))):
        line = canonical(Move((Force(1, unit.kind, unit.at, False),), city))
        about = f"{units(1, unit.kind)} from {name(unit.at)}" + (
            ", leaving it empty" if leaves_a_city(unit) else ""
        )
        yield Pick(f"Take {name(city)}", f"t{city}{unit.at}", line, about=about)


def _strong_attacks(offers: Offers) -> Iterator[Pick]:
    plan = offers.plan
    idle = [unit for unit in plan.units if is_fresh(plan, unit)]
    for code in sorted({unit.at for unit in plan.position.open_units(plan.enemy)}, key=offers.places.rank):
        beside = [unit for unit in idle if code in SPACES[unit.at].borders]
        attackers = able(partial(way_to_attack, plan, target=code, via=None, hunt=False), beside)
        defenders = plan.position.open_units(plan.enemy, code)
        if len(attackers) >= 2 * len(defenders) and (code, False) not in plan.battles():
            order = Attack(forces_of((unit.kind, unit.at, False) for unit in attackers), code)
            about = f"{stack(attackers)} against {stack(defenders)}"
            yield Pick(f"Storm {name(code)}", f"g{code}{len(attackers)}", canonical(order), about=about)
