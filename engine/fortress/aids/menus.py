"""Fortress's first menu, and those for reinforcements, attacks and modes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import get_args
from zlib import crc32

from engine.aids import Menu, Pick, asking, follow
from engine.fortress.aids import card_menu, move_menu
from engine.fortress.aids.offers import Offers, able, branch
from engine.fortress.aids.standing_menu import standing_menu
from engine.fortress.components import CITIES, IRREGULAR, KINDS, SPACES, UNITS, ZONES, Code, Kind
from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import standing_only
from engine.fortress.orders import (
    Attack,
    ChooseColour,
    Declare,
    Firepower,
    Force,
    Keep,
    Mode,
    Move,
    Place,
    Strike,
)
from engine.fortress.plan.placing import REINFORCEMENTS, left_to_set_up
from engine.fortress.plan.reach import way_to_attack
from engine.fortress.state import STACK, Colour, Unit
from engine.fortress.wording import forces_of, name
from engine.text import counted


class Menus(Offers):
    def start(self) -> Menu:
        view = self.view
        # The token names the line itself, since its number changes when others are removed.
        lines = [
            Pick(f"({n}) {line}", f"{n}x{crc32(line.encode()):x}", f"remove {n}")
            for n, line in enumerate(self.draft, 1)
        ]
        others = [
            Pick("Standing Orders", "s", partial(standing_menu, self.plan)),
            *branch("Remove a Line", "x", "Which line?", lambda: lines),
        ]
        if not view.acting:
            return Menu("", {"Other": others})
        if view.position.stage == "set-up":
            colours = self.legal(
                (f"{colour.title()} Pieces", colour, ChooseColour(colour)) for colour in get_args(Colour)
            )
            ready_made = [Pick(plan.title(), plan, plan) for plan in READY_MADE[view.own]]
            placing = [*branch("Place Units", "p", "Which unit?", self._arrivals), *colours, *others]
            return Menu("", {"Ready-made": ready_made, "Place": placing})
        return self._second_move(others) if self.plan.second_only else self._turn(others)

    def _second_move(self, others: list[Pick]) -> Menu:
        # A drafted move gives way to a new one, so every unit is offered.
        undrafted = Offers(self.view, standing_only(self.draft))
        movers, stacks = move_menu.origins(undrafted)
        groups = {"Good moves": move_menu.good_moves(self), **movers, "Other": others}
        drafted = "I have drafted these. A new move for a unit replaces mine."
        prompt = drafted if self.draft and self.draft == self.view.secrets.carried else ""
        return Menu(prompt, groups, unlisted=_as_once_offered(stacks))

    def _turn(self, others: list[Pick]) -> Menu:
        """Every card has this menu, so whatever can wait for a tap does."""
        movers, stacks = move_menu.origins(self)
        common = branch("Play a Card", "c", "Which card?", partial(card_menu.cards, self))
        common += branch("Reinforce", "p", "Which unit?", self._arrivals)
        if any(self._able_to_attack(*foe) for foe in self._foes):
            common.append(Pick("Attack", "a", lambda: asking("Attack where?", self._targets())))
        common.append(Pick("Other", "r", partial(self._other_orders, others)))
        groups = {"Good moves": move_menu.good_moves(self), **movers, "Orders": common}
        # Older messages have the other orders on this menu.
        rare = [Pick(token, token, partial(self._other_order, others, token)) for token in "ovfd"]
        return Menu(
            "", groups, unlisted=(*rare, Pick("Strike", "k", "strike"), *others, *_as_once_offered(stacks))
        )

    def _other_orders(self, others: list[Pick]) -> Menu:
        rare = [
            *self.legal([("Strike", "k", Strike())]),
            *branch("Covert or Open", "o", "Which units?", self._modes),
            *branch(
                "Who Advances", "v", "After which battle? Unless you say, the winners advance.", self._battles
            ),
            *branch("Max Firepower", "f", "In which battle? Each gives the rebel a card.", self._firepower),
            *branch("Declare", "d", "Declare which territory?", self._declarations),
        ]
        return asking("Which kind of order?", [*rare, *others])

    def _other_order(self, others: list[Pick], token: str) -> Menu:
        menu = self._other_orders(others)
        reached = follow(menu, [token])
        return reached if isinstance(reached, Menu) else menu

    @cached_property
    def _foes(self) -> Counter[tuple[Code, bool]]:
        """The enemy's units, by place and by whether they are covert."""
        return Counter((unit.at, unit.covert) for unit in self.plan.position.units_of(self.plan.enemy))

    def _able_to_attack(self, code: Code, hunt: bool) -> list[Unit]:
        near = [unit for unit in self.plan.units if not self.plan.duty(unit).target]
        return able(partial(way_to_attack, self.plan, target=code, via=None, hunt=hunt), near)

    def _arriving(self, kind: Kind, code: Code) -> Iterator[Pick]:
        for count in range(1, STACK + 1):
            if not (line := self.line(Place((Force(count, kind, code),)))):
                return
            yield Pick(str(count), str(count), line)

    def _arrivals(self) -> Iterator[Pick]:
        position, side = self.plan.position, self.plan.side
        setting_up = position.stage == "set-up"

        def sites(kind: Kind) -> Iterator[Pick]:
            for code in SPACES if setting_up else CITIES if kind == "blue infantry" else ZONES:
                prompt = f"How many {UNITS[kind].plural} in **{name(code)}**?"
                yield from self.place_branch(code, prompt, partial(self._arriving, kind, code))

        due = side == "government" and self.plan.reinforced < REINFORCEMENTS
        stock = [kind for kind in KINDS if due and position.reserve.get(kind, kind != "partisan")]
        for kind in left_to_set_up(position, side) if setting_up else stock:
            label = UNITS[kind].plural.capitalize()
            yield from self.among_places(label, str(KINDS.index(kind)), "Where?", partial(sites, kind))

    def _targets(self) -> Iterator[Pick]:
        """Cities first, and then where most units could attack for each defender."""
        foes = self._foes
        attackers = {foe: self._able_to_attack(*foe) for foe in foes}
        for code, hunt in sorted(
            foes, key=lambda foe: (not SPACES[foe[0]].city, -len(attackers[foe]) / foes[foe], name(foe[0]))
        ):
            label, token = (f"Hunt in {name(code)}", f"{code}h") if hunt else (name(code), code)
            about = f"{counted(len(attackers[code, hunt]), 'unit')} can attack; {self.places.about(code)}"
            picks = partial(self._attackers, code, hunt, attackers[code, hunt])
            yield from branch(label, token, "With which units? You can add more afterwards.", picks, about)

    def _attackers(self, code: Code, hunt: bool, among: list[Unit]) -> Iterator[Pick]:
        if len(set(map(self.party_of, among))) > 1 and not hunt:
            yield from self.legal([("Every idle unit beside it", "all", Attack((Force(),), code))])
        yield from self.forces(among, lambda force: Attack((force,), code, hunt=hunt))

    def _battles(self) -> Iterator[Pick]:
        for code, hunt in self.plan.battles():
            if not hunt:
                yield from branch(name(code), code, "If you clear it:", partial(self._advances, code))

    def _advances(self, code: Code) -> Iterator[Pick]:
        plan = self.plan
        free = [
            unit
            for unit in plan.battles()[code, False]
            if plan.after_first(unit) != code and not (plan.duty(unit).second or plan.duty(unit).stays)
        ]
        if free:
            everyone = forces_of((unit.kind, plan.after_first(unit), False) for unit in free)
            yield from self.legal([("Nobody else advances", "n", Keep(everyone))])
        for pick in self.forces(free, lambda force: Move((force,), code, later=True)):
            yield replace(pick, label=f"Advance {pick.label}")
        for pick in self.forces(free, lambda force: Keep((force,))):
            yield replace(pick, label=f"Keep back {pick.label}", token=f"k{pick.token}")

    def _firepower(self) -> Iterator[Pick]:
        battles = [code for code, hunt in self.plan.battles() if not hunt and code not in self.plan.firepower]
        return self.legal((name(code), code, Firepower(code)) for code in battles)

    def _declarations(self) -> Iterator[Pick]:
        beside = {code for unit in self.plan.units for code in SPACES[unit.at].borders}
        fresh = [
            code
            for code in beside
            if not self.plan.friendly(code) and code not in self.plan.position.declared
        ]
        for pick in self.legal(
            (name(code), code, Declare(code)) for code in sorted(fresh, key=self.places.rank)
        ):
            yield replace(pick, about=self.places.about(pick.token))

    def _modes(self) -> Iterator[Pick]:
        parties = Counter(
            (unit.at, unit.kind, unit.covert) for unit in self.plan.units if unit.kind in IRREGULAR
        )
        return self.legal(
            (
                f"{name(at)}: {n} go {'open' if covert else 'covert'}",
                f"{at}{int(covert)}{n}",
                Mode((Force(n, kind, at),), not covert),
            )
            for (at, kind, covert), count in sorted(parties.items(), key=lambda party: name(party[0][0]))
            for n in range(1, count + 1)
        )


def _as_once_offered(stacks: list[Pick]) -> tuple[Pick, ...]:
    """Older messages reach the stacks in a list, or through a Move button."""
    return (*stacks, *branch("Move", "m", "Move from where?", lambda: stacks))
