"""A label lists the units that go. A message may instead say who stays, or name a class such as `the air`.

The network sees no board, so it is taught to write what the message says. Each function here gives wordings to try.
"""

import re
from itertools import groupby, islice, product

from tools.train_network.names import FORCE, SPACE, UNIT

_ORDER = re.compile(
    rf"(?P<verb>(?:then )?move |attack (?:{SPACE.pattern}) with )(?P<forces>.* from (?:{SPACE.pattern}))"
    rf"(?P<goal> to (?:{SPACE.pattern}))?(?P<rest>.*)"
)
_BEFORE_THOSE_LEFT = re.compile(r"leav\w+|keep\w*|but|except|less|minus|bar|not|isnt|rearguard")
_AFTER_THOSE_LEFT = re.compile(r"stay\w*|remain\w*|behind|withheld|holds?|garrisons?")
_A_PERSON = re.compile(r"guy|dude|man")
_MOST_WORDINGS = 12
_NEAR = 4  # words
# Words that may stand for each class.
HINTS = {
    "air": r"air\w*|fl[yi]\w+|planes|aviation|wings?|cas",
    "ground": r"ground|land",
    "foot": r"foot|legs?|guys?|dudes?|men|man|lads|boys|people|soldiers?|dismount\w*",
    "mechanized": r"vehicles?|motor\w+|mech\w*|wheels|heavy",
    "green": r"greens?|regulars?|army|conventional",
}


def with_an_exception(order, tokens):
    """`move from Seattle to Cascades except 1`, for `Seattle to Cascades but keep one home`."""
    found = _ORDER.fullmatch(order)
    forces = _forces_in(found["forces"]) if found else []
    if len({space for _, _, space in forces}) != 1:
        return []
    whole = f"{found['verb'].removesuffix('with ')}from {forces[0][2]}{found['goal'] or ''}"
    sent, typed = {count for count, _, _ in forces}, {token.name for token in tokens}
    return [
        " ".join(f"{whole} except {count} {unit}".split()) + found["rest"]
        for count, unit in _those_left(tokens)
        if sent == {count} or not count or not sent <= typed
    ]


def _those_left(tokens):
    """Each count and unit that may be said to stay."""
    for index, token in enumerate(tokens):
        if _says(_BEFORE_THOSE_LEFT, [token]):
            near = tokens[index + 1 : index + 1 + _NEAR]
        elif _says(_AFTER_THOSE_LEFT, [token]):
            near = tokens[max(index - _NEAR, 0) : index]
        else:
            continue
        counts = [each.name for each in near if each.name.isdecimal()]
        if _says(re.compile("an?|other"), near):
            counts.append("1")
        units = [each.name for each in near if UNIT.fullmatch(each.name)]
        units += [f"{each} units" for each in _classes_in(near, is_plain=True)]
        yield from (each for each in product([*counts, ""], [*units, ""]) if any(each))


def with_a_class(order, tokens, is_plain):
    """`attack Portland with air units from Bend`, where the label has a bomber and two helicopters.

    `is_plain` leaves out words like `guys`, which need not mean a class.
    """
    if not (found := _ORDER.fullmatch(order)):
        return []
    stacks = groupby(_forces_in(found["forces"]), lambda force: force[2])
    ways = [_ways_to_say(list(forces), tokens, is_plain) for _, forces in stacks]
    wordings = [", ".join(dict.fromkeys(parts)) for parts in islice(product(*ways), _MOST_WORDINGS)]
    return [
        found["verb"] + each + (found["goal"] or "") + found["rest"] for each in wordings if " units" in each
    ]


def _ways_to_say(forces, tokens, is_plain):
    """Some units from one space, with a class in place of those whose kind was not typed near it."""
    space = forces[0][2]
    places = [index for index, token in enumerate(tokens) if token.name == space]
    near = [each for index in places for each in tokens[max(index - _NEAR, 0) : index + _NEAR]] or tokens
    names = {token.name.removesuffix("s") for token in near}
    typed = [force for force in forces if force[1].removesuffix("s") in names]
    size = sum(int(force[0]) for force in forces if force not in typed)
    is_counted = str(size) in names or (size == 1 and _says(_A_PERSON, near))
    ways = [
        [*typed, (count, f"{unit_class} units", space if places else "")]
        for unit_class in (_classes_in(near, is_plain) if size else ())
        for count in ((size, "") if is_counted else ("", size))
    ]
    return [", ".join(map(_written, way)) for way in [*ways, forces]]


def _written(force):
    count, unit, space = force
    return f"{count} {unit}{f' from {space}' if space else ''}".strip()


def _classes_in(tokens, is_plain):
    classes = [name for name in HINTS if any(f"troops {name}" in token.facts for token in tokens)]
    if _says(_A_PERSON, tokens):
        classes.append("foot")
    hinted = [name for name, words in HINTS.items() if _says(re.compile(words), tokens)]
    return classes if is_plain else list(dict.fromkeys(classes + hinted))


def _says(pattern, tokens):
    return any(pattern.fullmatch(word) for token in tokens for word in token.spelling)


def _forces_in(text):
    """The count, kind and space of each. A space is given once, after all its units."""
    forces, space = [], ""
    for found in reversed(list(FORCE.finditer(text))):
        space = found["space"] or space
        forces.insert(0, (found["count"], found["unit"], space))
    return forces
