"""What the words of one order ask for, before the board is consulted."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from engine.foxtrot.board import Side
from engine.foxtrot.parser.legs import HOLD, MANNERS, PLACES, Leg, joined
from engine.foxtrot.parser.phrases import with_places
from engine.foxtrot.parser.places import Place
from engine.foxtrot.parser.words import Refusal, number_in
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind
from engine.text import quoted

_HOME = Place("named", "own cp")
_OTHER_SPEED = {"tactical": "strategic", "strategic": "tactical"}
_ONLY_IN_ANSWER = {"engage_at_will": "return_fire", "halt_and_engage": "halt_and_return_fire"}


@dataclass
class Wish:
    legs: list[Leg] = field(default_factory=lambda: [Leg()])
    doubts: list[str] = field(default_factory=list)  # each says what was left out of the legs
    copies: str = ""  # the platoon whose order it takes, or LAST
    tanks: int = 0  # how many the player thinks are being ordered

    @property
    def is_empty(self) -> bool:
        return not (self.copies or any(leg.targets or leg.manners for leg in self.legs))


LAST = "last"


def wish_in(all_words: Sequence[Word], side: Side) -> Wish:
    """Raises Refusal."""
    reader = _Reader(with_places(all_words, side))
    wish = reader.read()
    if wish.is_empty and any(word.text in ("too", "also", "as well") for word in all_words):
        wish.copies = LAST
    leads_somewhere = any(_leads_somewhere(*pair) for pair in pairwise(all_words))
    if (
        leads_somewhere
        and not any(leg.targets or "facing" in leg.manners for leg in wish.legs)
        and not wish.is_empty
    ):
        wish.doubts.append("I can't tell where it goes.")
    if wish.legs[-1].targets and any(
        (first.text, second.kind) == ("also", "way") for first, second in pairwise(all_words)
    ):
        wish.doubts.append("It can't go two ways at once.")
    return wish


def _leads_somewhere(first: Word, second: Word) -> bool:
    """As `to the`, `on there` and `attack it` do."""
    if second.text in ("there", "it", "them", "him"):
        return first.kind in ("at", "attack") or first.text in ("go", "goes", "over", "after", "straight")
    return (first.text, second.text) == ("to", "the")


def _is_raid(leg: Leg) -> bool:
    return bool(leg.targets) and all(place.value in ("flag", "enemy cp") for place in leg.targets)


class _Reader:
    def __init__(self, words: list[Word]) -> None:
        self.all_words, self.words, self.wish = words, list(words), Wish()
        self.waypoints: list[Leg] = []
        self.provoked = bool(of_kind(words, "provoked"))
        self.correcting: set[str] = set()  # the parts whose next value replaces the earlier ones

    @property
    def leg(self) -> Leg:
        return self.wish.legs[-1]

    def read(self) -> Wish:
        while self.words:
            self._take(self.words.pop(0))
        if self.correcting == {"target", "facing", *MANNERS} and not self.wish.is_empty:
            self.wish.doubts.append("You seem to take that back.")
        for leg in self.wish.legs:
            if leg.holds and leg.targets == [Place("named", "centre")]:  # of the board, or of the company
                leg.places.append(leg.places[0].meaning("hint", HOLD))
            if leg.combats and not leg.manners.get("combat"):
                leg.manners |= {"combat": list(leg.combats), "unsure": []}
        self.wish.legs = joined(self.wish.legs, self.waypoints, self.wish.doubts)
        return self.wish

    def _next_of(self, *kinds: str) -> Word | None:
        """Take the next word if it is of one of these kinds, passing over prepositions."""
        ahead = next((index for index, word in enumerate(self.words) if word.kind != "at"), 0)
        if self.words and self.words[ahead].kind in kinds:
            word, self.words = self.words[ahead], self.words[ahead + 1 :]
            return word
        return None

    def _take(self, word: Word) -> None:
        match word.kind:
            case "target" | "measured" | "hint" | "bearing":
                self._add_place(word)
            case "speed" | "formation" | "combat":
                answers_fire = self.provoked and "will" not in word.text
                self._add_manner(
                    word.kind, _ONLY_IN_ANSWER.get(word.value, word.value) if answers_fire else word.value
                )
                if (
                    word.text == "col"
                    and (after := self.words[:1])
                    and " " in after[0].text
                    and after[0].kind == "target"
                ):
                    self.wish.doubts.append("Is `col` the formation, or the hex's column?")
                    self.leg.manners["formation"].append(None)
            case "either_way":
                self.leg.combats = word.value or ("return_fire", "evade")
            case "unchecked":
                self.leg.combats = ("engage_at_will", "return_fire", "evade")
            case "hold":
                if word.text == "stop" and any(
                    each.text.endswith("ing") for each in of_kind(self.words[:1], "combat")
                ):
                    raise Refusal("Say which combat parameter it should have instead.")
                if not self.leg.places and [each.kind for each in self.words[:4]] == [
                    "and",
                    "go",
                    "at",
                    "target",
                ]:
                    self.leg.places.append(
                        word.meaning("target", HOLD)
                    )  # "hold and go to 1810" is asked about
                self.leg.holds = True
                if "target" in self.correcting:
                    self.correcting.discard("target")
                    self.leg.places = []
            case "stay":
                if of_kind(self.words, "target", "measured"):
                    raise Refusal(
                        "I can't follow an order that says where not to go. To stay put, use `hold`."
                    )
                self._add_place(word.meaning("target", HOLD))
            case "facing" if word.text == "direction" and not self.leg.targets:
                pass  # "in direction east" is where it goes
            case "facing":
                self._add_facing()
            case "via":
                self._add_waypoints()
            case "from":
                self._take_start(word)
            case "back":
                self._turn_back(word)
            case "then":
                following = self.words[0].kind if self.words and word.text == "after" else ""
                ends_clause = not self.words or self.words[0].kind == "comma"
                if (
                    word.text == "next turn"
                    and ends_clause
                    and self.leg.targets
                    and not of_kind(self.words, *PLACES)
                ):
                    self.wish.legs.insert(-1, Leg(holds=True))  # "1208 next turn, hold for now"
                elif following == "target" and self.leg.targets:  # "1509 after 1305"
                    self._add_waypoints()
                elif following == "target" and self._is_the_only_target():
                    pass  # "C after the flag"
                elif word.text.endswith(" to") and not self.leg.targets:
                    pass  # "push on to 1305"
                elif following != "hint":  # "go after red B"
                    self.wish.legs.append(Leg())
            case "correction" | "retraction":
                self.correcting = {"target", "facing", *MANNERS}
                mends_a_manner = self.words and all(each.kind in (*MANNERS, "comma") for each in self.words)
                if word.kind == "retraction" and not mends_a_manner:
                    self.wish.legs = [Leg()]
            case "not":
                self._negate(word)
            case "same":
                friend = self._next_of("hint")
                self.wish.copies = str(friend.value.value) if friend else self.wish.copies or LAST
            case "number" if "target" in self.correcting and (
                measured := of_kind(self.leg.places, "measured")
            ):
                (direction, _), *others = measured[0].value.offsets  # "east 4, no, 3"
                self._add_place(
                    word.meaning("measured", Place("here", "", ((direction, word.value), *others)))
                )
            case _:
                self._note(word)

    def _take_start(self, word: Word) -> None:
        """What follows `from` is passed over, unless it is the only place: `C covers the south from 1413`."""
        if len(of_kind(self.words, *MANNERS)) > 1 and of_kind(self.words[1:2], "at"):
            self._next_of(*MANNERS)  # "from line to column"
        if of_kind(self.words[:1], "at") or not (start := self._next_of(*PLACES)):
            return
        if self.leg.holds and word.text == "out of":
            raise Refusal("Platoons find their own way. To steer one, give a hex with `via`.")
        is_listed = [each.kind for each in self.words[:2]] == ["and", "target"]
        has_a_goal = self.leg.holds or of_kind([*self.leg.places, *self.words], "target", "measured", "hold")
        verbs = of_kind(self.all_words, "back", *(["go"] if start.value.kind == "named" else []))
        leaves = verbs or word.text.startswith("off")
        if leaves and not (has_a_goal or is_listed):
            self.wish.doubts.append("It says what to leave, but not where to go.")
        elif is_listed or not has_a_goal:
            self._add_place(start)
        elif start.value.offsets and self.leg.targets:  # "screen our post from 3 hexes west of it"
            self.wish.doubts.append("It has two targets.")
            self._add_place(start)

    def _is_the_only_target(self) -> bool:
        return len(of_kind(self.all_words, *PLACES)) == 1 and self.words[0].value.kind == "named"

    def _turn_back(self, word: Word) -> None:
        """`get the flag and bring it back`."""
        follows_a_raid = len(self.wish.legs) > 1 and not self.leg.targets and _is_raid(self.wish.legs[-2])
        if (_is_raid(self.leg) or follows_a_raid) and not of_kind(self.words, *PLACES):
            self._add_place(word.meaning("target", _HOME))

    def _add_place(self, word: Word) -> None:
        if word.kind == "bearing" and "facing" in self.correcting and "facing" in self.leg.manners:
            self._add_manner("facing", word.value.offsets[0][0])  # "facing east, no wait, west"
            return
        if word.kind == "bearing" and word.text in ("up", "down", "left", "right", "back", "above", "below"):
            if word.text == "back":
                self._turn_back(word)
            return  # with no distance these are only manners of speech
        if word.kind == "measured" and "up" in word.text.split() and self._moves_up():
            (_, hexes), *_ = word.value.offsets
            self.wish.doubts.append("`up` could be north, or toward the enemy.")
            self.leg.places.append(word.meaning("measured", Place("here", "", (("forward", hexes),))))
        if "target" in self.correcting:
            self.correcting.discard("target")
            self.leg.places, self.leg.holds = [], False
        elif word.kind == "target" and of_kind(self.leg.places, "target") and self._is_a_route():
            self.wish.legs.append(Leg())
        elif word.value == _HOME and _is_raid(self.leg):
            self.wish.legs.append(Leg())  # "get the flag and bring it home"
        self.leg.places.append(word)

    def _is_a_route(self) -> bool:
        """As `1416 -> 0813 -> hill` is, and `route: 1416, 0813`."""
        places = of_kind(self.all_words, "target")
        after_arrows = [second for first, second in pairwise(self.all_words) if first.text == "to"]
        if len(places) > 2 and all(place in after_arrows for place in places[1:]):
            return True
        dashes = [word for word in self.all_words if word.text == "-"]
        if len(dashes) >= len(places) and of_kind(self.all_words[:1], "comma"):  # "A - 1405 - 0706"
            return True
        return any(word.text in ("route", "road", "path") for word in self.all_words)

    def _moves_up(self) -> bool:
        return any(
            (first.kind, second.text[:2]) == ("go", "up") for first, second in pairwise(self.all_words)
        )

    def _add_manner(self, part: str, value: Any) -> None:
        if part in self.correcting:
            self.correcting.discard(part)
            self.leg.manners[part] = []
        if value not in (values := self.leg.manners.setdefault(part, [])):
            values.append(value)

    def _add_facing(self) -> None:
        if toward := self._next_of("direction", "way", *PLACES):
            value = toward.value
            self._add_manner("facing", value.offsets[0][0] if toward.kind == "bearing" else value)
        elif any(word.kind in ("same", "unchanged") or word.text == "stays" for word in self.words):
            self.wish.doubts.append("Say which way it should face, as in `facing east`.")
        else:
            self._add_manner("facing", Place("named", "enemy"))

    def _add_waypoints(self) -> None:
        if not (waypoint := self._next_of("target", "hint")):
            self.wish.doubts.append("To choose a route, give a hex on it with `via`.")
        # In "via 1005 to 1408" the second place is the target, and in "1408 via 1005 and 1206" it is not.
        while waypoint:
            if len(self.wish.legs) > 1 and self.wish.legs[0].targets:
                self.wish.legs.insert(-1, Leg([waypoint]))
            else:
                self.waypoints.append(Leg([waypoint]))
            listed = [word.kind for word in self.words[:2]] in (
                ["and", "target"],
                ["comma", "target"],
                ["then", "target"],
            )
            more = listed and bool(self.leg.targets or of_kind(self.words[2:], "target"))
            if more and self.leg.targets and self.words[0].kind == "then":  # which may start the next leg
                more = self.words[1].value.kind == "hex" and not of_kind(self.words, "via")
            if more:
                del self.words[0]
            waypoint = (
                self._next_of("target")
                if more or (self.leg.targets and of_kind(self.words[:1], "target"))
                else None
            )

    def _negate(self, word: Word) -> None:
        if word.text == "no" and (not self.words or self.words[0].kind == "comma" or self._replaces_a_part()):
            self.correcting = {"target", "facing", *MANNERS}
        elif denied := self._next_of(*MANNERS, *PLACES):
            part = denied.kind if denied.kind in MANNERS else "target"
            given = self.leg.manners.get(part) if part in MANNERS else self.leg.targets
            if part in MANNERS and given and denied.value in given and given[1:]:  # "tac, strat not tac"
                given.remove(denied.value)
            elif part == "speed" and not given:
                self._add_manner(part, _OTHER_SPEED[denied.value])
            elif word.text.startswith("avoid") and denied.kind != "hint":
                self.wish.doubts.append("Platoons find their own way. To steer one, give a hex with `via`.")
            elif not given and not of_kind(self.words, *(PLACES if part == "target" else [part])):
                raise Refusal(
                    f"I can't follow an order with {quoted(word.text)} in it. Say what the platoon should do."
                )
        elif stopping := self._next_of("hold"):
            keeps_moving = self.leg.manners.get("combat") in (["engage_at_will"], ["return_fire"], ["evade"])
            if not (keeps_moving and stopping.text.startswith("stop")):
                self.wish.doubts.append(f"I can't follow {quoted(f'{word.text} {stopping.text}')}.")
        elif (
            of_kind(self.words[:2], "go", "attack", "back", "defend", "split", "via", "facing")
            or self.wish.is_empty
        ):
            raise Refusal(
                f"I can't follow an order with {quoted(word.text)} in it. Say what the platoon should do."
            )

    def _replaces_a_part(self) -> bool:
        """As in `1208 no 1209`."""
        following = self.words[0].kind
        return bool(self.leg.targets if following in PLACES else self.leg.manners.get(following))

    def _note(self, word: Word) -> None:
        """Words that add no part, of which some leave a doubt."""
        doubts = self.wish.doubts
        match word.kind:
            case "if":
                doubts.append("An order can't depend on what happens: it runs as given for the whole turn.")
                if not self.wish.is_empty:
                    self.words = []
                while self.words and self.words[0].kind not in ("comma", "then"):
                    del self.words[0]
            case "or":
                if not of_kind(self.words[:2], *PLACES, *MANNERS):
                    doubts.append("An order can't leave a choice open.")
            case "unknown":
                doubts.append(f"I don't know {quoted(word.text, 30)}.")
            case "provoked" if not self.leg.manners.get("combat") and not of_kind(self.words, "combat"):
                doubts.append("An order can't depend on what happens: it runs as given for the whole turn.")
            case "statement":
                doubts.append("I can't tell whether that is an order.")
            case "unclear":
                doubts.append(
                    f"I can't tell what {word.value} has to do with it. For the enemy's, say `enemy {word.value}`."
                )
            case "number":
                doubts.append(f"{quoted(word.text, 20)} is not a hex. Give column then row, like `0804`.")
            case "count":
                self.wish.tanks = number_in(word)
            case "ready_made":
                doubts.append(f"{quoted(word.text)} is a deployment, and set-up is over.")
            case "beyond" if of_kind(self.words[:1], *PLACES):
                doubts.append("To go past it, say where, like `2 east of the hill`.")
            case "foreign":
                doubts.append(f"The game has no {word.text}.")
            case "odd_shape":
                doubts.append("The formations are line, column and box.")
            case "swap":
                raise Refusal("I can't tell which orders to swap. Give each platoon its order again.")
            case "split":
                raise Refusal(
                    "Platoons can't be split or merged (rule 2.3). An order goes to a whole platoon."
                )
            case "route" if of_kind([*self.words, *self.leg.places], "bearing"):
                if not (of_kind(self.words, "via") or of_kind(self.words, "target")[2:]):
                    doubts.append("To choose a route, give a hex on it with `via`.")
            case "near":
                doubts.append("To stop short of it, say where, like `2 west of the hill`.")
