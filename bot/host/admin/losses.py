"""What a restore loses, for the operator and for the players."""

from dataclasses import dataclass

from bot.host.core.host import Host
from bot.host.core.notices import Notice
from bot.host.messages import outbox
from db.copies import Outline
from db.database import Transaction
from engine.text import listed

UNKNOWN = "The old file cannot be read, so any games begun since the backup cannot be named, nor their players told."


@dataclass(frozen=True)
class Loss:
    was: Outline
    now: Outline | None  # in the backup


def between(replaced: dict[int, Outline] | None, backup: dict[int, Outline]) -> list[Loss] | None:
    if replaced is None:
        return None
    return [
        Loss(was, now)
        for was in replaced.values()
        if not (now := backup.get(was.id))
        or (now.status, now.step_id, now.players.keys()) != (was.status, was.step_id, was.players.keys())
    ]


def _stage(game: Outline) -> str:
    played = f"in play after turn {game.turn}" if game.turn else "in play at its start"
    return {"lobby": "waiting for a player", "playing": played}.get(game.status, game.status)


def described(loss: Loss) -> str:
    was = loss.was
    names = ["".join(filter(str.isprintable, name)) for name in was.players.values()]
    game = f"Game #{was.id} ({was.kind}: {listed(names) or 'no players'})"
    if loss.now is None:
        return f"{game} is lost. It was {_stage(was)}."
    return f"{game} goes back to where the backup has it: {_stage(loss.now)}."


async def tell_players(host: Host, tx: Transaction, lost: list[Loss]) -> None:
    """Those who still hold a seat in a running game hear of it with their new card."""
    for loss in lost:
        was, now = loss.was, loss.now
        if now is None and was.status == "cancelled":
            continue
        outcome = (
            "is lost, because it began after that backup" if now is None else "is back where it stood then"
        )
        text = f"🗄️ My records had to be restored from a backup. Game #{was.id} {outcome}. I am sorry."
        if now is None:
            text += " `/game new` starts another."
        for user_id in was.players:
            if not (now and now.status == "playing" and user_id in now.players):
                await outbox.to_person(host, tx, user_id, Notice(text))
        if now is None and was.channel_id:
            await outbox.to_channel(host, tx, was.channel_id, Notice(text))
