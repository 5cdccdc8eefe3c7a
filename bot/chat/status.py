"""Telling the operator how the bot is: `/status`, and what it shares with the health endpoint."""

from typing import Any

import discord
from discord import app_commands

from bot.chat.interactions import Responder
from bot.chat.timekeeper import DeadlineWatcher
from bot.host.admin import health
from bot.host.core.blocks import Heading, Note, Text
from bot.host.core.notices import Notice, Refused, when
from engine.text import counted

_MB = 10**6


def faults_of(watcher: DeadlineWatcher, measured: health.Health) -> list[str]:
    if not watcher.courier.client.is_ready() or watcher.shards_away:
        return ["The bot is not connected to Discord.", *measured.faults]
    if watcher.out_of_touch:
        return [f"Discord has told the bot to wait {watcher.pacer.held_for:.0f} s.", *measured.faults]
    return measured.faults


def _owners(client: discord.Client) -> set[int]:
    if not (application := client.application):
        return set()
    if application.team:
        return {member.id for member in application.team.members if member.role.name != "read_only"}
    return {application.owner.id}


def add_status_command(
    tree: app_commands.CommandTree[Any], responder: Responder, watcher: DeadlineWatcher
) -> None:
    @tree.command(description="For whoever runs this bot: whether it is well")
    async def status(interaction: discord.Interaction) -> None:
        async def work() -> Notice:
            if interaction.user.id not in _owners(interaction.client):
                raise Refused("That is only for the bot's owner. For your own game, use `/game status`.")
            return _report(watcher, await health.measure(responder.host))

        await responder.answer(interaction, work)


def _report(watcher: DeadlineWatcher, now: health.Health) -> Notice:
    faults, statuses = faults_of(watcher, now), watcher.pacer.statuses
    servers = f"{len(watcher.courier.client.guilds):,}, of which {len(watcher.servers_down)} in an outage"
    refused = sum(statuses[status] for status in (401, 403, 429))
    return Notice.of(
        Heading(f"Sealed Orders {health.version()}"),
        *(Text(f"⚠️ {fault}") for fault in faults),
        Text("" if faults else "✅ Connected, and saving."),
        Text(f"**Servers:** {servers}"),
        Text(f"**Games:** {now.open_games:,} open, {now.halted_games} halted, {now.overdue_games} overdue"),
        Text(f"**Posts:** {now.posts_waiting} waiting, {now.posts_failing} failing"),
        Text(f"**Workers:** {now.workers}, with {counted(now.jobs, 'job')}"),
        Text(f"**Database:** {now.database_bytes / _MB:,.1f} MB, with {now.free_bytes / _MB:,.0f} MB free"),
        Text(f"**Last backup:** {when(now.last_backup) if now.last_backup else 'none yet'}"),
        Note(f"Since the start, Discord has refused {refused:,} of {counted(statuses.total(), 'request')}."),
        tone="danger" if faults else "go",
    )
