"""A player's tastes, by which it draws up a turn. Worths are in cities."""

from dataclasses import dataclass, replace

from engine.dice import Dice
from engine.fortress.players.judgement import CARD
from engine.fortress.state import Position, Side
from engine.players import chance


@dataclass(frozen=True)
class Style:
    boldness: float = 1.0  # what taking a city is worth, against keeping one
    stealth: bool = True  # whether partisans with nothing to do go covert
    thrift: float = 1.0  # how much it minds its losses
    wariness: float = 1.0  # how much it makes of threats to its cities
    urge: float = 1.0  # how much it wants to get nearer the fighting
    card: float = CARD  # the worth of a card that a battle gives the rebel
    menace: float = 0.1  # the worth of clearing a space beside one of its cities
    ground: float = 0.04  # the worth of taking a territory that is no city
    exposure: float = 0.03  # the cost of standing in the open beside an enemy unit
    alarm: float = 0.35  # far units head for one of its cities if another guard there is worth more than this
    assault: float = 0.45  # the worth of placing a unit beside a city that one enemy holds
    patience: float = 0.5  # it keeps a card until it can place this share of the pieces
    hoard: int = 4  # but not if it has more cards than this
    blue_first: float = 0.0  # how much it prefers blue reinforcements, whose dice give the rebel no cards
    light_first: float = 0.0  # and green ones with a small die, for each face fewer
    set_up: str = ""  # the government's ready-made deployment, if it has a favourite
    sabotage: bool = False  # whether partisans go covert only near enemy supply lines, and rather than fight


PLAIN = Style()

# tools/tune_styles.py tests these. The rebel lives on cards, so the government does best to give it few.
USUAL: dict[Side, Style] = {
    "government": Style(
        boldness=0.4,
        thrift=3.0,
        wariness=1.2,
        urge=0.12,
        card=0.7,
        menace=0.0,
        exposure=0.1,
        alarm=0.25,
        patience=0.9,
        hoard=30,
        blue_first=0.15,
        light_first=0.05,
        set_up="heartland",
    ),
    "rebel": Style(
        boldness=0.8,
        stealth=False,
        thrift=0.5,
        wariness=1.4,
        urge=3.0,
        card=0.5,
        menace=0.6,
        ground=0.2,
        exposure=0.0,
        alarm=2.0,
        assault=1.0,
        patience=0.9,
        hoard=30,
    ),
}
_DUG_IN = replace(USUAL["rebel"], boldness=0.6, thrift=1.5, wariness=1.8, urge=1.0, alarm=0.2)
# A partisan that hides for no purpose is one fewer to take cities, and that loses games.
_LURKING = replace(USUAL["rebel"], stealth=True, sabotage=True)
_LAST_TURNS = 4


def styles_for(position: Position, side: Side, count: int, dice: Dice) -> list[Style]:
    """Digging in wins no ground, so it is tried only shortly before a count of cities."""
    options, models = position.options, [USUAL[side]]
    turns_left = (options.turn_limit or 0) - position.turn
    if side == "rebel" and options.cities_at_limit and turns_left < _LAST_TURNS:
        models.append(_DUG_IN)
    styles = [*models, _LURKING] if side == "rebel" else list(models)
    return [*styles, *(_varied(models[n % len(models)], dice) for n in range(count - len(styles)))]


def _varied(style: Style, dice: Dice) -> Style:
    """Like it, but more often bolder than meeker, so that some plan will do when it must attack."""

    def between(least: float, most: float) -> float:
        return float(least * (most / least) ** chance(dice))

    return replace(
        style,
        boldness=style.boldness * between(0.6, 3),
        thrift=style.thrift * between(0.4, 1.6),
        wariness=style.wariness * between(0.6, 1.6),
        urge=style.urge * between(0.5, 2),
    )
