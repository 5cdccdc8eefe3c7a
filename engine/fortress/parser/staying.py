"""Orders to stay put."""

from collections.abc import Sequence
from dataclasses import replace

from engine.fortress.orders import Attack, Force, Move, Pass, Stay
from engine.fortress.parser.advances import nobody_advances
from engine.fortress.parser.forces import forces_in, settled
from engine.fortress.parser.movements import among
from engine.fortress.parser.phrase import Meaning, Phrase, sure
from engine.fortress.plan.plan import Duty, Illegal, Plan, matches
from engine.parsing.sentences import of_kind


def stay(phrase: Phrase) -> list[Meaning]:
    """`Houston holds`, `leave the infantry in Dallas`, or `everything else stays`."""
    plan = phrase.plan
    words = [
        word
        for word in phrase.words
        if not (word.kind == "place" and not plan.friendly(word.value) and not phrase.is_manned(word.value))
    ]
    if len(words) < len(phrase.words) and plan.second_only and not phrase.has("not"):
        if phrase.has("unit", "troops"):
            raise Illegal("I can't tell whether they stay or go in. Say `stays`, or give the move")
        if not (
            of_kind(words, "place", "rest") or any(word.text.startswith(("keep", "leav")) for word in words)
        ):
            raise Illegal("You have no units there. Name the place that they stay in")
    if (
        any(word.text == "there" for word in words)
        and phrase.has("unit", "number")
        and not (phrase.places or phrase.last)
    ):
        raise Illegal("I can't tell where that is. Name the place")
    if any(word.text == "some" for word in words):
        raise Illegal("How many stay, and where?")
    keeping = any(word.text.startswith(("keep", "leav")) for word in of_kind(words, "verb"))
    if (phrase.has("rest") and not phrase.has("unit")) or (
        keeping
        and (phrase.has("line") or "move" in phrase.verbs or "advance" in phrase.verbs)
        and not phrase.has("not")
    ):
        return sure(Stay(()))
    if not of_kind(words, "unit", "troops", "number", "place"):
        if isinstance(phrase.last, Attack) and phrase.follows:
            return sure(*nobody_advances(phrase))
        if phrase.has("not") and not keeping:
            raise Illegal("I can't tell which units stay. Name their place")
        return sure(Stay(()) if keeping else Pass())
    forces = settled(forces_in(words), plan)
    if forces[1:] and words[-1].kind == "only":  # "no helicopters, ground units only"
        forces = forces[:-1]
    if any(word.text == "garrison" for word in words) and not of_kind(words, "number", "unit") and keeping:
        forces = tuple(replace(force, count=1) for force in forces)
    if isinstance(phrase.last, Move | Attack):
        forces = tuple(force if force.at else among(force, phrase.last.forces) for force in forces)
        if phrase.follows:
            forces = tuple(
                force if force.at else _beside(force, phrase.last.forces, plan) for force in forces
            )
    if len(forces) == 1 and forces[0].count and not forces[0].at:
        moving = [unit for unit in plan.units if matches(forces[0], unit) and plan.duty(unit) != Duty()]
        if starts := dict.fromkeys(map(plan.after_first, moving)):
            return [Meaning((Stay((replace(forces[0], at=at),)),)) for at in starts]
    if any(word.text == "out" for word in words[-2:]):  # of an attack, or of an advance
        raise Illegal("I can't tell what it is left out of. `remove` that line, and give it again")
    return sure(Stay(forces))


def _beside(force: Force, ordered: Sequence[Force], plan: Plan) -> Force:
    """`Keep the helicopter home` is about one that starts beside the units that were just ordered."""
    places = [
        each.at for each in ordered if any(unit.at == each.at and matches(force, unit) for unit in plan.units)
    ]
    return replace(force, at=places[0] if places else ordered[0].at)
