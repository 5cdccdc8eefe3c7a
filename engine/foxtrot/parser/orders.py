"""Rule 3: typed orders, checked against the position and added to a draft."""

from dataclasses import replace
from functools import partial

from msgspec import UNSET, structs

from engine.foxtrot.drafts import Drafted, applied, draft_of, drafted_in, orders_in, written
from engine.foxtrot.hexes import label
from engine.foxtrot.parser import board_tokens, edits, questions
from engine.foxtrot.parser.changes import as_typed, change_between, effect_of, whole_plans
from engine.foxtrot.parser.legs import HOLD, Leg
from engine.foxtrot.parser.meanings import MOST_OPTIONS, Plan, likely_plans, plans_for
from engine.foxtrot.parser.places import (
    Surroundings,
    middle_of,
)
from engine.foxtrot.parser.platoons import ALL, NAMED, REST
from engine.foxtrot.parser.references import of_size
from engine.foxtrot.parser.runs import Run, Runs
from engine.foxtrot.parser.wishes import LAST, Wish, wish_in
from engine.foxtrot.parser.words import LEXICON, Refusal, lexicon_with, with_names_whole, with_shorthand_spelt
from engine.foxtrot.state import Order, View
from engine.foxtrot.targets import objectives
from engine.foxtrot.wording import describe_plan, objective
from engine.parsing import rivals
from engine.parsing.lexicon import Word
from engine.parsing.message import Message
from engine.parsing.parser import Parser
from engine.parsing.sentences import of_kind, respellings, split_at, without_padding
from engine.parsing.tokens import Token
from engine.protocol import Answer, Choice, Draft, Reading, Reply
from engine.text import listed

MOST_LEGS = 6
_MOST_REPLIES = 3


def message_in(view: View, text: str) -> Message:
    named = objectives(view.position, view.own)
    text = with_names_whole(with_shorthand_spelt(text), named)
    return Message(text, lexicon_with(tuple(named)), f"Objective: {objective(view)[:15]}")


def read_orders(view: View, draft: Draft, text: str) -> Reading:
    return rivals.read(parser_for(view), draft, text)


def parser_for(view: View) -> Parser:
    return Parser(
        partial(message_in, view),
        partial(_read, view),
        partial(change_between, view),
        partial(effect_of, view),
        partial(_tokens_in, view),
        partial(edits.edited, view),
        partial(_example, view),
        whole_plans,
    )


def _example(view: View) -> str:
    letter = min(view.free or view.platoons, default="")
    return f"{letter}: {label(view.position.board.open_centre)} tactical line engage" if letter else "ready"


def _tokens_in(view: View, saved: Draft, message: Message) -> list[Token]:
    return board_tokens.tokens_of_a_turn(view, effect_of(view, saved), list(drafted_in(saved)), message)


def _read(view: View, draft: Draft, message: Message) -> Reading:
    runs = Runs(message, view)
    reader = _Reader(view, draft, message, runs.orders)
    # An order that refers to another platoon needs that platoon's own order first.
    for run in sorted(runs.orders, key=lambda run: bool(of_kind(run.words, "friend"))):
        reader.take(run)
    answers = [answer for run in runs.orders for answer in reader.answers[id(run)]]
    answers += message.unread
    replies, talk = [], [*message.talk, *runs.talk]
    for words in runs.questions[:_MOST_REPLIES]:
        if reply := _reply(view, reader.draft, message, words):
            replies.append(reply)
        else:
            talk.append(words)
    chat = [
        message.typed(words)
        for words in sorted(talk, key=lambda words: words[0].start)
        if any(word.text.isalnum() or " " in word.text for word in words)
    ]
    return Reading(reader.draft, tuple(dict.fromkeys(answers)), tuple(replies), tuple(chat))


def _reply(view: View, draft: Draft, message: Message, words: list[Word]) -> Reply | None:
    """A question that could be an order is answered with what that order would do."""
    if rule := questions.about_the_rules(view, message.typed(words)):
        return Reply(rule)
    body = [word for word in words if word.kind not in ("question", "maybe", "if", "unknown", "statement")]
    pieces = split_at(body, "ordered")
    if len(pieces) > 1 and not of_kind(pieces[0], "ordered"):
        pieces[:2] = [[pieces[1][0], *pieces[0], *pieces[1][1:]]]
    if runs := [Run(piece[0], piece[1:]) for piece in pieces if of_kind(piece[:1], "ordered")]:
        trial = _Reader(view, draft, message, runs)
        for run in runs:
            trial.take(run)
        if trial.given and not any(answer.refused for run in runs for answer in trial.answers[id(run)]):
            orders = "; ".join(as_typed(letter, plan) for letter, plan in trial.given.items())
            return Reply(
                questions.what_if(view, trial.draft, list(trial.given)), (Choice("Order It", orders),)
            )
    answer = questions.about_the_board(view, draft, words)
    return Reply(answer) if answer else None


class _Reader:
    def __init__(self, view: View, draft: Draft, message: Message, runs: list[Run]) -> None:
        self.view, self.message, self.platoons = view, message, drafted_in(draft)
        self.answers: dict[int, list[Answer]] = {}  # by the id of the run
        self.given: dict[str, Plan] = {}  # in this message
        self.with_a_target = {letter for letter, order in orders_in(draft).items() if order.target}
        self.in_doubt: set[str] = set()  # platoons whose order in this message was refused
        self.last: Wish | None = None
        named = "".join(
            run.subject.value for run in runs if run.subject and run.subject.value not in (ALL, REST, NAMED)
        )
        self.named = set(named or self.platoons)  # those that are not "the rest"
        self.alone = len(runs) == 1

    @property
    def draft(self) -> Draft:
        return draft_of(self.platoons)

    def _order(self, letter: str) -> Order:
        drafted = self.platoons.get(letter)
        return (drafted and drafted.order) or self.view.platoons[letter].order

    def take(self, run: Run) -> None:
        typed = self.message.typed(run.everything)
        answers = self.answers[id(run)] = []
        for part in _with_exceptions_apart(run):
            part.words = without_padding(part.words, partial(_may_be_a_part, part.words))
            try:
                letters, wish = self._letters(part), wish_in(part.words, self.view.own)
                if wish.copies == LAST and self.last:
                    wish = _on_top_of(self.last, wish)
                if not letters:
                    self._without_platoon(part, wish)
                for index, letter in enumerate(letters):
                    try:
                        told = self._give(letter, part, _share_of(wish, index, len(letters)), letters)
                        answers.append(Answer(typed, told + respellings(part.everything), part=letter))
                    except Refusal as refusal:
                        self.in_doubt.add(letter)
                        answers.append(self._refused(typed, refusal))
                self.last = wish
            except Refusal as refusal:
                answers.append(self._refused(typed, refusal))

    def _refused(self, typed: str, refusal: Refusal) -> Answer:
        options = refusal.options[:MOST_OPTIONS]
        suggestion = options[0].text if options else ""
        return Answer(typed, "", refusal.reason, suggestion, _example(self.view), options=options)

    def _letters(self, run: Run) -> str:
        if not self.view.platoons:
            raise Refusal("You have no tanks on the board until your reinforcements arrive.")
        if of_kind(run.words, "tank"):
            return ""
        free = sorted(self.view.free or self.view.platoons)
        if run.subject is None:
            everyone = of_kind(run.words, "unchanged") and not of_kind(run.words, "hex", "place")
            if sized := of_size(self.view, run.words):
                return sized
            only_one = len(self.view.platoons) == 1 and self.alone
            return "".join(free) if everyone or only_one else ""
        excepted = "".join(word.value for word in of_kind(run.words, "excepted"))
        if run.subject.value == ALL:
            letters = free
        elif run.subject.value == NAMED:
            letters = sorted(self.named)
        elif run.subject.value == REST:
            letters = [letter for letter in free if letter not in self.named]
        else:
            letters = list(run.subject.value)
        if not (left := "".join(letter for letter in letters if letter not in excepted)):
            raise Refusal("That leaves no platoon to order.")
        return left

    def _without_platoon(self, run: Run, wish: Wish) -> None:
        """Raises the Refusal that asks which."""
        tanks = of_kind(run.words, "tank")
        letters = (
            [tanks[0].text[0].upper()] if tanks else [*sorted(self.view.free)[: MOST_OPTIONS - 1], "all"]
        )
        if not tanks and len(self.view.free) == MOST_OPTIONS:
            letters = sorted(self.view.free)
        options = []
        for who in letters if not wish.is_empty else ():
            if (letter := min(self.view.platoons) if who == "all" else who) in self.view.platoons:
                plans, _ = self._plans(letter, wish)
                options += [Choice(as_typed(who, plan), as_typed(who, plan)) for plan in plans[:1]]
        if tanks:
            raise Refusal("Orders go to a whole platoon, not one tank.", options)
        raise Refusal(
            "It names no platoon. Which is it for?"
            if options
            else "It names no platoon and no target. Which platoon, and where?",
            options,
        )

    def _give(self, letter: str, run: Run, wish: Wish, together: str) -> str:
        """Change a platoon's draft, and say what it now is. Raises Refusal."""
        platoon = self.view.platoons.get(letter)
        for wave in self.view.position.to_come(self.view.own):
            if wave.letter == letter:
                raise Refusal(f"{letter} Platoon arrives on turn {wave.turn}, and can be ordered then.")
        if platoon is None:
            raise Refusal(
                f"You have no {letter} Platoon on the board. You have {listed(sorted(self.view.platoons))}."
            )
        if platoon.consolidating:
            raise Refusal(
                f"{letter} Platoon was split by its losses. It takes no order while it consolidates (rule 6.1)."
            )
        if wish.is_empty and of_kind(run.words, "cancel", "unchanged", "retraction"):
            if any(
                word.kind != "unchanged" or "last" in word.text
                for word in of_kind(run.words, "cancel", "unchanged", "retraction")
            ):
                self.platoons.pop(letter, None)
            return f"**{letter}** carries on: {self._described(letter)}"
        plans, doubts = ([], []) if wish.is_empty else self._plans(letter, wish)
        if of_kind(run.words, "cancel") and wish.legs[0].targets != [HOLD]:
            doubts.append(f"I can't tell what is cancelled. `cancel {letter}` takes back its order.")
        if (
            self.platoons.get(letter, Drafted()).legs
            and wish.legs[0].targets
            and of_kind(run.words, "not", "instead")
        ):
            doubts.append(f"A new target replaces all of {letter}'s waypoints.")
        if (
            wish.copies == LAST
            and plans
            and any(word.text.endswith("for") for word in of_kind(run.words, "same"))
        ):
            doubts.append(f"I can't tell whose order {letter} should copy.")
        friends = {word.value for word in of_kind(run.words, "friend")}
        if (waits_on := self.in_doubt & friends) and not of_kind(run.words, "hex"):
            raise Refusal(
                f"That depends on {min(waits_on)}'s order, which is not saved. Send it again after that."
            )
        if wish.tanks and wish.tanks != sum(
            len(self.view.platoons[each].tanks) for each in together if each in self.view.platoons
        ):
            doubts.append(f"An order goes to a whole platoon, and {letter} has {len(platoon.tanks)} tanks.")
        if not plans and not doubts:
            plans, doubts = (
                likely_plans(run, self._surroundings(letter)),
                [*wish.doubts[:1], f"Where should {letter} go?"],
            )
        if doubts or len(plans) != 1:
            # One question serves all the platoons of an order, unless it means something different for each.
            relative = (
                any(place.kind == "here" for leg in wish.legs for place in leg.targets) or wish.is_empty
            )
            who = letter if relative else ", ".join(together)
            options = [Choice(as_typed(who, plan), as_typed(who, plan)) for plan in plans]
            ask = " Do you mean this?" if len(options) == 1 else " Which do you mean?"
            if not options or doubts[-1].endswith("?"):
                ask = ""
            raise Refusal(" ".join(doubts[:2]).replace(f"should {letter} ", f"should {who} ") + ask, options)
        return self._save(letter, plans[0])

    def _save(self, letter: str, plan: Plan) -> str:
        earlier = self.given.get(letter, [{}])[0]
        follows_manners = earlier and "target" not in earlier and not plan[0]
        if follows_manners and letter not in self.with_a_target:  # "B evade. B then heads for the hill"
            plan = plan[1:] or plan
        first, *legs = plan
        drafted = self.platoons.setdefault(letter, Drafted())
        legs = legs if "target" in first else drafted.legs + legs
        if len(legs) >= MOST_LEGS:
            raise Refusal(f"A platoon's plan can have {MOST_LEGS} legs.")
        if first.get("target", True) is None and earlier.get("target") and "speed" in earlier:
            first = {"speed": self.view.platoons[letter].order.speed} | first  # that speed was for the march
        if first:
            drafted.order = applied(self._order(letter), first)
        if first.get("target"):
            self.with_a_target.add(letter)
        drafted.legs, self.given[letter] = legs, plan
        told = f"**{letter}** {self._described(letter)}"
        if "target" in first and earlier.get("target", first["target"]) != first["target"]:
            told += f" *(replaces {written({'target': earlier['target']})}, from earlier in this message)*"
        return told

    def _described(self, letter: str) -> str:
        legs = self.platoons.get(letter, Drafted()).legs
        return describe_plan(self.view.position, self.view.own, self._order(letter), legs)

    def _surroundings(self, letter: str) -> Surroundings:
        orders = {each: self._order(each) for each in self.view.platoons}
        return Surroundings(self.view, orders, middle_of(self.view, letter), orders[letter].speed)

    def _plans(self, letter: str, wish: Wish) -> tuple[list[Plan], list[str]]:
        """With the order that the wish copies, if it does."""
        plans, doubts = plans_for(wish, self._surroundings(letter))
        if not plans:
            return plans, doubts
        if wish.copies in self.view.platoons:
            copied = {
                part: value
                for part, value in structs.asdict(self._order(wish.copies)).items()
                if value is not UNSET
            }
            legs = [] if "target" in plans[0][0] else self.platoons.get(wish.copies, Drafted()).legs
            plans = [[copied | plan[0], *plan[1:], *legs] for plan in plans]
        elif wish.copies and not any(plans[0]):
            return [], [f"I can't tell whose order {letter} should copy. Say it like `{letter} same as B`."]
        return plans, doubts


def _may_be_a_part(words: list[Word], index: int) -> bool:
    """Whether an unknown word might be a place, a speed or a formation that the lexicon lacks."""
    word, before = words[index], [each for each in words[:index] if each.text not in ("a", "the")][-1:]
    governed = any(
        each.kind in ("at", "via", "not", "of") or each.text in ("in", "into", "form") for each in before
    )
    names_a_part = any(
        each.kind == "direction" or each.text in ("speed", "formation", "pace")
        for each in words[index + 1 : index + 2]
    )
    return governed or names_a_part or word.text.endswith("ly") or LEXICON.resembles_a_word(word.text)


def _with_exceptions_apart(run: Run) -> list[Run]:
    """`All to the hill except D, which holds` is two orders."""
    cut = next((index for index, word in enumerate(run.words) if word.kind == "excepted"), None)
    if cut is not None:
        main, other = Run(run.subject, run.words[: cut + 1]), Run(run.words[cut], run.words[cut + 1 :])
        if Run(None, run.words[:cut]).says_something and other.says_something:
            return [main, other]
    return [run]


def _share_of(wish: Wish, index: int, count: int) -> Wish:
    """In `A and B to 1208 and 1310`, each has its own hex."""
    places = of_kind(wish.legs[0].places, "target")
    if (
        count > 1
        and len(places) == count
        and len(wish.legs) == 1
        and all(word.value.kind == "hex" for word in places)
    ):
        return replace(wish, legs=[replace(wish.legs[0], places=[places[index]])])
    return wish


def _on_top_of(earlier: Wish, wish: Wish) -> Wish:
    """`B the same, but in column`."""
    first, change = earlier.legs[0], wish.legs[0]
    leg = Leg(change.places or first.places, first.manners | change.manners, change.holds or first.holds)
    return Wish([leg, *earlier.legs[1:]], [*earlier.doubts, *wish.doubts], earlier.copies)
