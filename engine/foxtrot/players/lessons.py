"""The tutorial: King of the Hill, one idea a turn."""

from engine.foxtrot.state import View
from engine.players import Lesson, Tutorial
from engine.protocol import Draft

_LESSONS = (
    Lesson(
        "**Deploying.** You have 24 hovertanks, in up to five *platoons* named A to E. Both sides place them in "
        "secret. Take a ready-made deployment for now.",
        "balanced",
    ),
    Lesson(
        "**Targets.** You order platoons, and both sides' orders run at the same moment. End a turn with a tank on "
        "the Hill, in the middle, and you score. Send everyone there. A hex number works too, like `A 1208`.",
        "all hill",
    ),
    Lesson(
        "**Fighting.** Tanks fire by themselves at 4 hexes, unless a crater is in the way. Each rolls a d10, and the "
        "lower is destroyed. Yours start on *halt and engage*: +1, but they stop once they fire. *Engage at will* "
        "drives on, which you need to reach the Hill. Try it with the middle platoon.",
        "B engage at will",
    ),
    Lesson(
        "**Formations.** Each tank has one shot a turn, and two on one win far more often. A *line* brings most guns "
        "to bear, a *column* threads gaps, and a *box* packs tight. What you don't mention stays as it was.",
        "all box",
    ),
    Lesson(
        "**Speed.** *Tactical* moves 4 hexes. *Strategic* moves 8, but takes 2 off your roll, so it is for tanks far "
        "from the enemy. Bring up your rearguard.",
        "D strategic",
    ),
    Lesson(
        "**Putting it together.** One order can give a target, speed, formation and way of fighting. "
        "This is the last turn: most points win, then most tanks.",
        "all hill tactical line engage at will",
    ),
)


def lesson(view: View, draft: Draft) -> Lesson:
    turn = view.position.turn
    if draft:
        return Lesson("Good. Change anything you like, then press **Ready** to see what happens.")
    if turn and all(platoon.consolidating for platoon in view.platoons.values()):
        return Lesson(
            "**Consolidating.** A platoon split by its losses spends a turn closing up. Just press **Ready**."
        )
    lesson, free = _LESSONS[turn], view.free
    who, _, order = lesson.example.partition(" ")
    if turn and who not in ("all", *free):  # that platoon is lost, or takes no order
        return Lesson(lesson.text, f"{free[-1]} {order}")
    return lesson


TUTORIAL = Tutorial(
    {"scenario": "king-of-the-hill", "turn_limit": str(len(_LESSONS) - 1)},
    "blue",
    lesson,
    "There are six more scenarios, and `/rules` has the details.",
)
