"""Play each tutorial as a pupil who always presses Try It, and print how often that wins.

python -m tools.tutorials [GAMES]
"""

import sys

from bot.games import CATALOG
from bot.host.core.keywords import take_apart
from engine import selfplay
from engine.dice import KeyedDice


def followed(hosted, tutorial, view):
    """The draft once the lessons have no more orders to give."""
    draft = hosted.rules.opening_draft(view)
    while example := tutorial.lesson(view, draft).example:
        reading = hosted.rules.read(view, draft, dict(take_apart(example).parts)["orders"])
        assert reading.draft != draft and not reading.any_refused, example
        draft = reading.draft
    return draft


def play(hosted, tutorial, seed, watch=lambda view, draft: None):
    """Whether the pupil wins, and on which turn the game ends."""
    rules, dice = hosted.rules, KeyedDice.seeded(seed)
    state = rules.start(rules.settle(tutorial.settings, dice), dice)
    while not (phase := rules.phase(rules.view(state, None))).outcome:
        drafts = {side.key: () for side in rules.about.sides}
        for side in phase.acting:
            view = rules.view(state, side)
            if side == tutorial.side:
                drafts[side] = followed(hosted, tutorial, view)
                watch(view, drafts[side])
            else:
                drafts[side] = selfplay.draft_by(hosted.players, tutorial.opponent, view, dice)
        state = rules.resolve(state, drafts, dice, dice).state
    return phase.outcome.winner == tutorial.side, phase.turn


def main():
    games = int(sys.argv[1]) if sys.argv[1:] else 100
    for hosted in CATALOG:
        for side, tutorial in hosted.players.tutorials.items():
            wins, turns = map(
                sum, zip(*(play(hosted, tutorial, 1000 + n) for n in range(games)), strict=True)
            )
            print(f"{hosted.rules.about.title}, {side}: won {wins} of {games}, in {turns / games:.1f} turns")


if __name__ == "__main__":
    main()
