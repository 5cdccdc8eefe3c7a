"""Set-up, reinforcements and cards: what arrives, and where."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from engine.fortress.components import CARDS, SPACES, ZONES, Code
from engine.fortress.orders import Force, Move, Place, Play, PlayAll
from engine.fortress.parser.forces import forces_in
from engine.fortress.parser.phrase import Meaning, Phrase, offered, sure
from engine.fortress.plan.placing import left_to_set_up
from engine.fortress.plan.plan import Illegal, Plan
from engine.fortress.state import STACK
from engine.parsing.lexicon import Word
from engine.parsing.sentences import of_kind, split_at


def sites(codes: Sequence[Code], words: Sequence[Word], plan: Plan) -> list[Code]:
    """Where units might arrive in or near some spaces. Green ones come ashore in the zones beside them."""
    green = any(word.value != "blue infantry" for word in of_kind(words, "unit"))
    if plan.side == "government" and plan.position.turn and green:
        beside = [
            zone for zone in ZONES if zone in codes or set(SPACES[zone].borders) & (set(codes) - set(ZONES))
        ]
        return beside or list(codes)
    return list(codes)


def placements(phrase: Phrase) -> list[Meaning]:
    plan = phrase.plan
    if plan.side == "rebel" and plan.position.turn:
        return [replace(meaning, sure=False) for meaning in _cards_that_place(phrase, phrase.words)] or sure(
            Place(forces_in(phrase.words))
        )
    arriving, price = _price_apart(_without_total(phrase.words))
    if alike := _the_same_for_each(arriving):
        return sure(Place(alike, price))
    forces = _with_kinds(forces_in(_with_numbers(arriving, plan)))
    if phrase.has("each") and (numbers := of_kind(arriving[-2:], "number")):  # "…, two in each"
        listed = _with_kinds(forces_in([word for word in arriving if word not in numbers]))
        forces = tuple(replace(force, count=force.count or numbers[0].value) for force in listed)
    if len(phrase.places) == 1 and forces[0].at:  # "3 tanks in B6, and a bomber"
        forces = tuple(replace(force, at=forces[0].at) if force.kind else force for force in forces)
    if same := _same_again(phrase, forces):
        return sure(Place(same, price))
    if plan.position.stage == "set-up" and (pair := _pair_for_each(arriving, phrase.places)):
        return sure(Place(pair))
    counts = {force.kind: force.count for force in forces if force.count}
    unsaid = [force for force in forces if not force.count and (counts.get(force.kind) or 1) > 1]
    if phrase.has("each") or (
        len(phrase.places) > 1
        and all(force.kind for force in forces)
        and plan.position.stage == "set-up"
        and unsaid
        and counts.get(unsaid[0].kind) == 2
    ):
        return sure(Place(_in_each(forces, phrase.places), price))
    if unsaid and len({force.kind for force in forces}) == 1:  # "4 infantry in Y1 and Y2"
        share, odd = divmod(forces[0].count or 1, len(forces))
        shared = (
            [] if odd else [Meaning((Place(tuple(replace(force, count=share) for force in forces), price),))]
        )
        return [*shared, Meaning((Place(_in_each(forces, phrase.places), price),), sure=not odd)]
    found = sure(Place(forces, price))
    if plan.position.turn and len(phrase.places) == 1 and not SPACES[code := phrase.places[0]].zone:
        blue = tuple(
            replace(force, kind="blue infantry") for force in forces if force.kind in (None, "infantry")
        )
        found += (
            [Meaning((Place(blue),), sure=forces[0].kind is None and bool(forces[0].count))]
            if len(blue) == len(forces)
            else []
        )
        found += [
            offered(Place(tuple(replace(f, at=zone) for f in forces), price))
            for zone in SPACES[code].borders
            if zone in ZONES
        ]
    elif not phrase.places and all(force.kind for force in forces) and plan.position.turn:
        raise Illegal(
            "Blue infantry arrive in a city of yours, and others in a zone like Y1 (rule 5.1). Where?"
        )
    return found


def _without_total(words: list[Word]) -> list[Word]:
    """In `8 blue infantry: 5 in Miami, 3 in Dallas`, the 8 brings in no more."""
    colon = next((index for index, word in enumerate(words) if word.kind == "colon"), 0)
    totals, shares = of_kind(words[:colon], "number"), of_kind(words[colon:], "number")
    if len(totals) != 1 or len(shares) < 2 or totals[0].value != sum(word.value for word in shares):
        return words
    if of_kind(words[:colon], "place") or of_kind(words[colon:], "unit"):
        return words
    kind = of_kind(words[:colon], "unit")[:1]
    return [each for word in words[colon + 1 :] for each in ([word, *kind] if word in shares else [word])]


def _the_same_for_each(words: Sequence[Word]) -> tuple[Force, ...]:
    """`Dallas and Houston each get 1 infantry and 1 tank`."""
    first, *rest = split_at(words, "each") if words else [[]]
    places = of_kind(first, "place")
    if len(places) < 2 or len(rest) != 1 or of_kind(first, "unit", "number") or of_kind(rest[0], "place"):
        return ()
    units = [force for force in forces_in(rest[0]) if force.kind and force.count]
    return tuple(replace(force, at=place.value) for place in places for force in units)


def _pair_for_each(words: Sequence[Word], places: Sequence[Code]) -> tuple[Force, ...]:
    """`Infantry and tank: Dallas, Atlanta, Denver`. Units set up in pairs."""
    kinds = [word.kind for word in words if word.kind in ("unit", "number", "place") and word.value != 1]
    if len(places) < 2 or kinds != ["unit", "unit", *["place"] * len(places)]:
        return ()
    return tuple(Force(1, word.value, code) for code in places for word in of_kind(words, "unit"))


def _with_numbers(words: list[Word], plan: Plan) -> list[Word]:
    """`both bombers` is two, and in set-up `all the bombers` is all that are left."""
    found = list(words)
    for index, word in enumerate(words):
        unit = of_kind([each for each in words[index + 1 :] if each.kind not in ("filler", "of")][:1], "unit")
        if word.kind == "both" and (unit or len(of_kind(words[:index], "unit")) == 1):
            found[index] = word.meaning("number", 2)
        elif word.kind in ("all", "rest") and unit:
            if plan.position.stage != "set-up":
                raise Illegal("A reinforcement needs a number. How many?")
            found[index] = word.meaning("number", left_to_set_up(plan.position, plan.side)[unit[0].value])
    return found


def _same_again(phrase: Phrase, forces: Sequence[Force]) -> tuple[Force, ...]:
    """`same in Denver` repeats the units, and `same zone` the place."""
    if not any(word.text in ("same", "the same", "there") for word in phrase.words):
        return ()
    earlier = phrase.last.forces if isinstance(phrase.last, Place) else ()
    if not phrase.places and isinstance(phrase.last, Move):
        return tuple(replace(force, at=phrase.last.to) for force in forces)
    if not phrase.places:
        return tuple(replace(force, at=earlier[-1].at) for force in forces) if earlier else ()
    if not phrase.has("unit"):
        return tuple(replace(force, at=code) for code in phrase.places for force in earlier)
    given = [force for force in forces if force.at == phrase.places[0]]
    bare = [force.at for force in forces if force not in given and not (force.kind or force.count)]
    kept = [force for force in forces if force.at not in bare]
    return (*kept, *(replace(force, at=code) for code in bare for force in given)) if bare else ()


def _with_kinds(forces: Sequence[Force]) -> tuple[Force, ...]:
    """`1 blue in Detroit, 1 in Dallas` is two of the same kind."""
    found: list[Force] = []
    for force in forces:
        found.append(
            replace(force, kind=found[-1].kind) if found and force.count and not force.kind else force
        )
    return tuple(found)


def _price_apart(words: list[Word]) -> tuple[list[Word], tuple[Force, ...]]:
    """The green units given up for special operations may come before those, or after."""
    kinds = [word.value for word in of_kind(words, "unit")]
    trading = any(word.text in ("trade", "convert", "exchange", "swap", "into") for word in words)
    cuts = [
        i
        for i, word in enumerate(words)
        if word.kind in ("using", "from") or (i and word.text == "use") or (trading and word.kind == "to")
    ]
    if "special operations" not in kinds or len(kinds) < 2 or not cuts:
        return words, ()
    first, second = words[: cuts[0]], words[cuts[0] + 1 :]
    arriving, paid = (
        (first, second) if any(word.value == "special operations" for word in first) else (second, first)
    )
    site = [word for word in paid if word.kind in ("place", "in")]
    return [*arriving, *site], forces_in([word for word in paid if word not in site])


def _in_each(forces: Sequence[Force], places: Sequence[Code]) -> tuple[Force, ...]:
    """`1 infantry and 1 tank each in A and B, 2 blue each in C and D`."""
    found: list[Force] = []
    pattern: list[Force] = []
    for force in forces:
        if force.count or not pattern:
            pattern = [*pattern, force] if pattern and pattern[-1].at == force.at == found[-1].at else [force]
            found.append(force)
        else:
            found += [replace(each, at=force.at) for each in pattern]
    bare = [force for force in found if not force.kind and not force.count]
    if bare and len(bare) < len(found):  # the places came first
        return tuple(replace(force, at=code) for code in places for force in found if force not in bare)
    return tuple(found)


def cards(phrase: Phrase) -> list[Meaning]:
    words = [
        word
        for word in phrase.words
        if word.kind not in ("filler", "sector", "direction") or word.text in ("the", "my")
    ]
    words = [word.meaning("number", 1) if word.text.endswith("other one") else word for word in words]
    named = _cards_named(words)
    if (
        phrase.has("all", "both", "rest")
        and not phrase.has("place")
        and (not named or phrase.has("except", "but", "not"))
    ):
        return sure(PlayAll(tuple(words[index].value for index in named)))
    denial = next((index for index, word in enumerate(words) if word.kind in ("not", "except")), len(words))
    if named and named[0] < denial < len(words):  # "1 and 5, but not 11"
        if of_kind(words[denial:], "place", "unit", "verb"):
            raise Illegal("I can't tell what is left out. Say only what should be done")
        words, named = words[:denial], [index for index in named if index < denial]
    if not named:
        if phrase.has("unit"):
            return _cards_that_place(phrase, phrase.words)
        if (
            (phrase.has("card_word") and not phrase.has("nobody", "not"))
            and any(word.text in ("cards", "hand") for word in words)
            and not phrase.has("number", "place")
        ):
            is_asked_for = phrase.verbs or any(word.text in ("use", "using") for word in phrase.words)
            return [Meaning((PlayAll(),), sure=bool(is_asked_for))]
        return [offered(Play(card, _forces(words))) for card in phrase.plan.hand] or sure(PlayAll())
    plays: list[Play] = []
    for start, end in zip(named, [*named[1:], len(words)], strict=True):
        card, details = words[start].value, words[start + 1 : end]
        if start == named[0]:
            details = [word for word in words[:start] if word.kind in ("place", "in")] + details
        if card not in CARDS:
            raise Illegal(f"There is no card {card}", "5.6")
        if plays and plays[-1] == Play(card):  # its number and its title
            plays.pop()
        elif plays and words[start].kind == "card" and words[start - 1].kind == "number":
            raise Illegal("That number and that title are different cards")
        plays.append(_play(card, details, phrase.plan))
    return sure(*plays)


def _cards_named(words: Sequence[Word]) -> list[int]:
    """The indexes of the words that name cards. Other numbers count units."""
    named: list[int] = []
    for index, word in enumerate(words):
        following = [each.kind for each in words[index + 1 :] if each.kind not in ("comma", "colon")][:1]
        counts = of_kind(words[index + 1 : index + 2], "unit", "troops", "card_word", "each", "foes")
        only_numbers = not of_kind(words, "place", "unit")
        if word.kind == "card" or (
            word.kind == "number"
            and (word.text != "one" or not (named or _is_a_pronoun(words, index)))
            and (of_kind(words[index - 1 : index], "card_word") or word.value > STACK or not counts)
            and (
                not named
                or only_numbers
                or word.value > STACK
                or following == ["card"]
                or (
                    words[index - 1].kind in ("card_word", "verb")
                    and words[index - 1].value in (None, "play")
                )
            )
        ):
            named.append(index)
    return named


def _is_a_pronoun(words: Sequence[Word], index: int) -> bool:
    """As `one` is in `one of them` and `the one that…`."""
    return bool(of_kind(words[index + 1 : index + 2], "of")) or any(
        word.text == "the" for word in words[index - 1 : index]
    )


def _forces(words: Sequence[Word]) -> tuple[Force, ...]:
    return forces_in(words) if of_kind(words, "place", "unit") else ()


def _play(card: int, words: list[Word], plan: Plan) -> Play:
    if CARDS[card].airlift and of_kind(words, "to"):
        return Play(card, lifts=tuple(_lifts(words)))
    placed: list[Word] = []
    destroyed: list[Word] = []
    pending: list[Word] = []  # units that have no place yet, and go with the next that has
    killing = placing = False
    for part in split_at(words, "comma", "and", "verb"):
        verbs = [word.value for word in of_kind(part, "verb")]
        killing = verbs[0] in ("kill", "hit") if verbs else killing
        placing = verbs[0] in ("place", "reinforce") if verbs else placing
        pending += part
        if places := of_kind(part, "place"):
            is_target = CARDS[card].destroy and plan.defended(places[0].value) and not placing
            killing = bool(is_target or (verbs and killing))
            (destroyed if killing else placed).extend(pending)
            pending = []
        elif killing and verbs:
            destroyed += pending
            pending = []
    (destroyed if killing else placed).extend(pending)
    if of_kind(placed, "each"):  # as the card says already
        placed = (
            [word for word in placed if word.kind in ("place", "comma", "and")]
            if CARDS[card].spread
            else placed
        )
    elif (
        CARDS[card].spread
        and len(of_kind(placed, "place")) > 1
        and len(of_kind(placed, "unit", "number")) <= 2
        and len(CARDS[card].place) == 1
    ):
        placed = [word for word in placed if word.kind in ("place", "comma", "and")]
    sites = _with_kinds(_forces(placed)) if of_kind(placed, "place") else ()
    if len(sites) > 1 and of_kind(placed, "each") and not CARDS[card].spread:
        sites = _in_each(sites, [word.value for word in of_kind(placed, "place")])
    return Play(card, sites, _forces(destroyed))


def _lifts(words: list[Word]) -> list[Move]:
    lifts, start = [], 0
    for index, word in enumerate(words):
        if word.kind == "place" and of_kind(words[index - 1 : index], "to"):
            lifts.append(Move(forces_in(words[start : index - 1]), word.value))
            start = index + 1
    if lifts and of_kind(words[start:], "place", "unit"):  # "to Denver: 2 infantry from Y1"
        lifts[-1] = replace(lifts[-1], forces=forces_in(words[start:]))
    return lifts


def _cards_that_place(phrase: Phrase, words: Sequence[Word]) -> list[Meaning]:
    """A card that is named by what it does, as in `play 4 partisans in the East`."""
    card_at = next((index for index, word in enumerate(words) if word.kind == "card_word"), len(words))
    forces = forces_in(words[card_at:] if of_kind(words[card_at:], "unit") else words)
    # In "the helicopter card in Fresno", the unit only says which card.
    sites = forces_in(words[card_at:]) if of_kind(words[card_at:], "place") else forces
    wanted = Counter({force.kind: force.count or 1 for force in forces})
    sectors = {word.value for word in of_kind(words, "direction", "sector")}
    found = []
    for number in phrase.plan.hand:
        card = CARDS[number]
        fits = set(wanted) - {None} <= set(card.place) and (not sectors or card.where.sector in sectors)
        if card.place and fits:
            exact = wanted == Counter(card.place) or (len(wanted) > 1 or "partisan" not in wanted)
            found.append(Meaning((Play(number, sites if phrase.places else ()),), sure=exact))
    return found
