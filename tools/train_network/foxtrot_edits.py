"""A label says only what a Foxtrot draft should become. This finds edits that do that in the message's own words."""

import re
from itertools import combinations, pairwise, permutations, product
from typing import get_args

from msgspec import UNSET, structs

from engine.foxtrot.drafts import written
from engine.foxtrot.parser.edits import MANNER_WORDS
from engine.foxtrot.parser.legs import MANNERS
from engine.foxtrot.parser.places import DIRECTIONS
from engine.foxtrot.state import Formation
from engine.parsing.edits import ADD, AFTER, CHANGE, COPY, DROP, END, EXCHANGE, KEEP, ONLY, REVERSE, Edit
from engine.parsing.tokens import typed_names
from tools.train_network.targets import SAYS_EXCHANGE, with_runs_shortened, words_in

_LETTERS = "ABCDE"
_NAMED = {"flag": ["flag", "enemy cp"], "home": ["own cp"], "post": ["own cp", "enemy cp"]}
_OBJECTIVES = {"1611", "0311", "2911"}  # the hill and the command posts of the corpora's boards
_POSITIONS = {
    "first": r"first|st|start\w*|opening|initial|begin\w*",
    "second": r"second|nd|middle",
    "third": r"third|rd",
    "last": r"last|final\w*|end\w*|finish\w*|destination|target|return|homeward|goal",
    "waypoint": r"waypoints?|stop|stopover|detour|checkpoint|wp",
}
_SAYS_THE_SAME = r"same|like|as|match\w*|cop(?:y|ies)|mirror\w*|conform\w*|adopt\w*|swap|trade|exchange|pace"
_SAYS = {
    END: r"stop\w*|end\w*|only|just|far|further|finish\w*|truncate|terminat\w*|halt\w*|park|after|beyond|past",
    ONLY: r"straight|direct\w*|no|only|just|without",
    DROP: r"skip\w*|drop|remove|cut|delete|omit\w*|lose|bin|scrap|cancel|forget|out|strike|no|not|dont|need|bypass",
    AFTER: r"after\w*|then|from|once|back|between",
    ADD: r"before|first|via|through|thru|way|ahead",
}


def _leg(edit):
    return edit.subject[-1] if edit.subject else ""


def _changes_on_the_way(plan):
    return [
        {part: value for part, value in structs.asdict(leg).items() if getattr(before, part) != value}.items()
        - {("facing", UNSET), ("target", leg.target)}
        for before, leg in pairwise(plan)
    ]


class Search:
    """For a turn's orders or a deployment. Each platoon is taken in turn."""

    def __init__(self, parser, saved, wanted, tokens, is_set_up):
        self.parser, self.saved, self.is_set_up = parser, saved, is_set_up
        self.wanted, self.wanted_letters = parser.effect(wanted), {line[0] for line in wanted}
        self.typed = list(dict.fromkeys(typed_names(tokens)))
        self.text = " ".join(word for token in tokens for word in token.spelling)
        kinds = [
            fact.removeprefix("place ")
            for token in tokens
            for fact in token.facts
            if fact.startswith("place ")
        ]
        self.places = [each for each in self.typed if re.fullmatch(r"\d{4}", each)]
        self.places += dict.fromkeys(name for kind in kinds for name in _NAMED.get(kind, ()))
        self.places += dict.fromkeys(token.name for token in tokens if "place hill" in token.facts)
        facts = {fact for token in tokens for fact in token.facts}
        self.manners = [word for word, (part, value) in MANNER_WORDS.items() if f"{part} {value}" in facts]
        self.ways = [way for way in DIRECTIONS if facts & {f"direction {way}", f"way {way}", f"word {way}"}]

    def edits_and_orders(self, label_orders):
        """The edits, and then the orders for the platoons that need none."""
        before = self.parser.effect(self.saved)
        changed = [letter for letter in _LETTERS if before.get(letter) != self.wanted.get(letter)]
        dropped = [letter for letter in changed if letter not in self.wanted_letters]
        edits, orders = self._drops(dropped), []
        changed = sorted(set(changed) - set(dropped), key=self._place_in_message)
        if exchange := self._exchange(changed):
            manners = [order for letter in changed for order in self._manners(exchange, letter)]
            return edits + exchange, manners
        for letter in changed:
            own = [order for order in label_orders if order[0] == letter]
            best = max(self._working(letter), key=self._aptness, default=None)
            if not self.is_set_up and self.wanted[letter][0].target is None and "hold" in " ".join(own):
                orders += own
            elif not self.is_set_up and self._routes_right([], letter) and not self._can_be_said(own):
                orders += self._manners([], letter)
            elif not self._can_be_said(own) and (copy := self._copy(letter)):
                edits[:0] = copy  # before its source is changed
                orders += self._manners(copy, letter)
            elif best and not (self._can_be_said(own) and self._reads_as_a_new_order(best)):
                takes_another_platoon = best[0].action == ADD and best[0].new[0] in _LETTERS
                edits = best + edits if takes_another_platoon else edits + best
                orders += self._manners(best, letter)
            else:
                orders += own
        return edits, orders

    def _says(self, pattern):
        return bool(re.search(rf"\b(?:{pattern})\b", self.text))

    def _place_in_message(self, letter):
        return self.typed.index(letter) if letter in self.typed else len(self.typed), letter

    def _exchange(self, letters):
        parts = [(), ("last",), *((manner,) for manner in MANNERS)] if self._says(SAYS_EXCHANGE) else []
        for pair, part in product(combinations(letters, 2), parts[:1] if self.is_set_up else parts):
            edits = [Edit(EXCHANGE, (*pair, *part))]
            has_an_effect = all(self._result(edits, letter) != self._result([], letter) for letter in pair)
            is_whole = not part or not any(self._manners(edits, letter) for letter in pair)
            if has_an_effect and is_whole and all(self._routes_right(edits, letter) for letter in pair):
                return edits
        return []

    def _drops(self, letters):
        if set(letters) <= set(self.typed):
            return [Edit(DROP, tuple(sorted(letters, key=self._place_in_message)))] if letters else []
        kept = [letter for letter in dict.fromkeys(line[0] for line in self.saved) if letter not in letters]
        if kept and set(kept) <= set(self.typed):
            return [Edit(KEEP, tuple(kept))]
        return [Edit(DROP, tuple(letters) if kept or not letters[1:] else ("all",))]

    def _result(self, edits, letter):
        drafts = self.parser.edited(self.saved, edits) if edits else [self.saved]
        return self.parser.effect(drafts[0]).get(letter) if len(drafts) == 1 else None

    def _routes_right(self, edits, letter):
        got, wanted = self._result(edits, letter), self.wanted.get(letter)
        if not (got and wanted):
            return False
        if self.is_set_up:
            return got == wanted
        if [leg.target for leg in got] != [leg.target for leg in wanted]:
            return False
        # A new order can mend the first leg's manners, but not take away its facing.
        return _changes_on_the_way(got) == _changes_on_the_way(wanted) and (
            wanted[0].facing or not got[0].facing
        )

    def _manners(self, edits, letter):
        got = self._result(edits, letter)
        if self.is_set_up or not got:
            return []
        have, want = structs.asdict(got[0]), structs.asdict(self.wanted[letter][0])
        parts = {part: value for part, value in want.items() if have[part] != value}
        return [f"{letter} {written(parts).replace(' engagement', '')}"] if parts else []

    def _copy(self, letter):
        """Of another platoon's route or hexes, if the message does not spell them out."""
        for source in dict.fromkeys(line[0] for line in self.saved if line[0] != letter):
            copies = [[Edit(COPY, (source,), new)] for new in ((letter,), (letter, "all"))]
            if copies := [each for each in copies if self._routes_right(each, letter)]:
                return min(copies, key=lambda each: len(self._manners(each, letter)))
        return []

    def _working(self, letter):
        """One edit that gives the platoon its route, or else two."""
        before = self._result([], letter)
        edits = [edit for edit in self._edits(letter) if self._result([edit], letter) not in (None, before)]
        if single := [[edit] for edit in edits if self._routes_right([edit], letter)]:
            return [self._with_no_unsaid_letter(each, letter) for each in single]
        of_a_hex = [each for each in edits if each.action in (CHANGE, DROP) and _leg(each).isdecimal()]
        return [
            [first, second]
            for first, second in combinations(of_a_hex[:30], 2)
            if not set(first.words) & set(second.words) & set(self.places)
            if self._routes_right([first, second], letter)
        ]

    def _with_no_unsaid_letter(self, edits, letter):
        """If a typed place picks the platoon out."""
        (edit,) = edits
        shorter = [Edit(edit.action, edit.subject[1:], edit.new)]
        is_enough = (
            letter not in self.typed and _leg(edit) in self.places and self._routes_right(shorter, letter)
        )
        return shorter if is_enough else edits

    def _edits(self, letter):
        who = (letter,)
        legs = [(), *((place,) for place in self.places)]
        legs += [] if self.is_set_up else [(position,) for position in _POSITIONS]
        counts = [each for each in self.typed if each.isdecimal() and len(each) < 3] or ["1"]
        places = [(place,) for place in self.places]
        routes = [(first, "then", second) for first, second in permutations(self.places[:4], 2)]
        manners = [(*self.manners[start : start + size],) for size in (1, 2, 3) for start in range(3)]
        manners = [*dict.fromkeys(filter(None, manners)), *(("facing", way) for way in self.ways)]
        yield from (Edit(REVERSE, who), Edit(DROP, (letter, "facing")))
        if self.is_set_up and letter in self.wanted:
            had = self.parser.effect(self.saved).get(letter, ([],))[0]
            more = [place for place in self.places if place.isdecimal() and int(place) not in had]
            yield Edit(ADD, who, tuple(place for place in more if int(place) in self.wanted[letter][0]))
            fewer = [place for place in self.places if place.isdecimal() and int(place) in had]
            yield Edit(
                DROP, (letter, *(place for place in fewer if int(place) not in self.wanted[letter][0]))
            )
            yield from (Edit(ADD, who, (line[0],)) for line in self.saved if line[0] != letter)
            yield from (Edit(CHANGE, who, (formation,)) for formation in get_args(Formation))
        shifts = list(product(self.ways, counts))
        if self.is_set_up:
            yield from (Edit(DROP, who, end) for end in product(("north", "south"), counts))
            yield from (Edit(CHANGE, who, (count,)) for count in counts if self._says("col|columns?"))
        for leg in legs:
            subject, others = who + leg, [place for place in places if place != leg]
            others += [] if self.is_set_up else [route for route in routes if not set(route) & set(leg)]
            yield from (Edit(action, subject) for action in (DROP, ONLY, END) if leg)
            yield from (Edit(CHANGE, subject, new) for new in others + shifts)
            if not self.is_set_up:
                yield from (Edit(action, subject, new) for action in (ADD, AFTER) for new in others)
                yield from (Edit(CHANGE, subject, new) for new in manners if leg)

    def _aptness(self, edits):
        """Highest for edits that name a leg as the message does, with an action that it has a word for."""
        score = 0
        for edit in edits:
            leg = _leg(edit)
            score += self._says(_SAYS.get(edit.action, ".")) - 0.1 * len(edit.words)
            if leg in self.places:
                score += 3
            elif leg in _POSITIONS and self._says(_POSITIONS[leg]):
                score += 2
            elif leg in _POSITIONS:
                score -= 0.8 if leg == "last" else 1
        return score

    def _can_be_said(self, orders):
        """Whether the message has every name that these orders need."""
        hexes = set(re.findall(r"\d{4}", with_runs_shortened(" ".join(orders), self.typed)))
        has_a_name = any(not place.isdecimal() for place in self.places)
        objectives = _OBJECTIVES if has_a_name else set()
        names = set(re.findall(r"hill|flag|\w+ cp", " ".join(orders)))
        facings = set(re.findall(r"facing (\w+)", " ".join(orders))) & set(DIRECTIONS)
        return hexes <= {*self.typed, *objectives} and names <= set(self.places) and facings <= set(self.ways)

    def _reads_as_a_new_order(self, edits):
        """Unless it turns the old plan round, or names a leg of it to change, drop or end at."""
        about_a_leg = (CHANGE, DROP, END) if self._says(_SAYS[END]) else (CHANGE, DROP)
        return not any(
            edit.action == REVERSE or (edit.action in about_a_leg and _leg(edit) in self.places)
            for edit in edits
        )


def with_manners_copied(plans, orders, tokens):
    """`A in the same formation as C` does not name the formation. `plans` are the platoons' before the message."""
    typed = [name for name in typed_names(tokens) if name in plans]
    facts = {fact for token in tokens for fact in token.facts}
    says_the_same = any(re.fullmatch(_SAYS_THE_SAME, word) for token in tokens for word in token.spelling)
    edits, left = [], []
    for order in orders:
        letter, words = order[0], words_in(order[1:].removeprefix(":"))
        manners = {word: MANNER_WORDS[word] for word in words if word in MANNER_WORDS}
        unsaid = {word: manner for word, manner in manners.items() if " ".join(manner) not in facts}
        sources = [
            other
            for other in typed
            if other != letter and set(unsaid.values()) <= structs.asdict(plans[other][0]).items()
        ]
        if not (says_the_same and unsaid and sources):
            left.append(order)
            continue
        edits.append(Edit(COPY, (sources[0],), (letter, *(part for part, _ in unsaid.values()))))
        if rest := [word for word in words if word not in unsaid]:
            left.append(" ".join([letter, *rest]))
    return edits, left
