"""Fortress orders, built from choices. An order is offered only if the draft would take it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import get_args
from zlib import crc32

from engine.aids import Menu, Pick, asking
from engine.fortress.aids.standing_menu import standing_menu
from engine.fortress.components import (
    CARDS,
    CITIES,
    IRREGULAR,
    KINDS,
    SPACES,
    TERRITORIES,
    UNITS,
    ZONES,
    Code,
    Kind,
)
from engine.fortress.deployments import READY_MADE
from engine.fortress.drafts import add, plan_for
from engine.fortress.geography import distances, territories_in
from engine.fortress.orders import (
    Attack,
    ChooseColour,
    Declare,
    Firepower,
    Force,
    Keep,
    Mode,
    Move,
    Order,
    Place,
    Play,
    Strike,
)
from engine.fortress.parser.lines import order_in
from engine.fortress.plan.drafting import STANDING
from engine.fortress.plan.placing import REINFORCEMENTS, left_to_set_up
from engine.fortress.plan.plan import Illegal
from engine.fortress.plan.reach import way_to, way_to_attack
from engine.fortress.state import STACK, Colour, Unit, View
from engine.fortress.wording import (
    card_text,
    forces_of,
    name,
    shortfall,
    stack,
    units,
)
from engine.protocol import Draft

Candidate = tuple[str, str, Order]  # label, token and order
Party = tuple[Code, Kind, bool]  # like units in one place


def _move(to: Code, later: bool, force: Force) -> Move:
    return Move((force,), to, later=later and not force.covert)


class Menus:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.draft, self.plan = view, draft, plan_for(view, draft)

    def _line(self, order: Order) -> str:
        with suppress(Illegal):
            return add(self.view, self.draft, order)[-1]
        return ""

    def _legal(self, candidates: Iterable[Candidate]) -> Iterator[Pick]:
        return (Pick(label, token, line) for label, token, order in candidates if (line := self._line(order)))

    @staticmethod
    def _branch(label: str, token: str, prompt: str, picks: Callable[[], Iterable[Pick]]) -> list[Pick]:
        """A choice that opens a menu, or nothing if that menu would be empty."""
        if next(iter(picks()), None) is None:
            return []
        return [Pick(label, token, lambda: asking(prompt, picks()))]

    def _arriving(self, kind: Kind, code: Code) -> Iterator[Pick]:
        for count in range(1, STACK + 1):
            if not (line := self._line(Place((Force(count, kind, code),)))):
                return
            yield Pick(str(count), str(count), line)

    def _place(self, code: Code) -> str:
        own, foes = (
            stack(self.plan.position.units_of(side, code)) for side in (self.plan.side, self.plan.enemy)
        )
        ground = SPACES[code].terrain
        notes: list[str] = [] if ground == "open" else [ground]
        if own:
            notes.append(own)
        if foes:
            notes.append(f"enemy {foes}")
        elif not self.plan.friendly(code):
            notes.append("undefended")
        return f"{name(code)} ({'; '.join(notes)})" if notes else name(code)

    def start(self) -> Menu:
        branch, view = self._branch, self.view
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
            return Menu("It is not your turn, but you can change your standing orders.", {"Other": others})
        if view.position.stage == "set-up":
            colours = self._legal(
                (colour.title(), colour, ChooseColour(colour)) for colour in get_args(Colour)
            )
            return Menu(
                "Take a ready-made deployment, or place your units.",
                {
                    "Ready-made": [Pick(plan.title(), plan, plan) for plan in READY_MADE[view.own]],
                    "Place": [*branch("Place Units", "p", "Which unit?", self._arrivals), *colours],
                    "Other": others,
                },
            )
        moves = branch("Move", "m", "Move from where?", self._origins)
        if self.plan.second_only:
            # A drafted move gives way to a new one, so every unit is offered.
            undrafted = Menus(
                view, tuple(line for line in self.draft if isinstance(order_in(line), STANDING))
            )
            moves = branch("Move", "m", "Move from where?", undrafted._origins)
            return Menu("Any second moves?", {"Move": moves, "Other": others})
        first = [
            *branch("Play a Card", "c", "Which card?", self._cards),
            *branch("Reinforce", "p", "Which unit?", self._arrivals),
            *self._legal([("Strike", "k", Strike())]),
            *branch("Covert or Open", "o", "Which units?", self._modes),
        ]
        fighting = [
            *branch("Attack", "a", "Attack where?", self._targets),
            *branch(
                "Who Advances", "v", "After which battle? Unless you say, the winners advance.", self._battles
            ),
            *branch("Max Firepower", "f", "In which battle? Each gives the rebel a card.", self._firepower),
            *branch("Declare", "d", "Declare which territory?", self._declarations),
        ]
        return Menu(
            "What next? Order things in any sequence.",
            {"First": first, "Then": [*moves, *fighting], "Other": others},
        )

    def _arrivals(self) -> Iterator[Pick]:
        position, side = self.plan.position, self.plan.side
        setting_up = position.stage == "set-up"

        def sites(kind: Kind) -> Iterator[Pick]:
            for code in sorted(
                SPACES if setting_up else CITIES if kind == "blue infantry" else ZONES, key=name
            ):
                yield from self._branch(
                    self._place(code), code, "How many?", partial(self._arriving, kind, code)
                )

        due = side == "government" and self.plan.reinforced < REINFORCEMENTS
        stock = [kind for kind in KINDS if due and position.reserve.get(kind, kind != "partisan")]
        for kind in left_to_set_up(position, side) if setting_up else stock:
            yield from self._branch(
                UNITS[kind].plural.capitalize(), str(KINDS.index(kind)), "Where?", partial(sites, kind)
            )

    def _parties(self) -> dict[Party, list[Unit]]:
        parties: dict[Party, list[Unit]] = {}
        for unit in sorted(self.plan.units, key=lambda unit: name(self.plan.after_first(unit))):
            parties.setdefault((self.plan.after_first(unit), unit.kind, unit.covert), []).append(unit)
        return parties

    def _forces(self, parties: Iterable[Party], make: Callable[[Force], Order]) -> Iterator[Pick]:
        """Each number of each party that the order would take."""
        present = self._parties()
        return self._legal(
            (
                f"{units(n, kind, covert)} from {name(at)}",
                f"{at}{KINDS.index(kind)}{int(covert)}{n}",
                make(Force(n, kind, at, covert)),
            )
            for at, kind, covert in parties
            for n in range(1, len(present[at, kind, covert]) + 1)
        )

    def _able(self, way: Callable[[Unit], object], among: dict[Party, list[Unit]]) -> list[Party]:
        """A quick sieve, before the draft has its say."""

        def can(unit: Unit) -> bool:
            with suppress(Illegal):
                return bool(way(unit))
            return False

        return [party for party, members in among.items() if any(map(can, members))]

    def _origins(self) -> Iterator[Pick]:
        parties = self._parties()
        for at in dict.fromkeys(at for at, _, _ in parties):
            here = {party: members for party, members in parties.items() if party[0] == at}
            yield from self._branch(
                self._place(at), at, "Move to where?", partial(self._destinations, at, here)
            )

    def _destinations(self, at: Code, here: dict[Party, list[Unit]]) -> Iterator[Pick]:
        far = max(sum(UNITS[kind].moves) for _, kind, _ in here)
        near = [
            code
            for code, steps in distances(at).items()
            if 0 < steps <= far or (steps and SPACES[at].zone and SPACES[code].zone)
        ]
        for to in sorted(near, key=name):
            if able := self._able(partial(way_to, self.plan, end=to, via=None, later=False), here):
                # Into a battle, it is an advance afterwards and not another attacker.
                later = self.plan.defended(to) and (to, False) in self.plan.battles()
                forces = partial(self._forces, able, partial(_move, to, later))
                yield from self._branch(self._place(to), to, "Which units?", forces)

    def _targets(self) -> Iterator[Pick]:
        parties = self._parties()
        enemies = {(unit.at, unit.covert) for unit in self.plan.position.units_of(self.plan.enemy)}
        for code, hunt in sorted(enemies, key=lambda enemy: (name(enemy[0]), enemy[1])):
            able = self._able(partial(way_to_attack, self.plan, target=code, via=None, hunt=hunt), parties)

            def picks(code: Code = code, hunt: bool = hunt, able: list[Party] = able) -> Iterator[Pick]:
                if len(able) > 1 and not hunt:
                    yield from self._legal([("Every idle unit beside it", "all", Attack((Force(),), code))])
                yield from self._forces(able, lambda force: Attack((force,), code, hunt=hunt))

            prompt = "With which units? You can add more afterwards."
            if hunt:
                yield from self._branch(f"Hunt in {self._place(code)}", f"{code}h", prompt, picks)
            else:
                yield from self._branch(self._place(code), code, prompt, picks)

    def _battles(self) -> Iterator[Pick]:
        for code, hunt in self.plan.battles():
            if not hunt:
                yield from self._branch(name(code), code, "If you clear it:", partial(self._advances, code))

    def _advances(self, code: Code) -> Iterator[Pick]:
        plan = self.plan
        free = [
            (unit.kind, plan.after_first(unit), False)
            for unit in plan.battles()[code, False]
            if plan.after_first(unit) != code and not (plan.duty(unit).second or plan.duty(unit).stays)
        ]
        yield from self._legal([("Nobody else advances", "n", Keep(forces_of(free)))] if free else [])
        parties = [(at, kind, False) for kind, at, _ in dict.fromkeys(free)]
        for pick in self._forces(parties, partial(_move, code, True)):
            yield replace(pick, label=f"Advance {pick.label}")
        for pick in self._forces(parties, lambda force: Keep((force,))):
            yield replace(pick, label=f"Keep back {pick.label}", token=f"k{pick.token}")

    def _firepower(self) -> Iterator[Pick]:
        battles = [code for code, hunt in self.plan.battles() if not hunt and code not in self.plan.firepower]
        return self._legal((name(code), code, Firepower(code)) for code in battles)

    def _declarations(self) -> Iterator[Pick]:
        beside = {code for unit in self.plan.units for code in SPACES[unit.at].borders}
        fresh = [
            code
            for code in beside
            if not self.plan.friendly(code) and code not in self.plan.position.declared
        ]
        return self._legal((self._place(code), code, Declare(code)) for code in sorted(fresh, key=name))

    def _modes(self) -> Iterator[Pick]:
        parties = Counter(
            (unit.at, unit.kind, unit.covert) for unit in self.plan.units if unit.kind in IRREGULAR
        )
        return self._legal(
            (
                f"{name(at)}: {n} go {'open' if covert else 'covert'}",
                f"{at}{int(covert)}{n}",
                Mode((Force(n, kind, at),), not covert),
            )
            for (at, kind, covert), count in sorted(parties.items(), key=lambda party: name(party[0][0]))
            for n in range(1, count + 1)
        )

    def _cards(self) -> Iterator[Pick]:
        for card in self.plan.hand:
            if self._line(Play(card)) or CARDS[card].airlift:
                yield Pick(
                    f"{CARDS[card].title}: {card_text(CARDS[card], self.plan.side)}",
                    str(card),
                    partial(self._play, Play(card)),
                )

    def _play(self, order: Play) -> Menu:
        """A card, a piece at a time."""
        card, line = CARDS[order.card], self._line(order)
        begun = bool(order.place or order.destroy or order.lifts)

        def more(label: str, token: str, longer: Play) -> list[Pick]:
            return [Pick(label, token, partial(self._play, longer))] if self._line(longer) else []

        groups = {"Finish": [Pick("Play It So" if begun else "Choose for Me", "ok", line)] if line else []}
        if card.destroy and not order.place:
            foes = dict.fromkeys(
                (u.at, u.kind)
                for u in self.plan.position.open_units(self.plan.enemy)
                if u.at in territories_in(card.where)
            )
            groups["Destroy"] = [
                pick
                for at, kind in foes
                for pick in more(
                    f"Destroy {units(1, kind)} in {name(at)}",
                    f"x{at}{KINDS.index(kind)}",
                    replace(order, destroy=(*order.destroy, Force(1, kind, at))),
                )
            ]
        whole = order_in(plain) if (plain := self._line(Play(order.card))) else order
        pieces = (
            [f.kind for f in whole.place if f.kind for _ in range(f.count or 1)]
            if isinstance(whole, Play)
            else []
        )
        for kind in pieces[len(order.place) :][:1]:
            groups[f"Place {units(1, kind)} in"] = [
                pick
                for code in sorted(territories_in(card.where), key=name)
                for pick in more(
                    self._place(code), code, replace(order, place=(*order.place, Force(1, kind, code)))
                )
            ]
        if card.airlift and sum(lift.forces[0].count or 1 for lift in order.lifts) < card.airlift:
            parties = Counter((unit.at, unit.kind, unit.covert) for unit in self.plan.units)
            held = [code for code in sorted(TERRITORIES, key=name) if self.plan.friendly(code)]

            def landings(force: Force) -> Iterator[Pick]:
                for code in held:
                    yield from more(
                        self._place(code), code, replace(order, lifts=(*order.lifts, Move((force,), code)))
                    )

            groups["Lift"] = [
                pick
                for (at, kind, covert), count in parties.items()
                for n in range(1, count + 1)
                for pick in self._branch(
                    f"{units(n, kind, covert)} from {name(at)}",
                    f"{at}{KINDS.index(kind)}{int(covert)}{n}",
                    "Lift them to where?",
                    partial(landings, Force(n, kind, at, covert)),
                )
            ]
        short = shortfall(card, len(pieces))
        prompt = f"**{card.title}.** {card_text(card, self.plan.side)}"
        if short:
            prompt += f" It places {short}."
        if begun:
            prompt += f"\nSo far: {line}"
        return Menu(prompt, groups)
