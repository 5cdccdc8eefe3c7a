"""Runs of words as orders. Nothing here looks at the position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine.fortress.components import Code
from engine.fortress.deployments import READY_MADE_NAMES
from engine.fortress.orders import (
    Attack,
    ChooseColour,
    Declare,
    Defend,
    Firepower,
    Force,
    HitFirst,
    Mode,
    Move,
    Pass,
    Place,
    Play,
    PlayAll,
    ReadyMade,
    Remove,
    Request,
    RetreatToward,
    Strike,
)
from engine.fortress.parser.words import Word, words_in
from engine.fortress.plan.plan import Illegal
from engine.text import closest, quoted

Words = Sequence[Word]


@dataclass(frozen=True)
class Clause:
    typed: str
    verb: str
    meaning: tuple[Request, ...] | Illegal


def clauses(text: str) -> list[Clause]:
    lines, words = words_in(text)
    found = []
    for run in _runs(words, lines):
        verb = next((word.value for word in run if word.sort == "verb"), "")
        try:
            meaning: tuple[Request, ...] | Illegal = _understand(verb, run, lines)
        except Illegal as fault:
            meaning = fault
        found.append(Clause(_typed(run, lines), verb, meaning))
    return found


def _typed(run: Words, lines: Sequence[str], respell: bool = False) -> str:
    parts = []
    for word, following in zip(run, [*run[1:], None], strict=True):
        line = lines[word.line]
        spelling = word.value if respell and word.sort == "unknown" else line[word.start : word.end]
        parts += [
            spelling,
            line[word.end : following.start] if following and following.line == word.line else " ",
        ]
    return "".join(parts).strip()


def _runs(words: Words, lines: Sequence[str]) -> list[list[Word]]:
    """One run for each order. A verb starts one, and so does a line that is not a wrap of the last."""
    runs: list[list[Word]] = []
    for word in words:
        run = runs[-1] if runs else []
        verbs = [each.value for each in run if each.sort == "verb"] if word.sort == "verb" else []
        if not run or (word.line != run[-1].line and not _wraps(run, word, lines)):
            runs.append([word])
        elif verbs and not (verbs[0] == "play" and _inside_card(run, word)):
            lead_in: list[Word] = []
            while run[-1].is_key("", "later", "not"):
                lead_in.insert(0, run.pop())
            runs.append([*lead_in, word])
        else:
            run.append(word)
    return runs


def _wraps(run: Words, word: Word, lines: Sequence[str]) -> bool:
    """Whether a new line goes on with the last order: after a wrap, or as an item under a heading."""
    last, verbs = run[-1], [each for each in run if each.sort == "verb"]
    if last.is_key("from", "to", "in", "via", "using", "not", "destroy", "later") or last.text in (
        "with",
        "and",
        "the",
    ):
        return True
    if word.sort == "verb":
        return False
    verb = verbs[0].value if verbs else ""
    under_heading = verb in ("attack", "hunt", "play", "place") and lines[verbs[0].line].endswith(":")
    unfinished = last.sort == "verb" and last.value in ("move", "attack", "hunt", "place", "play")
    count_then_unit = last.sort == "number" and word.sort == "unit"
    joins = word.is_key("from", "to", "via", "using") or word.text in ("with", "and")
    says_where = word.is_key("in", "destroy") and (last.sort == "unit" or verb == "play")
    return under_heading or unfinished or count_then_unit or joins or says_where


def _inside_card(run: Words, word: Word) -> bool:
    lifting = word.value == "move" and any(each.sort == "card" and each.text == "airlift" for each in run)
    return word.text == "place" or (lifting and not any(each.sort == "place" for each in run))


def _says_something(word: Word) -> bool:
    return word.sort != "verb" and not word.is_key("")


def _understand(verb: str, run: Words, lines: Sequence[str]) -> tuple[Request, ...]:
    named = [word.text for word in run if word.text in READY_MADE_NAMES]
    if named and not any(word.sort in ("place", "unit") or word.is_key("not") for word in run):
        return (ReadyMade(named[0]),)
    _check_words(run, lines)
    words = list(filter(_says_something, run))
    keys = {word.value for word in words if word.sort == "key"}
    places = [word.value for word in words if word.sort == "place"]
    match verb or _implied_verb(words, keys):
        case "move":
            _check_one_destination(run)
            capturing = any(word.text in ("take", "capture", "occupy") for word in run)
            return tuple(_open_only(move) if capturing else move for move in _moves(words))
        case "attack" | "hunt":
            _check_one_destination(run)
            attack = _attack(words, hunt=verb == "hunt")
            if any(word.text == "bomb" for word in run):
                attack = replace(
                    attack, forces=tuple(replace(f, kind=f.kind or "bomber") for f in attack.forces)
                )
            return (attack,)
        case "place":
            return (_place(words),)
        case "play":
            return _plays([word for word in run if word.text == "place" or _says_something(word)])
        case "mode":
            covert = any("covert" in word.text or word.text in ("hide", "hidden") for word in run)
            return (Mode(_forces([word for word in words if not word.is_key("covert", "open")]), covert),)
        case "declare" if places and len(places) == len(words):
            return tuple(Declare(place) for place in places)
        case "firepower" if places:
            return tuple(Firepower(place) for place in places)
        case "firepower" | "defend":
            return (_defend(keys),)
        case "target" if keys == {"default"} or (
            words and all(w.sort == "unit" or w.is_key("later") for w in words)
        ):
            return (HitFirst(tuple(dict.fromkeys(word.value for word in words if word.sort == "unit"))),)
        case "retreat" if keys == {"default"} or (
            places and all(w.sort == "place" or w.is_key("to") for w in words)
        ):
            return (RetreatToward(tuple(dict.fromkeys(places))),)
        case "colour" if len(words) == 1 and keys <= {"red", "yellow"} and keys:
            return (ChooseColour(words[0].value),)
        case "remove" if words and all(word.sort == "number" for word in words):
            return (Remove(tuple(word.value for word in words)),)
        case "strike" if not words:
            return (Strike(),)
        case "pass" if not words:
            return (Pass(),)
    raise Illegal("I can't make an order out of that")


def _check_words(run: Words, lines: Sequence[str]) -> None:
    for word in run:
        if word.is_key("not"):
            raise Illegal(
                f"I can't follow an order with {quoted(word.text)} in it. Say only what should be done"
            )
    unknown = [word for word in run if word.sort == "unknown"]
    if not unknown:
        return
    word = unknown[0]
    if all(each.value for each in unknown):
        raise Illegal(
            f"I don't know {quoted(word.text, 30)}. Did you mean {word.value}?",
            suggestion=_typed(run, lines, respell=True),
        )
    raise Illegal(
        f"I don't know {quoted(word.text, 30)}", suggestion=closest(word.text, READY_MADE_NAMES) or ""
    )


def _check_one_destination(run: Words) -> None:
    for before, one, joint, other in zip(run, run[1:], run[2:], run[3:], strict=False):
        if (
            (before.is_key("to") or before.sort == "verb")
            and joint.text == "and"
            and one.sort == other.sort == "place"
        ):
            last = run.index(other) + 1 == len(run)
            if last or not run[run.index(other) + 1].is_key("to"):
                raise Illegal("It has two destinations. Give each its own line")


def _open_only(move: Move) -> Move:
    return replace(move, forces=tuple(replace(force, covert=bool(force.covert)) for force in move.forces))


def _implied_verb(words: Words, keys: set[str]) -> str:
    sorts = {word.sort for word in words}
    if "card" in sorts:
        return "play"
    if "firepower" in keys and "unit" not in sorts:
        return "firepower"
    if "to" in keys:
        return "move"
    if keys & {"covert", "open"}:
        return "mode"
    if keys & {"red", "yellow"}:
        return "colour"
    return "place" if "place" in sorts and sorts & {"unit", "number"} else ""


def _forces(words: Words) -> tuple[Force, ...]:
    """Counts, units and places, as `2 infantry, 1 mobile in Dallas` or as `Dallas: 2 infantry, 1 mobile`."""
    words = [word for word in words if not word.is_key("from", "in", "to")]
    place_first = bool(words) and words[0].sort == "place" and words[-1].sort != "place"
    forces: list[Force] = []
    waiting: list[Force] = []
    current: Force | None = None
    at: Code | None = None
    for word in words:
        if word.sort == "place":
            if current:
                waiting.append(current)
            if place_first:
                forces, at = forces + waiting, word.value
            else:
                # A place with no units of its own takes the same kind as the last, as in `in Boise and Reno`.
                forces += [
                    replace(force, at=word.value)
                    for force in waiting or [Force(kind=forces[-1].kind if forces else None)]
                ]
            waiting, current = [], None
        elif word.sort == "unit":
            force = current or Force(at=at)
            singular = (
                current is None
                and word.text == word.value
                and word.value not in ("infantry", "blue infantry")
            )
            waiting.append(replace(force, kind=word.value, count=1 if singular else force.count))
            current = None
        elif word.is_key("covert", "open"):
            current = replace(current or Force(at=at), covert=word.value == "covert")
        elif word.sort == "number" and word.value and not (current and current.count):
            current = replace(current or Force(at=at), count=word.value)
        elif word.is_key("all"):
            current = current or Force(at=at)
        else:
            raise Illegal(f"I can't tell what {quoted(word.text, 30)} means here")
    return (*forces, *waiting, *([current] if current else [])) or (Force(),)


def _take(words: list[Word], key: str) -> Code | None:
    """Remove the key and the place after it, and give that place."""
    for index, word in enumerate(words[:-1]):
        if word.is_key(key) and words[index + 1].sort == "place":
            place: Code = words[index + 1].value
            del words[index : index + 2]
            return place
    return None


def _flag(words: list[Word], key: str) -> bool:
    found = any(word.is_key(key) for word in words)
    words[:] = [word for word in words if not word.is_key(key)]
    return found


def _moves(all_words: Words) -> Iterator[Move]:
    words = list(all_words)
    later = _flag(words, "later")
    ends = [i + 2 for i, word in enumerate(words[:-1]) if word.is_key("to") and words[i + 1].sort == "place"]
    cuts = [end + 2 if end < len(words) and words[end].is_key("via") else end for end in ends[:-1]]
    for start, end in zip([0, *cuts], [*cuts, len(words)], strict=True):
        part = words[start:end]
        via, to = _take(part, "via"), _take(part, "to")
        if start and not any(word.sort in ("unit", "number") or word.is_key("all") for word in part):
            raise Illegal("It has two destinations. Give one, with `via` for a stop on the way")
        to = to or _bare_place(part)
        yield Move(_forces(part), to, via, later)


def _bare_place(words: list[Word]) -> Code:
    """The destination of an order with no `to`, as in `take Denver from Pueblo` or `2 infantry DAL HOU`."""
    bare = [
        i
        for i, word in enumerate(words)
        if word.sort == "place" and not (i and words[i - 1].is_key("from", "in"))
    ]
    if not bare:
        raise Illegal("It does not say where to")
    index = bare[0] if bare[0] == 0 and (len(words) != 2 or len(bare) == 1) else bare[-1]
    place: Code = words.pop(index).value
    return place


def _attack(all_words: Words, hunt: bool) -> Attack:
    words = list(all_words)
    firepower, via = _flag(words, "firepower"), _take(words, "via")
    _flag(words, "later")
    _flag(words, "using")
    if hunt and words and words[0].is_key("covert"):
        del words[0]
    if hunt and words and words[0].value == "partisan":
        del words[0]
    if len(words) > 1 and words[0].is_key("in"):
        del words[0]
    target = _take(words, "to") or _bare_place(words)
    return Attack(_forces(words), target, via, firepower, hunt)


def _place(words: Words) -> Place:
    cut = next((index for index, word in enumerate(words) if word.is_key("using")), len(words))
    return Place(_forces(words[:cut]), _forces(words[cut + 1 :]) if words[cut + 1 :] else ())


def _plays(all_words: Words) -> tuple[Request, ...]:
    words = list(all_words)
    if len(words) == 1 and words[0].is_key("all"):
        return (PlayAll(),)
    if words and all(word.sort in ("number", "card") for word in words):
        return tuple(Play(card) for card in dict.fromkeys(word.value for word in words))
    if not words or words[0].sort not in ("number", "card"):
        raise Illegal("Say which card, by its number or title")
    card = words.pop(0).value
    if words[0].sort == "card" and words.pop(0).value != card:
        raise Illegal("That number and that title are different cards")
    if any(word.is_key("from") for word in words):
        return (Play(card, lifts=tuple(_moves(words))),)
    start = next((index for index, word in enumerate(words) if word.is_key("destroy")), len(words))
    # What is destroyed runs from `destroy` to `place`, which is the only verb left inside a card.
    end = next(
        (index for index, word in enumerate(words) if word.sort == "verb" and index > start), len(words)
    )
    placed, destroyed = [w for w in words[:start] + words[end:] if w.sort != "verb"], words[start + 1 : end]
    return (Play(card, _forces(placed) if placed else (), _forces(destroyed) if destroyed else ()),)


def _defend(keys: set[str]) -> Defend:
    if "never" in keys:
        return Defend("never")
    if "cities" in keys:
        return Defend("cities")
    if "always" in keys:
        return Defend("always")
    raise Illegal(
        "Say where to attack with maximum firepower, or when to defend with it: never, in cities or always"
    )
