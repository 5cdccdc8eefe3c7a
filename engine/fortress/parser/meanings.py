"""What a clause could mean. Each meaning is then tried on the board, and the legal ones are kept."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from engine.fortress.components import SPACES, Code
from engine.fortress.deployments import READY_MADE
from engine.fortress.orders import (
    Attack,
    AutomaticSecondMove,
    ChooseColour,
    Declare,
    Firepower,
    Mode,
    Move,
    Order,
    Pass,
    Place,
    ReadyMade,
    Strike,
)
from engine.fortress.parser import arrivals, movements, standing
from engine.fortress.parser.boundaries import Clause, has_destination
from engine.fortress.parser.cancelling import taken_back
from engine.fortress.parser.doubts import doubt_about, is_denied, unfollowed
from engine.fortress.parser.forces import forces_in
from engine.fortress.parser.phrase import Meaning, Phrase, offered, sure
from engine.fortress.parser.staying import stay
from engine.fortress.parser.vocabulary import PLACES
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.state import STACK
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind

_MOST_READINGS = 40
# Where a clause has several verbs, as in "send the bomber to attack", the first of these decides.
_PRECEDENCE = (
    "remove", "play", "hunt", "bomb", "retreat", "attack", "take", "declare", "stay", "hit", "kill", "strike",
    "advance", "reinforce", "place", "move", "defend", "colour", "pass",
)  # fmt: skip


@dataclass(frozen=True)
class Meanings:
    verb: str
    meanings: list[Meaning]
    doubt: str = ""  # why even a single legal meaning must be asked about
    fault: Illegal | None = None  # why there may be none


def meanings_of(clause: Clause, plan: Plan, last: Order | None, verb: str = "") -> Meanings:
    """`last` is the order before it, which "them" or "then move in" may refer to."""
    verb, found = verb or _verb(clause, plan, last), list[Meaning]()
    if verb in ("defend", "firepower"):  # "if they attack Chicago or Dallas" is for both
        clause = replace(clause, words=[word for word in clause.words if word.kind != "or"])
    words = [word for word in clause.words if word.kind not in ("chat", "unknown")]
    if fault := unfollowed(clause.words, verb, not plan.position.turn):
        return Meanings(verb, [], fault=fault)
    for reading in islice(_readings(words, plan, verb), _MOST_READINGS):
        try:
            found += _understand(Phrase(verb, reading, plan, last, clause.follows, clause.after_several))
        except Illegal as illegal:
            fault = fault or illegal
    return Meanings(verb, found, doubt_about(clause, verb, plan.second_only), fault)


def _readings(words: Sequence[Word], plan: Plan, verb: str) -> Iterator[list[Word]]:
    """The words, with each state or `A or B` as one place at a time."""
    choices: list[list[Word]] = []
    for index, word in enumerate(words):
        if (
            word.kind == "place"
            and len(choices) > 1
            and choices[-1][0].kind == "or"
            and choices[-2][0].kind == "place"
        ):
            choices[-2:] = [[*choices[-2], word]]
        elif word.kind == "region" or (
            word.kind == "place" and verb == "place" and of_kind(words[index - 1 : index], "near")
        ):
            is_origin = of_kind(words[index - 1 : index], "from") or of_kind(
                words[index + 1 : index + 2], "unit", "troops", "to"
            )
            codes = arrivals.sites(word.value.split(), words, plan) if verb == "place" else word.value.split()
            manned = [code for code in codes if any(plan.after_first(unit) == code for unit in plan.units)]
            choices.append(
                [
                    word.meaning("place", code)
                    for code in (manned if is_origin and manned and verb != "place" else codes)
                ]
            )
        else:
            choices.append([word])
    return map(list, product(*choices))


def _verb(clause: Clause, plan: Plan, last: Order | None) -> str:
    words, verbs = clause.words, set(clause.verbs)
    places = [code for word in of_kind(words, *PLACES) for code in word.value.split()]
    hostile = any(not plan.friendly(code) for code in places)
    verb = next((each for each in _PRECEDENCE if each in verbs), "")
    on_defence = bool(of_kind(words, "attacked", "always", "never", "cities")) or "defend" in verbs
    if of_kind(words, "ready_made", "preset") and not (places or of_kind(words, "card_word")):
        return "ready-made"
    if of_kind(words, "automatic", "by_hand"):
        return "automatic"
    numbers = [word.value for word in of_kind(words, "number")]
    only_numbers = numbers and not of_kind(words, "unit", "troops", *PLACES) and not plan.second_only
    if verb == "stay" and only_numbers and (max(numbers) > STACK or of_kind(words, "but")):
        return "keep card"
    if clause.is_card and verb != "remove":
        return "keep card" if verb == "stay" or is_denied(words) else "play"
    if of_kind(words, "firepower") and on_defence and verb in ("", "defend", "stay", "hit"):
        return "defend"
    lasting = of_kind(words, "attacked", "default") or any(word.text == "standing" for word in words)
    falls_back = (
        any(word.text in ("fall back", "withdraw") for word in words)
        and of_kind(words, "toward")
        and len(places) == 1
    )
    lasting = lasting or (falls_back and not of_kind(words, "unit", "troops", "number", "all"))
    if lasting and (verb in ("move", "retreat") or (not verb and of_kind(words, "to", "toward"))):
        return "retreat"
    names_a_kind = of_kind(words, "unit", "default")
    ranks_kinds = of_kind(words, "first") or (verb != "attack" and (of_kind(words, "default") or not places))
    if verb in ("hit", "kill", "attack") and names_a_kind and ranks_kinds:
        return "hit" if hostile and of_kind(words, "from", "with") else "target"
    by_number = of_kind(words, "number") and not of_kind(words, "unit", "troops", *PLACES)
    if verb in ("strike", "place", "kill") and by_number and (plan.second_only or of_kind(words, "line")):
        return "remove"
    if verb == "strike" and not places:
        return "strike"
    if (
        of_kind(words, "mode")
        and verb in ("", "place", "stay", "take", "defend")
        and not has_destination(words)
    ):
        return (
            "mode"
            if not (verb == "place" and plan.side == "government" and of_kind(words, "unit"))
            else "place"
        )
    adds_to_attack = isinstance(last, Attack) and any(word.text == "add" for word in words)
    means_last_units = (
        verb == "place" and not of_kind(words, "unit", "number", "troops") and isinstance(last, Attack | Move)
    )
    if means_last_units or (adds_to_attack and not of_kind(words, "in", "to", "number")):
        return "move"
    kinds = {word.value for word in of_kind(words, "unit")}
    if not verb and "special operations" in kinds and kinds - {"special operations"} and len(places) == 1:
        return "place" if SPACES[places[0]].zone else "move"
    if verb in ("reinforce", "place"):
        moves = (
            plan.second_only
            or (of_kind(words, "from") and len(places) > 1 and not of_kind(words, "using"))
            or (
                verb == "place"
                and hostile
                and plan.side == "government"
                and not of_kind(words, "region", "near")
            )
        )
        return (
            "move"
            if moves
            or (
                plan.position.turn
                and len(places) > 1
                and ((plan.side == "rebel" and of_kind(words, "to")) or _names_a_stack(words, plan))
            )
            else "place"
        )
    if (
        verb in ("advance", "take")
        and of_kind(words, "unit")
        and not (hostile or of_kind(words, "from", "to"))
    ):
        only_blue = {word.value for word in of_kind(words, "unit")} == {"blue infantry"}
        if plan.position.stage == "set-up" or (only_blue and of_kind(words, "each") and not plan.second_only):
            return "place"  # "two go in each of…", "I will take one blue in each of…"
    if (
        verb in ("move", "stay")
        and plan.position.stage == "set-up"
        and of_kind(words, "number")
        and not of_kind(words, "from")
    ):
        return "place"
    if verb == "declare" and of_kind(words, "from", "with"):
        return "attack"
    if verb == "defend":
        return "stay" if places else "defend"
    if verb:
        return "attack" if verb in ("hit", "kill") else verb
    return _implied_verb(clause, plan, places, hostile, last)


def _names_a_stack(words: Sequence[Word], plan: Plan) -> bool:
    """As `the Omaha partisan` does."""
    return any(
        (plan.side == "rebel" or article.text in ("the", "my"))
        and place.kind == "place"
        and units.kind in ("unit", "troops")
        for article, place, units in zip(words, words[1:], words[2:], strict=False)
    )


def _implied_verb(clause: Clause, plan: Plan, places: list[Code], hostile: bool, last: Order | None) -> str:
    words = clause.words
    named = len(of_kind(words, *PLACES))
    if of_kind(words, "colour"):
        return "colour"
    if plan.position.stage == "set-up":
        return "place"
    if (of_kind(words, "firepower") and not of_kind(words, "unit", "from", "with", "to")) or (
        of_kind(words, "firepower") and not places
    ):
        return "firepower"
    if of_kind(words, "nobody"):
        return "advance"
    if (
        clause.inherits == "reinforce"
        and not (hostile or of_kind(words, "from"))
        and named == 1
        and of_kind(words, "number")
    ):
        return "place"
    if clause.inherits in ("attack", "bomb", "take", "hit") and hostile:
        return "attack" if clause.inherits == "hit" else clause.inherits
    arriving = (
        plan.side == "government" and not plan.second_only and not hostile and not of_kind(words, "from")
    ) and not _names_a_stack(words, plan)
    more_of_the_same = isinstance(last, Place) and clause.follows and named == 1 and of_kind(words, "number")
    if (
        arriving
        and (of_kind(words, "unit") or more_of_the_same)
        and (all(SPACES[code].zone for code in places) or not of_kind(words, "to") or named == 1)
    ):
        only_blue = all(word.value == "blue infantry" for word in of_kind(words, "unit"))
        lands = all(SPACES[code].zone for code in places) or (
            (named > 2 or len(of_kind(words, "number")) >= named)
            and any(SPACES[code].zone for code in places)
        )
        if lands and (named == 1 or not of_kind(words, "to")):
            return "place"
        if (
            clause.inherits in ("reinforce", "place")
            or (isinstance(last, Place) and only_blue and named == 1)
            or (not of_kind(words, "to") and (named == 1 or only_blue or of_kind(words, "in")))
        ):
            return "place"
    return "move" if places or last else ""


def _understand(phrase: Phrase) -> list[Meaning]:
    verb, words = phrase.verb, phrase.words
    denied = is_denied(words) and verb not in ("defend", "automatic")
    if verb in ("remove", "keep card") or denied:
        return sure(*taken_back(phrase))
    if phrase.has("prizes") and not phrase.places:
        return movements.into_empty_cities(phrase)
    match verb:
        case "move" | "take" | "advance" | "attack" | "bomb" | "hunt":
            return movements.meanings(phrase)
        case "strike":
            return sure(Strike()) if not phrase.places else _strike_at(phrase)
        case "retreat":
            return standing.retreat(phrase) or movements.meanings(replace(phrase, verb="move"))
        case "place":
            return arrivals.placements(phrase)
        case "play":
            return arrivals.cards(phrase)
        case "stay":
            return stay(phrase)
        case "target":
            return standing.hit_first(phrase)
        case "defend":
            return standing.defend(phrase)
        case "mode":
            if phrase.has("rest") and "stay" in phrase.verbs:
                return stay(phrase)
            covert = of_kind(words, "mode")[-1].value == "covert"
            forces = forces_in([word for word in words if word.kind != "mode"])
            if phrase.has("them") and not (phrase.places or phrase.last_forces or phrase.has("all", "unit")):
                raise Illegal("I can't tell which units. Where are they?")
            return sure(Mode(forces if phrase.names_units else phrase.last_forces or forces, covert))
    return _simple(phrase)


def _simple(phrase: Phrase) -> list[Meaning]:
    words, places = phrase.words, phrase.places
    match phrase.verb:
        case "ready-made":
            named = [
                word
                for before, word in zip([words[0], *words], words, strict=False)
                if word.kind == "ready_made" and before.kind != "not"
            ]
            any_one = [offered(ReadyMade(name)) for name in READY_MADE[phrase.plan.side]]
            return [Meaning((ReadyMade(word.value),)) for word in named] or any_one
        case "automatic":
            stops = "remove" in phrase.verbs or any(word.text in ("off", "stop", "disable") for word in words)
            return sure(AutomaticSecondMove(not (stops or of_kind(words, "by_hand", "not", "never"))))
        case "declare" if places:
            return sure(*map(Declare, places))
        case "firepower":
            battles = [code for code, hunt in phrase.plan.battles() if not hunt]
            if places or phrase.has("all", "both", "each"):
                return sure(*map(Firepower, places or battles))
            if isinstance(phrase.last, Attack):
                return sure(Firepower(phrase.last.target))
            return [Meaning((Firepower(code),)) for code in battles] or standing.defend(phrase)
        case "colour" if colours := of_kind(words, "colour"):
            return sure(ChooseColour(colours[-1].value))
        case "pass":
            after_attack = isinstance(phrase.last, Attack) and phrase.follows
            return stay(phrase) if places or after_attack else sure(Pass())
    raise Illegal("I can't make an order out of that")


def _strike_at(phrase: Phrase) -> list[Meaning]:
    """`strike Dallas` is an attack if it says with what. Otherwise it could be the rebel's strike."""
    attacks = movements.meanings(replace(phrase, verb="attack"))
    if phrase.plan.side == "government" or len(phrase.places) > 1 or phrase.has("unit", "number", "all"):
        return attacks
    terror = any(word.text.startswith("terror") for word in phrase.words)
    return (
        sure(Strike())
        if terror
        else [replace(meaning, sure=False) for meaning in (*attacks, *sure(Strike()))]
    )
