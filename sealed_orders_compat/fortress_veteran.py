"""The first release's Fortress veteran: three plans, each played out twice and judged by rule of thumb."""

from engine.dice import Dice
from engine.fortress.players.judgement import thrift, worth
from engine.fortress.players.opening import opening
from engine.fortress.players.search import drawn_up, played_out
from engine.fortress.players.styles import Style
from engine.fortress.state import View
from engine.players import chance
from engine.protocol import Draft

STYLES = (Style(1.0), Style(1.6, stealth=False), Style(0.7))
TRIALS = 2


def choose(view: View, dice: Dice) -> Draft:
    if view.position.stage == "second":
        return drawn_up(view, (), STYLES[0], dice)
    start, seed = opening(view, dice), dice.roll(2**30, "trials")

    def score(draft: Draft) -> float:
        ends = [played_out(view, draft, seed + n) for n in range(TRIALS)]
        total = sum(worth(end, view.own, end.hand_sizes, thrift(view.position, view.own)) for end in ends)
        return total / TRIALS + 0.2 * chance(dice)

    return max(dict.fromkeys(drawn_up(view, start, style, dice) for style in STYLES), key=score)
