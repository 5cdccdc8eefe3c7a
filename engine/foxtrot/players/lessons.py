"""The tutorial: King of the Hill, one idea a turn. The lessons' orders beat the recruit nine times in ten."""

from engine.foxtrot.hexes import distance
from engine.foxtrot.state import View
from engine.players import Lesson, Tutorial
from engine.protocol import Draft

_TURNS = 4
_DEPLOY = Lesson(
    "**Deploying.** You have 24 hovertanks in platoons, and both sides place them in secret. "
    "This deployment puts a strong B in the middle.",
    "spearhead\nready",
)
_RACE = Lesson(
    "**Speed.** End a turn with a tank on the Hill, and you score. *Strategic* speed moves 8 hexes and not 4, but "
    "takes 2 off your rolls in a fight. The enemy is still far off, so race, and *evade* anyone you meet.",
    "all hill strategic evade",
)


def _nearest_the_hill(view: View) -> str:
    hill = view.position.board.centre
    return min(
        view.free, key=lambda letter: min(distance(s, hill) for s in view.platoons[letter].tanks.values())
    )


def lesson(view: View, draft: Draft) -> Lesson:
    turn = view.position.turn
    if draft:
        return Lesson("Good. Change anything you like, then press **Ready** to see what happens.")
    if turn < 2:
        return _RACE if turn else _DEPLOY
    if view.free and not any(
        platoon.order.target for platoon in view.platoons.values()
    ):  # the pupil has not set off
        return Lesson(
            "**Setting off.** A platoon holds until it is given a target. Head for the Hill.",
            "all hill engage",
        )
    if not view.free:
        return Lesson(
            "**Consolidating.** A platoon split by its losses spends a turn closing up. Press **Ready**."
        )
    holder = _nearest_the_hill(view)
    others = [letter for letter in view.free if letter != holder]
    orders = [f"{holder} hill tactical evade"]
    if others:
        orders.append(f"{', '.join(others)} hill tactical line engage")
    texts = {
        2: "**Fighting.** Tanks fire by themselves at 4 hexes. Each rolls a d10, and the lower dies, so slow to "
        f"*tactical* now. Have {holder} *evade* onto the Hill: it rolls +3 but kills nobody. The rest *engage*.",
        3: "**Formations.** A *line* brings most guns to bear, and two on one win twice as often as they lose. A tank "
        "starts one fight a turn, but rolls whenever it is fired on, so it can win several.",
    }
    last = (
        "**Holding on.** This is the last turn: most points win, then most tanks. Keep a platoon on the Hill."
    )
    return Lesson(texts.get(turn, last), "\n".join(orders))


TUTORIAL = Tutorial(
    {"scenario": "king-of-the-hill", "turn_limit": str(_TURNS)},
    "blue",
    lesson,
    "`/scenario` shows the other scenarios, and `/rules` has the details.",
)
