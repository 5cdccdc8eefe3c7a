"""The public messages and the clock's wording, as they were when they took a whole table."""

from collections.abc import Sequence

from msgspec import structs

from bot.host.core import visible
from bot.host.core.names import side_and_player, waited_for
from bot.host.core.notices import BoardRef, Button, Notice, lines
from bot.host.core.table import Table
from bot.host.messages import announcements, clock_wording
from db.games import Seat
from db.steps import Step
from sealed_orders_compat.pictures import of_result


def card(table: Table) -> Notice:
    return announcements.card(visible.game(table))


def open_seats(table: Table) -> list[Button]:
    return announcements.open_seats(visible.game(table))


def result(table: Table) -> str:
    return announcements.result(visible.game(table))


def play_buttons(table: Table) -> tuple[Button, ...]:
    return announcements.play_buttons(visible.game(table))


def ended(table: Table) -> Notice:
    return announcements.ended(visible.game(table))


def halted(table: Table, for_good: bool = False) -> Notice:
    return announcements.halted(visible.game(table), for_good)


def _sealed(table: Table, notice: Notice) -> Notice:
    """With the seals in full, since a proof is made from what only the database has."""
    view = visible.turn(table)
    words = [line for line in notice.text.split("\n") if not line.startswith("-# Proof")]
    words.append(f"-# Seal on the next dice: {view.dice_seal}")
    if view.rules.about.shuffles:
        words.append(f"-# Seal on the shuffles: {view.shuffle_seal}")
    return Notice("\n".join(words), notice.buttons, BoardRef(view.step_id), attested=True)


def opening(table: Table) -> Notice:
    return _sealed(table, announcements.opening(visible.turn(table), ""))


def locked(table: Table, hashes: Sequence[tuple[Seat, str]], note: str = "") -> Notice:
    return announcements.locked(visible.turn(table), hashes, note)


def reopened(table: Table, news: str, reshuffled: bool = False) -> Notice:
    return _sealed(table, announcements.reopened(visible.turn(table), news, ""))


def returned(table: Table, seat: Seat) -> Notice:
    return announcements.returned(visible.turn(table), seat)


def readiness(table: Table, seat: Seat) -> Notice:
    view = visible.turn(table)
    if seat not in view.ready:
        return Notice(f"↩️ {side_and_player(view, seat)} is no longer ready.")
    return Notice(
        f"✅ {side_and_player(view, seat)} is ready. Waiting for {waited_for(view) or 'the pause to end'}."
    )


def unreachable(table: Table, seat: Seat) -> Notice:
    return announcements.unreachable(visible.turn(table), seat)


def retrospect(table: Table) -> Notice | None:
    return announcements.whole_game_film(visible.turn(table)) if table.open_step else None


def told(table: Table, before: Step, after: Step) -> str:
    return announcements.report(
        table.rules, visible.step(table.hosted, before), visible.step(table.hosted, after)
    )


def terms_of(table: Table) -> str:
    return clock_wording.terms_of(visible.game(table))


def waiting(table: Table) -> str:
    return clock_wording.waiting(visible.game(table))


def results(table: Table, before: Step, keyed: Step | None = None, salts: str = "") -> Notice:
    keyed = keyed or before
    text = lines(
        told(table, before, table.step),
        result(table) if table.over else "",
        announcements.rerolled(keyed.id != before.id) if before.repeats else "",
        salts,
        f"-# Key to these dice: {keyed.dice_key.hex()}",
        f"-# Shuffle key: {table.game.shuffle_key.hex()}"
        if table.over and table.rules.about.shuffles
        else "",
    )
    return structs.replace(
        _sealed(table, Notice(text, play_buttons(table))), extras=of_result(table, table.step.id)
    )
