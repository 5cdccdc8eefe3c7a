"""An umpire changing the position, or turning the game back. History is only ever added to."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from bot.host.core.host import Host
from bot.host.core.notices import Notice, Refused, lines, name_of
from bot.host.core.table import Table, to_json
from bot.host.messages import outbox
from bot.host.play import reopening, turns
from bot.host.timing import absences
from bot.host.umpire.authority import (
    Umpire,
    lock_as_umpire,
    needs_reason,
    note_secrets_seen,
    note_sight_of_the_board,
    record,
)
from db import leagues, steps
from db.steps import Step
from engine.dice import KeyedDice
from engine.protocol import Choice, Draft
from engine.text import listed, quoted, slug
from engine.umpiring import EditError


async def edit(host: Host, umpire: Umpire, game_id: int, text: str) -> Notice:
    async with lock_as_umpire(host, umpire, game_id) as table:
        umpiring = table.hosted.umpiring
        examples = listed([quoted(example) for example in umpiring.edit_examples], "or")
        hint = f"Changes look like {examples}. Put a semicolon between them." if examples else ""
        if hint and slug(text) in ("help", ""):
            return Notice(hint)
        needs_reason(umpire)
        async with host.db.transaction() as tx:
            await note_sight_of_the_board(host, tx, umpire, table)  # even a refusal can say what is on a hex
        try:
            edited = await asyncio.to_thread(
                umpiring.edit, table.state, text, KeyedDice(table.game.shuffle_key)
            )
        except EditError as error:
            raise Refused(lines(f"❌ {error}", "Nothing is changed.", hint)) from None

        saved = reopening.drafted(list(table.drafts.values()))
        drafts, changes = await asyncio.to_thread(_still_legal, table, edited.state, saved), edited.changes
        step = replace(
            turns.successor(table, host.new_key()),
            cause="edit",
            state=to_json(edited.state),
            edit=to_json([change.line for change in changes]),
        )
        told = lines("edited the position.", *dict.fromkeys(f"- {change.told}" for change in changes))
        secret = " ".join(quoted(change.line) for change in changes if change.secret)
        async with host.db.transaction() as tx:
            table = await reopening.reopen(host, tx, table, step, drafts)
            if secret:
                await note_secrets_seen(tx, umpire, table)
            news = await record(host, tx, umpire, table, "edit", told, secret)
            for seat in table.seats:
                if own := [quoted(change.line) for change in changes if change.side == seat.side]:
                    words = f"⚖️ **Game #{game_id}.** The umpire's changes to your side: {', '.join(own)}"
                    await outbox.to_seat(host, tx, seat, Notice(words, silent=True))
            await reopening.tell_all(
                host, tx, table, lines(news, "🎲 The position has changed, so the dice take a new key.")
            )
    return Notice(
        lines(
            *(
                f"✅ {change.told}" + (f" {quoted(change.line)}" if change.secret else "")
                for change in changes
            ),
            f"-# `/umpire rollback` to {table.phase.label} undoes every edit made in it.",
        )
    )


def _still_legal(table: Table, state: Any, drafts: dict[int, Draft]) -> dict[int, Draft]:
    rules = table.rules
    return {
        seat.id: rules.read(rules.view(state, seat.side), (), "\n".join(drafts[seat.id])).draft
        for seat in table.seats
        if seat.id in drafts
    }


def _stops(table: Table, line: Sequence[Step]) -> dict[str, tuple[int, Step]]:
    """Where a game can go back to: the turn, and the first step, with each label."""
    stops: dict[str, tuple[int, Step]] = {}
    for step in line:
        if not (phase := table.phase_at(step)).outcome:
            _, first = stops.setdefault(phase.label, (phase.turn, step))
            if step.copy_of == first.id and step.shuffle_key != first.shuffle_key:
                stops[phase.label] = phase.turn, step  # the same position, with a deck that is still secret
    return stops


async def _line(host: Host, table: Table) -> list[Step]:
    async with host.db.transaction() as tx:
        return await steps.line(tx, table.step.id)


async def stops(host: Host, game_id: int) -> list[Choice]:
    table = await host.read_table(game_id)
    return [Choice(label, label) for label in reversed(_stops(table, await _line(host, table)))]


def _stop_named(table: Table, line: Sequence[Step], typed: str) -> tuple[str, Step]:
    known, wanted = _stops(table, line), slug(typed).replace("setup", "set-up")
    for label, (turn, step) in known.items():
        if wanted in (slug(label), str(turn), f"turn-{turn}", f"turn{turn}") or (wanted, turn) == (
            "set-up",
            0,
        ):
            return label, step
    last = max(turn for turn, _ in known.values())
    raise Refused(
        f"I can't go back to {quoted(typed, 40)}. Pick from the list, or give a turn from `0` (the set-up) to `{last}`."
    )


def _last_played(since: Sequence[Step]) -> tuple[Step, int | None]:
    """Given the steps from a position on: its last showing, and the result that it last had."""
    last = since[0]
    for step in since[1:]:
        if step.cause in ("play", "edit"):
            return last, step.id if step.cause == "play" else last.repeats
        last = step
    return last, last.repeats


async def _check_still_entered(host: Host, table: Table) -> None:
    async with host.db.snapshot() as tx:
        for seat in table.captains if await leagues.is_fixture(tx, table.game.id) else ():
            if (
                seat.user_id
                and not seat.computer
                and not await leagues.entrant_in(tx, table.game.id, seat.user_id)
            ):
                raise Refused(
                    f"{name_of(seat.id)} has left this game's league, so it can't be played again. "
                    "`/umpire end` can change its result."
                )


async def rollback(host: Host, umpire: Umpire, game_id: int, to: str) -> Notice:
    async with lock_as_umpire(host, umpire, game_id, running=False) as table:
        await _check_still_entered(host, table)
        line = await _line(host, table)
        label, target = _stop_named(table, line, to)
        # The end of a game publishes its shuffle key, and with it the order of the deck.
        reshuffle = table.rules.about.shuffles and (
            table.over or target.shuffle_key != table.game.shuffle_key
        )
        since = line[line.index(target) :]
        last, result = _last_played(since)
        unplayed = [target, *takewhile(lambda step: step.cause != "play", since[1:])]
        edits = deck = ""
        if any(step.cause == "edit" for step in since):
            edits = "✏️ The umpire's edits from then on are undone."
        if last.id == table.step.id and not (table.over or table.game.locked):
            raise Refused(f"Game #{game_id} is at {label} now. Name an earlier turn.")
        step = reopening.copy_of(host, table, target, "rollback", reshuffle)
        step = replace(step, repeats=None if reshuffle else result)
        dice = (
            "🎲 If no orders change, this turn keeps its dice. Otherwise they take a new key, as all later dice do."
            if step.repeats
            else "🎲 From here on, all dice take new keys."
        )
        if reshuffle:
            deck = "🃏 The order of the deck was published, so the undrawn cards are reshuffled."
        if table.description.blind:
            lifted = (
                " The end of the game lifted the fog, so both sides may know everything."
                if table.over
                else ""
            )
            deck = (
                f"🌫️ Each side's board goes back too, though its players will remember what they saw.{lifted}"
            )
        async with host.db.transaction() as tx:
            drafts = reopening.drafted(await steps.drafts(tx, unplayed[-1].id))
            if unplayed[-1] != last:  # they were written for an edited position
                drafts = await asyncio.to_thread(_still_legal, table, table.state_at(step), drafts)
            table = await reopening.reopen(host, tx, table, step, drafts)
            news = await record(host, tx, umpire, table, "rollback", f"rolled the game back to {label}.")
            await reopening.tell_all(host, tx, table, lines(news, edits, dice, deck), reshuffle)
            for seat in table.captains:
                if not seat.user_id and seat.id not in table.clock.vacant:
                    await absences.open_seat(host, tx, table, seat)
    return Notice(
        f"Game #{game_id} is back at {label}. The players' orders for it are saved, and they must be ready again."
    )
