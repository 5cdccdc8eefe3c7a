"""Moves, built from choices: a stack from a list, and then one tap for where it goes."""

from collections.abc import Iterator
from functools import partial

from engine.aids import Menu, Pick, asking
from engine.fortress.aids.offers import Offers, able
from engine.fortress.components import SPACES, UNITS, Code
from engine.fortress.geography import distances
from engine.fortress.orders import Attack, Force, Move
from engine.fortress.plan.reach import is_fresh, way_to, way_to_attack
from engine.fortress.state import Unit
from engine.fortress.wording import canonical, forces_of, name, stack, units

_MOST_BUTTONS, _MOST_GOOD = 5, 25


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


def origins(offers: Offers) -> list[Pick]:
    """Each stack that can still move, those beside an empty city first."""
    stacks: dict[Code, list[Unit]] = {}
    for unit in offers.plan.units:
        if not offers.plan.duty(unit).second:
            stacks.setdefault(offers.plan.after_first(unit), []).append(unit)
    picks = []
    for at in sorted(stacks, key=lambda at: offers.places.rank(at)[2:]):
        if any(destinations(offers, at, stacks[at])):
            about = "; ".join(filter(None, [stack(stacks[at]), offers.places.neighbourhood(at)]))
            picks.append(Pick(name(at), at, partial(_from, offers, at, stacks[at]), about=about))
    return picks


def _from(offers: Offers, at: Code, here: list[Unit]) -> Menu:
    ways = sorted(destinations(offers, at, here), key=lambda way: offers.places.rank(way[0]))
    everyone: list[Pick] = []
    one: list[Pick] = []
    chosen: list[Pick] = []
    alike = len({offers.party_of(unit) for unit in here}) == 1
    for to, going in ways:
        chosen.append(Pick(name(to), to, partial(which, offers, going, to), about=offers.places.about(to)))
        flag = " 🚩" if to in offers.places.prizes and not going[0].covert else ""
        room = offers.plan.room(to, offers.plan.after_second)
        whole_stack = going == here and len(here) <= room and len(everyone) < _MOST_BUTTONS
        if whole_stack and (line := sending(offers, here, to)):
            everyone.append(Pick(f"{'All to ' if here[1:] else ''}{name(to)}{flag}", f"a{to}", line))
        single = alike and here[1:] and room > 0 and len(one) < _MOST_BUTTONS
        if single and (line := sending(offers, going[:1], to)):
            one.append(Pick(f"1 to {name(to)}{flag}", f"o{to}", line))
    prompt = f"Where to, from **{name(at)}** ({stack(here)})?"
    if len(here) == 1 and len(everyone) == len(chosen):
        return Menu(prompt, {"All": everyone}, name(at), unlisted=tuple(chosen))
    return Menu(prompt, {"All": everyone, "One": one, **offers.places.grouped("Any move", chosen)}, name(at))


def which(offers: Offers, going: list[Unit], to: Code) -> Menu:
    forces = offers.forces(going, partial(_move, offers, to), origin=False)
    return asking(f"Which units go to **{name(to)}**?", forces)


def good_moves(offers: Offers) -> list[Pick]:
    """Whole orders: each empty city that a unit can take, and attacks at two to one or better."""
    return [*_captures(offers), *_strong_attacks(offers)][:_MOST_GOOD]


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
