"""A label says only what a Fortress draft should become. This finds edits that do that in the message's own words.

Often several would do: to leave one of two units behind is to send only one. Words of the message decide among them.
"""

import re
from collections import Counter
from itertools import chain, combinations, pairwise, product

from engine.fortress.components import UNITS, classes_of
from engine.fortress.drafts import replaces
from engine.fortress.orders import Attack, Play
from engine.fortress.parser.edits import after_edit
from engine.fortress.parser.pieces import follows_an_attack, grouped, order_of, pieces_in
from engine.fortress.wording import canonical, name
from engine.parsing.edits import ADD, CHANGE, DROP, EXCHANGE, KEEP, ONLY, Edit
from engine.parsing.tokens import typed_names
from tools.train_network.stacks import HINTS
from tools.train_network.targets import SAYS_EXCHANGE

_MOST_EDITS = 5
_SAYS_ONLY = r"only|just|alone|enough|enuf|plenty|solo"
_SAYS_KEEP = r"keep\w*|only|just|except|but|apart|other\w*|rest|else"
_SAYS_FEWER = r"leave|keep\w*|stay\w*|less|fewer|drop|remove|out|back|behind|minus|off|home|without|hold"
_SAYS_MORE = r"add\w*|more|another|extra|also|too|join\w*|well|second|other|plus|help\w*|throw"
_SAYS_ALL = (
    r"all|both|every\w*|any\w*|no|none|whole|attacks|moves|cards|reinforcements"
    r"|lot|clear|wipe|over|again|pass|nobody"
)
# A subject may use one of these only if the message has a word for it.
_MARKS = {
    "attack": r"attac\w+|atk|push|raid|fight\w*|battles?|assault\w*|combat|offensives?|hit\w*",
    "move": r"mov\w+|march\w*|walk\w*|advanc\w+",
    "reinforce": r"reinf\w*|new|land\w*|arriv\w+|deploy\w*|fresh|recruit\w*|spawn\w*|place\w*",
    "play": r"cards?|play\w*",
    "go covert": r"covert|hid\w+|underground|open|ground|dark",
    "strike": r"strike|gamble|terror\w*|roll",
}


def _deed(piece):
    """What a piece does, whichever line it is on."""
    card = piece.order.card if isinstance(piece.order, Play) else 0
    undertaking = piece.goal or (type(piece.order) if piece.kind else piece.order)
    return undertaking, follows_an_attack(piece.order), card, piece.part, piece.kind, piece.at


def _at_full_firepower(pieces):
    return {piece.goal for piece in pieces if isinstance(piece.order, Attack) and piece.order.firepower}


def _name(place):
    return place and name(place)


def _lines_in(words):
    return [word.removeprefix("line ") for word in words if word.startswith("line ")]


def _subsets(words):
    return chain.from_iterable(combinations(words, size) for size in range(len(words) + 1))


class Search:
    def __init__(self, view, saved, wanted, tokens, may_infer_units):
        """`may_infer_units` lets an edit name units that the message only hints at, as `just the air` does."""
        self.may_infer_units = may_infer_units
        self.view, self.wanted = view, pieces_in(wanted)
        new = [piece.order for piece in pieces_in([line for line in wanted if line not in saved])]
        self.pieces = [
            each for each in pieces_in(saved) if not any(replaces(order, each.order) for order in new)
        ]
        self.typed = typed_names(tokens)
        self.text = " ".join(word for token in tokens for word in token.spelling)
        self.numbers = [each for each in dict.fromkeys(self.typed) if each.isdecimal()]
        self.counts = [each for each in self.typed if each.isdecimal()]
        if self._says("both"):
            self.counts.append("2")
        self.in_sight = {token.name for token in tokens}

    def edits_and_orders(self, label_lines):
        """The edits, and then the orders that are wholly new. `label_lines` has the label's words for a line."""
        edits = []
        while len(edits) < _MOST_EDITS and (helpful := list(self._helpful())):
            _, edit, self.pieces = max(helpful, key=lambda each: each[0])
            edits.append(edit)
        orders = []
        units = [piece for piece in self._missing() if piece.part != "using"]
        for line in grouped(units, lambda piece: piece.line):
            number = line[0].line
            is_whole = len(line) == sum(
                piece.line == number and piece.part != "using" for piece in self.wanted
            )
            as_labelled = label_lines.get(number) if is_whole else None
            orders.append(as_labelled or canonical(order_of(self.view, line)))
        return sorted(edits, key=self._place_in_message), orders + self._changes_of_firepower()

    def _changes_of_firepower(self):
        had, has = _at_full_firepower(self.pieces), _at_full_firepower(self.wanted)
        given_anew = {piece.goal for piece in self._missing()}
        is_taken_off = (had - has) & {piece.goal for piece in self.wanted}
        orders = ["cancel maximum firepower"] if is_taken_off else []
        wanted = has if is_taken_off else has - had
        return orders + [f"maximum firepower at {name(goal)}" for goal in sorted(wanted - given_anew)]

    def _says(self, pattern):
        return bool(re.search(rf"\b(?:{pattern})\b", self.text))

    def _place_in_message(self, edit):
        """Lines that it does not name come first, in their own order."""
        first = min((self.typed.index(word) for word in edit.words if word in self.typed), default=-1)
        return first, _lines_in(edit.subject)

    def _missing(self):
        have, missing = Counter(map(_deed, self.pieces)), []
        for piece in self.wanted:
            have[_deed(piece)] -= 1
            missing += [piece] if have[_deed(piece)] < 0 else []
        return missing

    def _distance(self, pieces):
        have, wanted = Counter(map(_deed, pieces)), Counter(map(_deed, self.wanted))
        return (have - wanted).total() + (wanted - have).total()

    def _right(self, pieces):
        return Counter(map(_deed, pieces)) & Counter(map(_deed, self.wanted))

    def _helpful(self):
        """Each edit with one meaning that brings the draft nearer: how good it is, the edit and its result."""
        now = self._distance(self.pieces)
        for edit in self._edits() if now else ():
            meanings = self._after(edit)
            if len(meanings) != 1 or self._right(self.pieces) - self._right(meanings[0]):
                continue
            if (gain := now - self._distance(meanings[0])) > 0:
                yield (gain, self._aptness(edit)), edit, meanings[0]

    def _after(self, edit):
        return after_edit(self.view, self.pieces, edit)

    def _aptness(self, edit):
        """Highest for the edit that uses most of what was typed, in the sense that the other words suggest."""
        words = [*edit.subject, *edit.new]
        names = {word for word in words if word in self.typed and not word.isdecimal()}
        cards = [number for verb, number in pairwise(words) if verb == "play" and number.isdecimal()]
        counts = [word for word in (edit.subject[:1] + edit.new[:1]) if word.isdecimal()]
        numbered = [line for line in _lines_in(words) if line in self.numbers]
        numbers = Counter(word for word in [*words, *numbered] if word.isdecimal())
        score = 3 * (len(names) + len(cards)) + len(counts) - 0.1 * len(words)
        score += len(set(words) & set(HINTS))
        score -= 3 * (numbers - Counter(self.counts)).total()
        if edit.action in (ONLY, KEEP) or (edit.action == CHANGE and edit.new[0].isdecimal()):
            score += 1.5 if self._says(_SAYS_ONLY) else -1
        if edit.action == ADD and not self._says(_SAYS_MORE):
            score -= 2
        if edit.action == DROP and counts:
            score += 1 if self._says(_SAYS_FEWER) else -1.5
        for line in _lines_in(words):
            is_numbered = line in numbered and (self._says("line|lines|item|number") or not names)
            score += 2.5 if is_numbered else -1
        if not (names or cards) and any(word == "all" or word in _MARKS for word in words):
            score += 0.5
        return score

    def _edits(self):
        subjects, changes = self._subjects(), self._changes()
        for subject in subjects:
            yield Edit(DROP, subject)
            yield Edit(ONLY, subject)
            yield from (Edit(action, subject, new) for action, new in changes)
            if "all" not in subject:
                yield from self._edits_with_a_count(subject, changes)
        if self._says(SAYS_EXCHANGE):
            pairs = combinations([each for each in subjects if each and "all" not in each], 2)
            yield from (Edit(EXCHANGE, (*first, ",", *second)) for first, second in pairs)
        if self._says(_SAYS_KEEP):
            yield from self._edits_that_keep([each for each in subjects if each and "all" not in each])

    def _edits_with_a_count(self, subject, changes):
        uncounted = [new for _, new in changes if not (new and new[0].isdecimal())]
        for count in dict.fromkeys([*self.counts, "1"]):
            yield Edit(DROP, (count, *subject))
            yield from (Edit(CHANGE, (count, *subject), new) for new in uncounted)
            if count in self.counts:
                yield Edit(CHANGE, subject, (count,))

    def _edits_that_keep(self, subjects):
        wanted = [subject for subject in subjects if self._is_all_wanted(subject)][:8]
        verbs = [verb for verb in ("attack", "move") if self._says(_MARKS[verb])]
        for size in range(1, 5):
            for some in combinations(wanted, size):
                subject = tuple(word for each in some for word in (",", *each))[1:]
                yield Edit(KEEP, subject)
                yield from (Edit(KEEP, subject, (verb,)) for verb in verbs)

    def _is_all_wanted(self, subject):
        kept = self._after(Edit(KEEP, subject))
        return bool(kept) and not Counter(map(_deed, kept[0])) - Counter(map(_deed, self.wanted))

    def _subjects(self):
        """Of those that pick out the same pieces, only the aptest."""
        subjects = {(): None}
        for piece in self.pieces:
            names = [each for each in dict.fromkeys(self.typed) if each in piece.names]
            names.sort(key=lambda each: each[0].isupper())  # the unit, and then the places
            marks = [(), (piece.verb,)] if piece.verb and self._says(_MARKS[piece.verb]) else [()]
            marks += [("all", *mark) for mark in marks] if self._says(_SAYS_ALL) else []
            marks += [(f"line {piece.line}",)] if f"line {piece.line}" in self.in_sight else []
            marks += [("play", number) for number in self.numbers if f"play {number}" in piece.names]
            sorts = [(), *((sort,) for sort in self._inferred(piece.kind) if sort not in names)]
            subjects |= dict.fromkeys(
                (*mark, *sort, *some) for mark, sort, some in product(marks, sorts, _subsets(names))
            )
        best = {}
        for subject in sorted(subjects, key=lambda each: self._aptness(Edit(DROP, each))):
            best[bool(_lines_in(subject)), repr(self._after(Edit(DROP, subject)))] = subject
        return list(best.values())

    def _changes(self):
        """What an edit might change some pieces to, or add to them, with the action that would do it."""
        found = []
        for stack in grouped(self._missing(), _deed):
            piece = stack[0]
            kinds = self._as_typed(piece.kind, piece.kind and UNITS[piece.kind].plural)
            kinds = kinds or self._inferred(piece.kind)[:1]
            places = self._as_typed(_name(piece.goal or piece.at))
            starts = self._as_typed(_name(piece.at)) if piece.goal else []
            whole = str(sum(_deed(each) == _deed(piece) for each in self.wanted))
            counts = [whole] if whole in self.counts else []
            found += [(CHANGE, new) for new in _subsets([*counts, *kinds, *places]) if new]
            is_a_whole_order = kinds and places and (starts or not piece.goal)
            more = [str(len(stack))] if str(len(stack)) in (*self.counts, "1") else []
            if isinstance(piece.order, Play):  # which cannot be played twice
                found += [(ADD, new) for new in _subsets([*more, *kinds, *starts, *places])]
            elif not is_a_whole_order:
                found += [(ADD, new) for new in _subsets([*more, *kinds, *starts])]
        return list(dict.fromkeys(found))

    def _inferred(self, kind):
        """A wider word than the kind itself needs a hint of its own."""
        if not (kind and self.may_infer_units):
            return []
        return [kind, *(sort for sort in classes_of(kind) if self._says(HINTS[sort]))]

    def _as_typed(self, *forms):
        return [form for form in forms if form in self.typed][:1]
