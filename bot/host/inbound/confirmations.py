"""Asking an umpire before an act that publishes secrets, since a mistyped number could not be undone."""

from dataclasses import replace
from typing import Literal

import msgspec

from bot.host.community import league_rulings, leagues
from bot.host.community.season import entrant_name
from bot.host.core.host import Host
from bot.host.core.names import side_and_team
from bot.host.core.notices import Button, Notice, Refused, lines, link_to
from bot.host.core.pace import MINUTE
from bot.host.core.table import Table, to_json
from bot.host.umpire import authority, rulings, timekeeping
from bot.host.umpire.authority import Umpire
from db import acts
from engine.text import counted, listed

_STANDS_FOR = 15 * MINUTE


class _Act(msgspec.Struct):
    kind: Literal["end", "resolve", "cancel league", "withdraw"]
    target: int  # a game or a league
    reason: str
    result: str = ""
    step: int = 0
    entrant: int = 0


async def _ask(host: Host, umpire: Umpire, act: _Act, label: str, *question: str) -> Notice:
    authority.needs_reason(umpire)
    async with host.db.transaction() as tx:
        held = await acts.hold(tx, umpire.person.id, host.now(), to_json(act))
    game_id = act.target if act.kind in ("end", "resolve") else 0
    button = Button(label, "u-confirm", game_id, value=held, tone="danger")
    return Notice(lines(*question, "-# Nothing happens unless you press it."), (button,))


def _players(table: Table) -> str:
    sides = " against ".join(side_and_team(table, seat) for seat in table.captains)
    return f"It is {sides}, at {table.phase.label} in {link_to(table.game.id)}."


async def end(host: Host, umpire: Umpire, game_id: int, result: str) -> Notice:
    table = await authority.read_as_umpire(host, umpire, game_id, running=False)
    if table.game.status != "playing":  # it has no secrets to publish
        return await rulings.end(host, umpire, game_id, result)
    *_, words = rulings.verdict_for(table, result)
    return await _ask(
        host,
        umpire,
        _Act("end", game_id, umpire.reason, result),
        f"Yes, End Game #{game_id}",
        f"**End game #{game_id} with {words}?**",
        _players(table),
        "That publishes both sides' secrets, which no rollback can take back.",
    )


async def resolve(host: Host, umpire: Umpire, game_id: int) -> Notice:
    """In the game's own thread there is no number to mistype."""
    table = await authority.read_as_umpire(host, umpire, game_id)
    secret_orders = any(table.lines(seat) for seat in table.seats) and not (
        table.game.locked or table.clock.pause
    )
    if umpire.place.channel_id == table.game.thread_id or not secret_orders:
        return await timekeeping.resolve(host, umpire, game_id)
    return await _ask(
        host,
        umpire,
        _Act("resolve", game_id, umpire.reason, step=table.step.id),
        f"Yes, Resolve Game #{game_id}",
        f"**Run the orders of game #{game_id} as they stand?**",
        _players(table),
        "Each side then sees what the other did.",
    )


async def cancel_league(host: Host, umpire: Umpire, league_id: int) -> Notice:
    return await _about_league(host, umpire, _Act("cancel league", league_id, umpire.reason), None)


async def withdraw(host: Host, umpire: Umpire, league_id: int, member_id: int) -> Notice:
    if member_id == umpire.person.id:
        return await leagues.withdraw_entrant(host, umpire, league_id, member_id, sure=False)
    return await _about_league(host, umpire, _Act("withdraw", league_id, umpire.reason), member_id)


async def _about_league(host: Host, umpire: Umpire, act: _Act, member_id: int | None) -> Notice:
    async with league_rulings.ruling_on(host, umpire, act.target) as (_, loaded):
        act.entrant = league_rulings.entrant_of(loaded, member_id).id if member_id else 0
    ending = [
        f"#{each.game_id} ({entrant_name(each.first)} v {entrant_name(each.second)})"
        for each in loaded.fixtures
        if each.status == "playing" and act.entrant in (0, each.first, each.second)
    ]
    if not ending:
        return await _carry_out(host, umpire, act)
    verb = f"Withdraw {entrant_name(act.entrant)} from" if member_id else "Cancel"
    warning = f"That ends {counted(len(ending), 'running game')}, and publishes the players' secrets: {listed(ending)}."
    label = "Yes, Withdraw Them" if member_id else "Yes, Cancel the League"
    return await _ask(host, umpire, act, label, f"{verb} {loaded.title}?", warning)


async def confirmed(host: Host, umpire: Umpire, button: Button) -> Notice:
    await authority.server_of(host, umpire)
    if button.game:
        await authority.read_as_umpire(host, umpire, button.game, running=False)
    async with host.db.transaction() as tx:
        stored = await acts.take_held(tx, button.value, umpire.person.id, host.now() - _STANDS_FOR)
    if not stored:
        raise Refused(
            "That question has lapsed or been answered, so I have done nothing. Give the command again."
        )
    act = msgspec.json.decode(stored, type=_Act)
    return await _carry_out(host, replace(umpire, reason=act.reason), act)


async def _carry_out(host: Host, umpire: Umpire, act: _Act) -> Notice:
    match act.kind:
        case "end":
            if (await host.read_table(act.target)).over:
                raise Refused(
                    f"Game #{act.target} has ended meanwhile. Give the command again to change its result."
                )
            return await rulings.end(host, umpire, act.target, act.result)
        case "resolve":
            return await timekeeping.resolve(host, umpire, act.target, act.step)
        case "cancel league":
            return await leagues.cancel(host, umpire, act.target)
    async with leagues.here(host, umpire.place, act.target) as (_, loaded):
        member_id = next((each.user_id for each in loaded.entrants if each.id == act.entrant), None)
    return await leagues.withdraw_entrant(host, umpire, act.target, member_id or 0, sure=True)
