"""The log of umpires' acts, for anyone to read."""

from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, lines, paragraphs, when
from bot.host.core.people import Place
from bot.host.core.table import Table
from bot.host.umpire.authority import about_subject, wording
from db import acts, steps
from db.acts import Act

_MOST_SHOWN = 25


def revealed(table: Table, step_id: int | None, carried_out: set[int]) -> bool:
    """Whether a step's orders are public yet."""
    return table.over or (table.open_book and step_id in carried_out)


def told_in_full(table: Table, act: Act, carried_out: set[int]) -> bool:
    """An edit or a rollback can pass rewritten orders on to a later step, so the next result reveals them."""
    return revealed(
        table, next((step for step in carried_out if step >= (act.step_id or 0)), None), carried_out
    )


def _page(title: str, latest: list[Act], shown: list[bool], more: str) -> Notice:
    entries = []
    for act, public in zip(latest[:_MOST_SHOWN], shown, strict=False):
        secret = act.secret
        if secret and not public:
            secret = "-# The details are secret until the reveal."
        told = wording(act.id, about_subject(act.id, act.told), act.reason != "")
        entries.append(lines(f"-# {when(act.at)}", told, secret))
    closing = ""
    if len(latest) > _MOST_SHOWN:
        closing = f"-# These are the last {_MOST_SHOWN}. {more}"
    elif not latest:
        closing = "No umpire has acted."
    return Notice(paragraphs(f"**{title}**", *reversed(entries), closing))


async def of_game(host: Host, game_id: int) -> Notice:
    table = await host.read_table(game_id)
    async with host.db.transaction() as tx:
        latest = await acts.latest(tx, table.game.guild_id, game_id, _MOST_SHOWN + 1)
        carried_out = await steps.carried_out(tx, game_id)
    shown = [told_in_full(table, act, carried_out) for act in latest]
    return _page(f"Game #{game_id} · Umpires' log", latest, shown, "`/game export` has them all.")


async def of_server(host: Host, place: Place) -> Notice:
    if place.guild_id is None:
        raise Refused("Ask for a server's log in that server.")
    async with host.db.transaction() as tx:
        latest = await acts.latest(tx, place.guild_id, None, _MOST_SHOWN + 1)
    return _page("Set-up changes and bars on this server", latest, [True] * len(latest), "")
