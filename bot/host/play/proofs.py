"""The one hash under a result, which stands for that moment's seals, keys, receipts and salts."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from bot.host.core.table import Table
from db import receipts, steps
from db.database import Transaction
from db.steps import Step
from engine.dice import commitment


@dataclass(frozen=True)
class Proof:
    game: int
    step: str  # the one that has just opened
    seal: str
    shuffle_seal: str | None
    key: str | None  # to the dice that led to it
    receipts: Sequence[tuple[int, str, str | None]]  # each one's seat, hash, and salt if that is public

    @property
    def text(self) -> str:
        lines = [f"game {self.game} step {self.step}"]
        for seat, hashed, salt in self.receipts:
            lines.append(f"receipt {seat} {hashed}")
            if salt:
                lines.append(f"salt {seat} {salt}")
        for name, value in (("key", self.key), ("seal", self.seal), ("shuffle seal", self.shuffle_seal)):
            if value:
                lines.append(f"{name} {value}")
        return "\n".join(lines)

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()


async def of_step(tx: Transaction, table: Table, step: Step) -> Proof:
    """All of it is public once the step has opened, and none of it ever changes."""
    keyed = await steps.get(tx, step.dice_from or 0)
    locked = [each for each in await receipts.of_step(tx, step.previous_id or 0) if keyed and each.locked]
    return Proof(
        table.game.id,
        step.name,
        commitment(step.dice_key),
        commitment(step.shuffle_key) if table.rules.about.shuffles else None,
        keyed.dice_key.hex() if keyed else None,
        [(each.seat_id, each.hash, each.salt if table.open_book else None) for each in locked],
    )
