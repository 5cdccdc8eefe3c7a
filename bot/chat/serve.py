"""Running the bot until it is told to stop."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress
from pathlib import Path

import discord

from bot.chat.client import SealedOrders
from bot.chat.transport import TRANSPORT_ERRORS
from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.host.core.logs import log

_BAD_TOKEN = 4004


class CannotServe(Exception):
    """The message is for the operator."""


async def _freeze_when_ready(client: discord.Client) -> None:
    """Code and cached servers last as long as the process. Searching them for garbage stalls the loop."""
    gc.freeze()
    await client.wait_until_ready()
    gc.freeze()


async def serve(token: str, database: Path, catalog: Catalog) -> None:
    host = await Host.open(database, catalog)
    host.start_workers()
    sys.setswitchinterval(0.0005)  # or a busy thread holds up each step of every answer by 5 ms
    log.info("Games are kept in %s", database)
    stop = asyncio.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal_number, stop.set)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        async with SealedOrders(host) as client:
            settling = asyncio.create_task(_freeze_when_ready(client))
            running, stopping = asyncio.create_task(client.start(token)), asyncio.create_task(stop.wait())
            await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
            stopping.cancel()
            settling.cancel()
            await client.close()
            running.cancel()
            with suppress(asyncio.CancelledError):
                await running
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if (code := getattr(error, "code", _BAD_TOKEN)) != _BAD_TOKEN:
            raise CannotServe(
                f"Discord closed the connection with code {code}. Start the bot again."
            ) from None
        raise CannotServe(
            "Discord rejected the token. In the Developer Portal open your application's Bot page, "
            "press Reset Token, and put the new one in .env as DISCORD_TOKEN."
        ) from None
    except (*TRANSPORT_ERRORS, discord.GatewayNotFound) as error:
        if isinstance(error, discord.HTTPException) and error.status < 500:
            raise CannotServe(f"Discord refused a request at the start: {error}") from None
        raise CannotServe(
            f"Could not reach Discord ({type(error).__name__}). Check the network and try again."
        ) from None
    finally:
        await host.close()
    log.info("Stopped")
