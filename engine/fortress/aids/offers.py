"""What every Fortress menu is made from. An order is offered only if the draft would take it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from engine.aids import Menu, Pick, asking
from engine.fortress.aids.places import Places
from engine.fortress.components import KINDS, Code, Kind
from engine.fortress.drafts import add, plan_for
from engine.fortress.orders import Force, Order
from engine.fortress.plan.plan import Illegal
from engine.fortress.state import Unit, View
from engine.fortress.wording import name, units
from engine.protocol import Draft

Candidate = tuple[str, str, Order]  # label, token and order
Party = tuple[Code, Kind, bool]  # like units in one place


def branch(
    label: str, token: str, prompt: str, picks: Callable[[], Iterable[Pick]], about: str = ""
) -> list[Pick]:
    """A choice that opens a menu, or nothing if that menu would be empty."""
    if next(iter(picks()), None) is None:
        return []
    return [Pick(label, token, lambda: asking(prompt, picks()), about=about)]


def able(way: Callable[[Unit], object], among: Iterable[Unit]) -> list[Unit]:
    """A quick sieve, before the draft has its say."""
    found = []
    for unit in among:
        with suppress(Illegal):
            way(unit)
            found.append(unit)
    return found


class Offers:
    def __init__(self, view: View, draft: Draft) -> None:
        self.view, self.draft, self.plan = view, draft, plan_for(view, draft)
        self.places = Places(self.plan)

    def line(self, order: Order) -> str:
        with suppress(Illegal):
            return add(self.view, self.draft, order)[-1]
        return ""

    def legal(self, candidates: Iterable[Candidate]) -> Iterator[Pick]:
        return (Pick(label, token, line) for label, token, order in candidates if (line := self.line(order)))

    def place_branch(self, code: Code, prompt: str, picks: Callable[[], Iterable[Pick]]) -> list[Pick]:
        return branch(name(code), code, prompt, picks, self.places.about(code))

    def among_places(
        self, label: str, token: str, prompt: str, picks: Callable[[], Iterable[Pick]]
    ) -> list[Pick]:
        """Like `branch`, for choices whose tokens are the codes of places."""
        if next(iter(picks()), None) is None:
            return []
        return [Pick(label, token, lambda: Menu(prompt, self.places.grouped(label, picks())))]

    def party_of(self, unit: Unit) -> Party:
        return self.plan.after_first(unit), unit.kind, unit.covert

    @cached_property
    def parties(self) -> dict[Party, list[Unit]]:
        parties: dict[Party, list[Unit]] = {}
        for unit in sorted(self.plan.units, key=lambda unit: name(self.plan.after_first(unit))):
            parties.setdefault(self.party_of(unit), []).append(unit)
        return parties

    def forces(
        self, among: Iterable[Unit], make: Callable[[Force], Order], origin: bool = True
    ) -> Iterator[Pick]:
        """Each number of each of these units' parties that the order would take."""
        return self.legal(
            (
                units(n, kind, covert) + (f" from {name(at)}" if origin else ""),
                f"{at}{KINDS.index(kind)}{int(covert)}{n}",
                make(Force(n, kind, at, covert)),
            )
            for at, kind, covert in dict.fromkeys(map(self.party_of, among))
            for n in range(1, len(self.parties[at, kind, covert]) + 1)
        )
