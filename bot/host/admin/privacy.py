"""Showing a user what is kept about them, and erasing it."""

from bot.host.admin.removal import KEPT_FOR
from bot.host.core.host import Host
from bot.host.core.names import side_title
from bot.host.core.notices import Button, Notice, lines, paragraphs
from bot.host.core.pace import span
from bot.host.messages.files import json_file
from bot.host.play import endings
from bot.host.timing import absences
from db import games, people
from engine.text import counted

_STAYS = (
    "Games keep their moves, under a side's name and not yours. Your id stays in a bar, in other people's blocks, "
    "and in a game whose secrets you saw until it ends. Messages already in Discord, and the operator's backups, "
    "are beyond my reach."
)


async def heard_from(host: Host, user_id: int) -> None:
    """Someone who uses the bot themselves may be sent DMs about their games."""
    async with host.db.snapshot() as tx:
        stranger = await people.is_stranger(tx, user_id)
    if stranger:
        async with host.db.transaction() as tx:
            await people.no_longer_stranger(tx, user_id)


async def show(host: Host, user_id: int) -> Notice:
    async with host.db.transaction() as tx:
        data = await people.data_of(tx, user_id)
    policy = (
        "To run games I keep your Discord id, your names, what you type to me, and what you do as an umpire. "
        "Whoever runs this bot can read it all. An umpire can read your orders and dispatches, and that is announced. "
        f"A server's games are deleted {span(KEPT_FOR)} after it removes me."
    )
    if not any(data.values()):
        return Notice(paragraphs(f"## Your data\n{policy}", "**I hold nothing about you.**"))
    held = (
        f"**I hold** {counted(len(data['seats']), 'seat')}, {counted(len(data['messages']), 'message')} and "
        f"{counted(len(data['acts_as_umpire']), 'umpire act')} of yours. The file has everything."
    )
    return Notice(
        paragraphs(f"## Your data\n{policy}", held),
        (Button("Delete My Data", "erase", 0, tone="danger"),),
        files=(await json_file("my-data", "All that the bot keeps about you", {"user_id": user_id, **data}),),
    )


async def erase(host: Host, user_id: int, sure: bool) -> Notice:
    async with host.db.transaction() as tx:
        unfinished = [
            game for game in await games.of_user(tx, user_id) if game.status in ("lobby", "playing")
        ]
    if not sure:
        tables = [await host.read_table(game.id) for game in unfinished if game.status == "playing"]
        playing = sum(table.seat_of(user_id) in table.captains for table in tables)
        question = lines(
            "Delete your name, id and messages? It cannot be undone.",
            f"**You would resign {counted(playing, 'running game')}.**" if playing else "",
            f"**You would leave {counted(len(tables) - playing, 'team')}.**" if len(tables) > playing else "",
            f"-# {_STAYS}",
        )
        return Notice(question, (Button("Yes, Delete", "erase", 0, value=1, tone="danger"),))
    for game in unfinished:
        async with host.lock_table(game.id) as table, host.db.transaction() as tx:
            if table.over or not (seat := table.seat_of(user_id)):
                continue
            if seat != table.captain(seat):
                await absences.drop_teammate(host, tx, table, seat, "A teammate has left.")
            elif table.game.status == "lobby":
                await endings.end(host, tx, table, "cancelled", None, "A player withdrew.", seat)
            else:
                winner, why = table.others(seat)[0].side, f"{side_title(table, seat)} resigned."
                await endings.end(host, tx, table, "finished", winner, why, seat)
    async with host.db.transaction() as tx:
        await people.erase(tx, user_id)
    host.forget_pictures()  # they show names
    host.changes.announce_everywhere()  # so that their open pages find their links dead
    await host.db.scrub()
    if host.db.needs_scrub:
        wait = (
            "Your data is out of every game, but a backup is being made, so it is not yet wiped from my disk."
        )
        return Notice(lines(wait, "I will wipe it as soon as that backup ends.", f"-# {_STAYS}"))
    return Notice(lines("Your data is deleted.", f"-# {_STAYS}"))
