"""Checking a result that was not reached on the board against the ways in which the host can end a game."""

import re

from bot.host.proof.findings import Findings
from bot.host.proof.record import Record
from engine.protocol import About

_LOSER = re.compile(r"(?P<side>.+?) (?:resigned\.|forfeited: .*|fell silent, and .* claimed the win\.)")
_AGREED, _WITHDREW = "The players agreed it.", "A player withdrew from its league."


def check_off_the_board(record: Record, about: About, found: Findings) -> None:
    names = {side.key: side.name for side in about.sides}
    rulings = [act.told for act in record.log if act.kind == "end" and act.step == record.steps[-1].name]
    if record.winner is not None and (record.winner not in names or record.status == "cancelled"):
        holds = False
    elif rulings:
        verdict = f"a win for {names[record.winner]}" if record.winner else "a draw"
        holds = rulings[-1].endswith("no result." if record.status == "cancelled" else f"{verdict}.")
    elif record.status == "cancelled":
        holds = True
    elif loser := _LOSER.fullmatch(record.ending):
        holds = bool(record.winner) and loser["side"] in {names[key] for key in names if key != record.winner}
    else:
        holds = record.ending == (_WITHDREW if record.winner else _AGREED)
    found.expect(
        holds, "The result follows neither from the board nor from a resignation, forfeit, draw or ruling."
    )
    found.result_unchecked = True
    found.skip("The result, which was not decided on the board: see the thread.")
