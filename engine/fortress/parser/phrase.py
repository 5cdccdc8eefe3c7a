"""One reading of a clause's words, with what is known around it."""

from dataclasses import dataclass, replace

from engine.fortress.components import Code
from engine.fortress.orders import Attack, Force, Mode, Move, Order, Place, Request
from engine.fortress.plan.plan import Plan
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind


@dataclass(frozen=True)
class Meaning:
    requests: tuple[Request, ...]
    sure: bool = True  # if not, it is only ever offered


def sure(*requests: Request) -> list[Meaning]:
    return [Meaning(requests)]


def offered(*requests: Request) -> Meaning:
    return Meaning(requests, sure=False)


@dataclass(frozen=True)
class Phrase:
    verb: str
    words: list[Word]
    plan: Plan  # of the draft so far
    last: Order | None  # the order before it in the message
    follows: bool  # that order is in the same line
    after_several: bool = False  # attacks, in the same sentence

    def has(self, *kinds: str) -> bool:
        return bool(of_kind(self.words, *kinds))

    @property
    def verbs(self) -> list[str]:
        return [word.value for word in of_kind(self.words, "verb")]

    @property
    def places(self) -> list[Code]:
        return list(dict.fromkeys(word.value for word in of_kind(self.words, "place")))

    @property
    def names_units(self) -> bool:
        return self.has("unit", "number", "place", "all", "both", "half")

    @property
    def names_own_units(self) -> bool:
        return self.has("unit", "troops") or any(self.is_manned(code) for code in self.places)

    def is_manned(self, code: Code) -> bool:
        moved_in = (duty.first for duty in self.plan.duties.values())
        return bool(self.plan.position.units_of(self.plan.side, code)) or code in moved_in

    @property
    def last_forces(self) -> tuple[Force, ...]:
        """The units of the last order, where that order leaves them before combat."""
        last = self.last
        if not (
            isinstance(last, Move | Attack | Mode | Place) and (self.follows or self.has("them", "then"))
        ):
            return ()
        if isinstance(last, Mode):
            return tuple(replace(force, covert=last.covert) for force in last.forces)
        if isinstance(last, Place):
            return last.forces
        goal = last.to if isinstance(last, Move) else last.target
        found = []
        for force in last.forces:
            ordered = [
                unit
                for unit in self.plan.units
                if unit.kind == force.kind and force.at in (unit.at, self.plan.after_first(unit))
                if goal in (self.plan.duty(unit).target, self.plan.after_second(unit))
            ]
            found.append(replace(force, at=self.plan.after_first(ordered[0])) if ordered else force)
        return tuple(found)
