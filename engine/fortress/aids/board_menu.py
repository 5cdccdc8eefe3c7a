"""Fortress orders by pointing: a stack, perhaps some of its units, and then a space."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.aids import Menu, Pick, asking
from engine.fortress.aids import move_menu
from engine.fortress.aids.offers import Offers, able
from engine.fortress.components import KINDS, SPACES, Code
from engine.fortress.drafts import standing_only
from engine.fortress.orders import Attack
from engine.fortress.plan.reach import way_to_attack
from engine.fortress.state import Unit, View
from engine.fortress.wording import forces_of, name, stack, units
from engine.protocol import Draft

_PLACING = "p"  # the token of the menu that places units


def menu(view: View, draft: Draft, ordinary: Menu) -> Menu:
    """The ordinary menu, with the stacks on the board in place of its list of them."""
    groups = {
        title: [_on_the_board(pick, (), is_a_place=False) for pick in picks]
        for title, picks in ordinary.groups.items()
        if title not in move_menu.LISTS_OF_UNITS
    }
    if not view.acting or view.position.stage == "set-up":
        return Menu(ordinary.prompt, groups)
    if view.position.stage == "second":  # a drafted move gives way to a new one, so every unit is offered
        draft = standing_only(draft)
    offers = Offers(view, draft)
    stacks: dict[Code, list[Unit]] = {}
    for unit in offers.plan.units:
        duty = offers.plan.duty(unit)
        if not (duty.second or duty.target):
            stacks.setdefault(offers.plan.after_first(unit), []).append(unit)
    picks = [
        Pick(name(at), at, partial(_stack, offers, at, here, here), about=stack(here), at=(at,))
        for at, here in sorted(stacks.items(), key=lambda each: name(each[0]))
    ]
    return Menu(f"{ordinary.prompt} Touch a stack.".strip(), {"Stacks": picks, **groups})


def _on_the_board(pick: Pick, path: tuple[str, ...], is_a_place: bool = True) -> Pick:
    """In the ordinary menus, a choice of place has that place's code for its token."""
    if is_a_place and pick.token in SPACES:
        pick = replace(pick, at=(pick.token,), shade="near")
    if isinstance(pick.then, str):
        return pick
    return replace(pick, then=partial(_submenu, pick.then, (*path, pick.token)))


def _submenu(ordinary: Callable[[], Menu], path: tuple[str, ...]) -> Menu:
    opened = ordinary()
    groups = {title: [_on_the_board(pick, path) for pick in picks] for title, picks in opened.groups.items()}
    # The best places are listed twice.
    places = {pick.token: pick for picks in groups.values() for pick in picks if pick.at}
    groups = {title: [pick for pick in picks if not pick.at] for title, picks in groups.items()}
    groups["Spaces"] = list(places.values())
    choosing_a_site = path[0] == _PLACING and len(path) == 2
    return Menu(
        f"{opened.prompt} Touch a lit space." if places else opened.prompt,
        groups,
        held=path[-1:] if path[-1] in SPACES else (),
        stays=choosing_a_site,
    )


def _stack(offers: Offers, at: Code, here: list[Unit], chosen: list[Unit]) -> Menu:
    ways = {to: _move(offers, to, going, chosen) for to, going in move_menu.destinations(offers, at, chosen)}
    ways |= _attacks(offers, at, chosen, ways)
    spaces = [
        replace(pick, about=offers.places.about(to), at=(to,))
        for to, pick in sorted(ways.items(), key=lambda way: offers.places.rank(way[0]))
        if pick
    ]
    prompt = f"**{name(at)}**: {stack(chosen)}. " + ("Touch where to go." if spaces else "It cannot move.")
    return Menu(prompt, {"Spaces": spaces, "Send only": _parts(offers, at, here, chosen)}, held=(at,))


def _parts(offers: Offers, at: Code, here: list[Unit], chosen: list[Unit]) -> list[Pick]:
    picks = []
    for kind, covert in dict.fromkeys((unit.kind, unit.covert) for unit in here):
        alike = [unit for unit in here if (unit.kind, unit.covert) == (kind, covert)]
        for count in range(1, min(len(alike), len(here) - 1) + 1):
            some, token = alike[:count], f"k{KINDS.index(kind)}{int(covert)}{count}"
            opens = partial(_stack, offers, at, here, some)
            picks.append(Pick(units(count, kind, covert), token, opens, chosen=some == chosen))
    return picks


def _move(offers: Offers, to: Code, going: list[Unit], chosen: list[Unit]) -> Pick | None:
    """If not all can go, or there is no room for all, the player is asked which."""
    room = offers.plan.room(to, offers.plan.after_second)
    if room <= 0:
        return None
    if going == chosen and len(going) <= room and (line := move_menu.sending(offers, going, to)):
        return Pick(name(to), to, line, shade="near")
    return Pick(name(to), to, partial(move_menu.which, offers, going, to), shade="far")


def _attacks(
    offers: Offers, at: Code, chosen: list[Unit], moves: dict[Code, Pick | None]
) -> dict[Code, Pick]:
    plan = offers.plan
    options: dict[Code, list[Pick]] = {}
    for code, hunt in dict.fromkeys((unit.at, unit.covert) for unit in plan.position.units_of(plan.enemy)):
        attackers = able(partial(way_to_attack, plan, target=code, via=None, hunt=hunt), chosen)
        order = Attack(forces_of((unit.kind, at, unit.covert) for unit in attackers), code, hunt=hunt)
        if attackers and (line := offers.line(order)):
            verb = "Hunt" if hunt else "Attack"
            options.setdefault(code, []).append(Pick(f"{verb} with {stack(attackers)}", verb, line))
            if (move := moves.get(code)) and (hunt or any(unit.covert for unit in chosen)):
                options[code].append(replace(move, label="Move in", token=f"m{verb}"))
    return {code: _fight(code, picks) for code, picks in options.items()}


def _fight(code: Code, picks: list[Pick]) -> Pick:
    then = partial(asking, f"What should they do in **{name(code)}**?", picks) if picks[1:] else picks[0].then
    return Pick(f"Attack {name(code)}", code, then, shade="fight")
