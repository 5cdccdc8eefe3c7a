"""What the network should write for a message: its label, cut down to what the message itself says.

A label spells out all that an umpire would work out from the board, such as which units stand in Phoenix. The network
sees no board, so it is taught `attack San Diego from Phoenix`, and the parser works out the rest.
"""

import re
from itertools import groupby, product

from engine.parsing.guesses import NO_OPINION, NOTHING
from engine.parsing.tokens import typed_names
from tools.train_network import stacks
from tools.train_network.names import FORCE, ON_THE_BOARD, SPACE, UNIT

_SPACE = SPACE.pattern
_PHRASES = (
    "enemy cp|own cp|engage at will|halt and engage|halt and return fire|return fire|maximum firepower"
    "|blue infantry|special operations|go covert|(?:air|ground|foot|mechanized|green) units"
)
_OBJECTIVES = ("hill", "enemy cp", "own cp")  # which it can write though they were not typed
SAYS_EXCHANGE = (
    r"swap\w*|switch\w*|trade\w*|(?:ex|inter)change\w*|round|around|flip|transpos\w+|other|backwards"
    "|mixed|places"
)
_ONE_UNIT = {"guy", "dude", "man", "soldier", "bloke", "chap", "fellow", "lad", "fighter", "person", "unit"}


def words_in(orders, names=()):
    longest_first = "".join(f"{re.escape(name)}|" for name in sorted(names, key=len, reverse=True))
    return re.findall(rf"(?:{longest_first}{_SPACE}|{_PHRASES}|\w+)\b|[,:;]", orders)


def with_runs_shortened(orders, typed):
    """`0606 through 0609`, if only the ends of a run of hexes were typed."""

    def shortened(found):
        first, *middle, last = found[0].split()
        return found[0] if set(middle) <= set(typed) else f"{first} through {last}"

    return re.sub(r"(\d\d)\d\d(?: \1\d\d){2,}", shortened, orders)


class Target:
    def __init__(self, label, tokens, effect):
        """`effect` gives what some orders would do, or None if any is refused."""
        self.tokens, self.effect = tokens, effect
        self.names = dict.fromkeys(typed_names(tokens))
        self.in_sight = {token.name for token in tokens}  # in the message or in the saved orders
        self.orders = [each for each in re.split(r"; |\n", label) if each and not each.startswith("ready")]
        self.wanted = effect("; ".join(self.orders))

    def cut_down(self):
        self._join_forces()
        self._speak_of_stacks()
        self._drop_unsaid()
        self._use_typed_names()
        self._group_platoons()
        return self.orders

    def words_of(self, orders):
        if orders == []:
            return [NOTHING]
        if orders is None or self.wanted is None:
            return [NO_OPINION]
        text = "; ".join(orders)
        words = words_in(text, self.names)
        needed = [*re.findall(r"play (\d+)", text), *filter(ON_THE_BOARD.fullmatch, words)]
        return words if self.in_sight.issuperset(needed) else [NO_OPINION]

    def shortened(self, order):
        """Ways to leave out what was not typed, shortest first."""
        return list(
            dict.fromkeys(self._without(order, *dropped) for dropped in product((True, False), repeat=3))
        )

    def _adopt(self, orders):
        """Take these orders instead, if they do the same."""
        is_same = bool(orders) and (orders == self.orders or self.effect("; ".join(orders)) == self.wanted)
        if is_same:
            self.orders = orders
        return is_same

    def _adopt_one(self, index, wordings):
        return any(self._adopt([*self.orders[:index], each, *self.orders[index + 1 :]]) for each in wordings)

    def _join_forces(self):
        """Two moves to one place are one order."""
        joined = []
        for ending, group in groupby(self.orders, lambda order: re.findall(r"^move .*( to .*)", order)):
            orders = list(group)
            forces = [order.removeprefix("move ").removesuffix("".join(ending)) for order in orders]
            joined += [f"move {', '.join(forces)}{ending[0]}"] if ending else orders
        self._adopt(joined)

    def _speak_of_stacks(self):
        """A word that only hints at a class is taken for one where the order would otherwise need an untyped unit."""
        words = [token for token in self.tokens[1:] if token.is_typed]
        for index, order in enumerate(self.orders):
            plain = [
                *stacks.with_an_exception(order, words),
                *stacks.with_a_class(order, words, is_plain=True),
            ]
            if self._adopt_one(index, plain):
                continue
            hinted = stacks.with_a_class(order, words, is_plain=False)
            bare = [*self.orders[:index], self._without(order, False, True, False), *self.orders[index + 1 :]]
            if hinted and self.effect("; ".join(bare)) != self.wanted:
                self._adopt_one(index, hinted)

    def _drop_unsaid(self):
        for index, order in enumerate(self.orders):
            shorter = self.shortened(order)
            card, _, details = order.partition(":")
            if card.startswith("play") and not set(re.findall(_SPACE, details)) & set(self.names):
                shorter.insert(0, re.match(r"play \w+", card)[0])
            size = re.search(r": (\d+) at", order)
            if size and size[1] not in self.names and any("rest" in token.facts for token in self.tokens):
                shorter.insert(0, order.replace(size[0], ": rest at"))
            if placed := re.fullmatch(r"([A-E]:) (\d+) (at \d{4}) (in \w+)", order):  # or only changed
                letter, *parts = placed.groups()
                said = [part for part in parts if self._was_typed(part.split()[-1])]
                shorter.insert(0, " ".join([letter, *said]))
            if (ends_only := with_runs_shortened(order, self.names)) != order:
                shorter.insert(0, ends_only)
            if len(card) == 1 and card not in self.names:  # a platoon that is set up without a letter
                shorter.insert(0, details.strip())
            self._adopt_one(index, shorter)
        cards = [order for order in self.orders if re.fullmatch(r"play \d+", order)]
        if any(order.split()[1] not in self.names for order in cards):
            others = [order for order in self.orders if order not in cards]
            wordings = ["play all", *(f"play all except {name}" for name in self.names if name.isdecimal())]
            any(self._adopt([wording, *others]) for wording in wordings)

    def _is_singular(self, units, space):
        """As in `a Phoenix infantry`, or `the Phoenix guy`."""

        def near(index, before, after):
            return {"".join(each.spelling) for each in self.tokens[max(index - before, 0) : index + after]}

        return any(
            (token.name in units and near(index, 2, 0) & {"a", "an"})
            or (token.name == space and near(index, 3, 3) & _ONE_UNIT)
            for index, token in enumerate(self.tokens)
        )

    def _was_typed(self, word):
        return word in self.names or any(f"formation {word}" in token.facts for token in self.tokens)

    def _without(self, order, spaces, units, counts):
        """The order without those spaces, units or counts that were not typed."""

        def force(found):
            unit = found["unit"]
            forms = [form for form in (unit, f"{unit}s", unit.removesuffix("s")) if form in self.names]
            both = found["count"] == "2" and any("both" in token.spelling for token in self.tokens)
            is_singular = found["count"] == "1" and self._is_singular(forms, found["space"])
            is_said = found["count"] in self.names or both or is_singular
            count = found["count"] if is_said or not counts else ""
            where = found["where"] if found["space"] in self.names or not spaces else ""
            return f"{count} {next(iter(forms), '' if units else unit)}{where or ''}"

        text = " ".join(FORCE.sub(force, order).split())
        text = re.sub(rf" (from|in) ({_SPACE})(?=,[^,]* \1 \2)", "", text)  # said once for all its units
        text = re.sub(r"(?<=with|move)(?: ?,)+|,(?= ?,|$| to | from )|(?<=:) ,", "", text)
        return " ".join(re.sub(r" with(?= from | in | ?$)", "", text).split())

    def _use_typed_names(self):
        """`the middle` for 1611, or `Texas` for Dallas."""
        others = [name for name in self.names if not (ON_THE_BOARD.fullmatch(name) or name.isdecimal())]
        others = [name for name in others if not UNIT.fullmatch(name)]
        replaceable = rf"\b(?:{ON_THE_BOARD.pattern}|enemy cp|own cp|hill|east|west|north|south)\b"
        for index in range(len(self.orders)):
            for old in re.findall(replaceable, self.orders[index]):
                if old not in self.names:
                    order = self.orders[index]
                    names = [*others, *(_OBJECTIVES if old.isdecimal() else ())]
                    self._adopt_one(index, [re.sub(rf"\b{old}\b", name, order, count=1) for name in names])

    def _group_platoons(self):
        """Platoons whose letters were not typed are `all` or `the rest`."""
        unnamed = [order for order in self.orders if re.match("[A-E] ", order) and order[0] not in self.names]
        if not unnamed:
            return
        named, order = [each for each in self.orders if each not in unnamed], unnamed[0][2:]
        left_out = [name for name in self.names if name in tuple("ABCDE")]
        wordings = [f"rest {order}"] if named else [f"all {order}"]
        wordings += [f"all except {letter} {order}" for letter in left_out]
        any(self._adopt([*named, wording]) for wording in wordings)
