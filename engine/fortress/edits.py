"""An umpire's changes to a Fortress game. No refusal depends on a hand or on the deck's order."""

import re

from msgspec import structs

from engine.dice import Dice
from engine.fortress.components import CARDS, IRREGULAR, SPACES, UNITS, Code, Kind
from engine.fortress.deck import Dealer
from engine.fortress.parser.words import Word, words_in
from engine.fortress.state import SIDES, STACK, Side, State, Unit, enemy_of, may_enter
from engine.fortress.wording import name, stack, units
from engine.text import counted, quoted
from engine.umpiring import Change, Edited, EditError, each_change

_VERB = re.compile(r"(add|remove|move|control|deal|discard|give|take)\b", re.IGNORECASE)
_SIDE = re.compile(r"\b(?:(reb(?:el)?)|gov(?:ernment|t)?)(?:'?s)?\b", re.IGNORECASE)
_MOST_CARDS = 10


def edit(before: State, text: str, shuffles: Dice) -> Edited[State]:
    if before.position.stage != "orders" or before.position.struck:
        raise EditError(
            "A position can be edited only at the start of a side's turn: not during set-up, "
            "nor between the battles and the second movement. Wait, or roll back."
        )
    state = structs.replace(
        before,
        position=before.position.copy(),
        secrets=dict(before.secrets),
        deck=list(before.deck),
        discards=list(before.discards),
    )
    changes = each_change(text, lambda line: _Edit(state, Dealer(state, shuffles), line).make())
    state.position.release_zones()
    return Edited(state, changes)


class _Edit:
    def __init__(self, state: State, dealer: Dealer, line: str) -> None:
        self.state, self.position, self.dealer = state, state.position, dealer
        verb, self.named_side = _VERB.match(line), _SIDE.search(line)
        if not verb:
            raise EditError("Start with add, remove, move, control, deal, discard, give or take.")
        self.verb, rest = verb[1].lower(), line[verb.end() :]
        self.words = words_in(f"the {_SIDE.sub(' ', rest)}")[1]
        for word in self.words:
            if word.sort == "unknown":
                guess = f" Did you mean {word.value}?" if word.value else ""
                raise EditError(f"I don't know {quoted(word.text, 40)}.{guess}")
            if word.is_key("not"):
                raise EditError("Say only what to change.")

    def make(self) -> Change:
        return {
            "add": self._add,
            "remove": self._remove,
            "move": self._move,
            "control": self._control,
            "deal": self._deal,
            "discard": self._discard,
            "give": self._give,
            "take": self._take,
        }[self.verb]()

    def _all(self, sort: str) -> list[Word]:
        return [word for word in self.words if word.sort == sort]

    @property
    def side(self) -> Side:
        if not self.named_side:
            raise EditError("Say whose: government or rebel.")
        return "rebel" if self.named_side[1] else "government"

    def _count(self, most: int) -> int:
        numbers = [int(word.value) for word in self._all("number")] or [1]
        if len(numbers) > 1 or not 1 <= numbers[0] <= most:
            raise EditError(f"Give one number, from 1 to {most}.")
        return numbers[0]

    def _places(self, wanted: int) -> list[Code]:
        places = [word.value for word in self._all("place")]
        if len(places) != wanted:
            raise EditError("Name one place." if wanted == 1 else "Name where from, then where to.")
        return places

    def _force(self) -> tuple[int, Kind, bool]:
        if len(self._all("unit")) != 1:
            raise EditError("Name one kind of unit.")
        return self._count(STACK), self._all("unit")[0].value, any(w.is_key("covert") for w in self.words)

    def _present(self, code: Code) -> list[Unit]:
        count, kind, covert = self._force()
        there = self.position.units_of(self.side, code)
        found = [unit for unit in there if (unit.kind, unit.covert) == (kind, covert)]
        if len(found) < count:
            raise EditError(f"The {self.side} has {stack(there) or 'nothing'} in {name(code)}.")
        return found[:count]

    def _make_way(self, code: Code) -> str:
        """Check that the force may stand there, and say if that takes control."""
        (count, kind, covert), position = self._force(), self.position
        if not may_enter(kind, code):
            raise EditError(f"{UNITS[kind].plural.capitalize()} never enter invasion zones (rule 6.7).")
        if count > position.room(self.side, code):
            raise EditError(f"A space holds {STACK} units of a side (rule 1.5).")
        if covert or position.holder(code) == self.side:
            return ""
        if position.open_units(enemy_of(self.side), code):
            raise EditError(f"The {enemy_of(self.side)} has units in {name(code)}. Remove them first.")
        position.give(code, self.side)
        return f" The {self.side} now holds it."

    def _add(self) -> Change:
        (code,), (count, kind, covert), position = self._places(1), self._force(), self.position
        if kind in (("partisan",) if self.side == "government" else ("blue infantry", "special operations")):
            raise EditError(f"The {self.side} has no {UNITS[kind].plural}.")
        if covert and kind not in IRREGULAR:
            raise EditError("Only partisans and special operations can be covert.")
        if count > (free := position.spare(kind) + position.reserve.get(kind, 0)):
            raise EditError(f"The reserve and the dead pile have only {units(free, kind)}.")
        held = self._make_way(code)
        for _ in range(count):
            if kind != "partisan":
                (position.dead if position.dead.get(kind) else position.reserve)[kind] -= 1
            position.add(self.side, kind, code).covert = covert
        force = units(count, kind, covert)
        return Change(
            f"add {self.side} {force} in {name(code)}",
            f"Added {force} for the {self.side} in {name(code)}.{held}",
        )

    def _remove(self) -> Change:
        (code,), force = self._places(1), units(*self._force())
        for unit in self._present(code):
            self.position.destroy(unit)
        return Change(
            f"remove {self.side} {force} from {name(code)}",
            f"Removed the {self.side}'s {force} from {name(code)}.",
        )

    def _move(self) -> Change:
        start, end = self._places(2)
        if self.words[self.words.index(self._all("place")[1]) - 1].is_key("from"):
            start, end = end, start
        movers, held = self._present(start), self._make_way(end)
        for unit in movers:
            unit.at = end
        way = f"{units(*self._force())} from {name(start)} to {name(end)}"
        return Change(f"move {self.side} {way}", f"Moved the {self.side}'s {way}.{held}")

    def _control(self) -> Change:
        (code,) = self._places(1)
        if SPACES[code].zone:
            raise EditError("A zone is the rebel's only while rebel units are in it (rule 6.7).")
        if self.position.open_units(enemy_of(self.side), code):
            raise EditError(f"The {enemy_of(self.side)} has units in {name(code)}. Remove them first.")
        self.position.give(code, self.side)
        return Change(f"control {name(code)} {self.side}", f"Gave {name(code)} to the {self.side}.")

    def _deal(self) -> Change:
        count = self._count(_MOST_CARDS)
        drawn = sum(self.dealer.draw(self.side) for _ in range(count))
        return Change(f"deal {self.side} {count}", f"Dealt the {self.side} {counted(drawn, 'card')}.")

    def _discard(self) -> Change:
        count = self._count(_MOST_CARDS)
        # Never refused: after a `take`, that would tell whether the card was in this hand.
        lost = sum(self.dealer.lose_one(self.side) for _ in range(count))
        return Change(
            f"discard {self.side} {count}",
            f"Discarded {counted(lost, 'card')} of the {self.side}'s, at random.",
        )

    def _card_from_anywhere(self) -> int:
        """Take the named card from wherever it is, to the discards."""
        named = [int(word.value) for word in self._all("card") + self._all("number")]
        if len(set(named)) != 1 or named[0] not in CARDS:
            raise EditError(f"Name one card, by its title or its number from 1 to {len(CARDS)}.")
        card = named[0]
        for side in SIDES:
            if card in self.state.secrets[side].hand:
                self.dealer.discard(side, card)
        if card in self.state.deck:
            self.state.deck.remove(card)
            self.state.discards.append(card)
        return card

    def _give(self) -> Change:
        card = self._card_from_anywhere()
        if self.side == "rebel" and CARDS[card].airlift:
            raise EditError("The rebel never holds the Airlift.")
        self.state.discards.remove(card)
        self.state.deck.insert(0, card)
        self.dealer.draw(self.side)
        return Change(f"give {self.side} card {card}", f"Gave the {self.side} a chosen card.", secret=True)

    def _take(self) -> Change:
        return Change(
            f"take card {self._card_from_anywhere()}", "Put a chosen card in the discards.", secret=True
        )
