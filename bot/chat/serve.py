"""Running the bot until it is told to stop."""

import asyncio
import gc
import os
import signal
import sys
import threading
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path

import discord

from bot.chat.client import SealedOrders
from bot.chat.pacer import Pacer
from bot.chat.transport import TRANSPORT_ERRORS
from bot.host.admin import backups
from bot.host.core.catalog import Catalog
from bot.host.core.host import Host
from bot.host.core.logs import log
from bot.settings import Web

BAD_TOKEN = (
    "Discord rejected the token. In the Developer Portal open your application's Bot page, "
    "press Reset Token, and put the new one in .env as DISCORD_TOKEN."
)
_CLOSED_FOR_BAD_TOKEN, _CLOSED_FOR_GOOD = (
    4004,
    (4012, 4013, 4014),
)  # a version or intents that it does not take
_FIRST_WAIT, _LONGEST_WAIT = 2, 300
_SECONDS_TO_STOP = 9


class CannotServe(Exception):
    """The message is for the operator."""


async def _freeze_when_ready(client: discord.Client) -> None:
    """Code and cached servers last as long as the process. Searching them for garbage stalls the loop."""
    gc.freeze()
    await client.wait_until_ready()
    gc.freeze()


class _Connection:
    """discord.py reconnects after most failures, but gives up on some. Then a new client takes over."""

    def __init__(self, host: Host, token: str) -> None:
        self._host, self._token, self._pacer = host, token, Pacer()
        self.client = SealedOrders(host, self._pacer)

    async def keep_up(self) -> None:
        wait = _FIRST_WAIT
        while True:
            began = time.monotonic()
            cause = await self._run_client()
            wait = _FIRST_WAIT if time.monotonic() - began > _LONGEST_WAIT else wait
            log.warning("The connection to Discord failed (%s). Trying again in %s s", cause, wait)
            self.client = SealedOrders(self._host, self._pacer)
            gc.unfreeze()  # so that the old client can be collected
            await asyncio.sleep(wait)
            wait = min(2 * wait, _LONGEST_WAIT)

    async def _run_client(self) -> str:
        """Gives the cause of a failure that may pass, and raises CannotServe for one that will not."""
        try:
            async with self.client:
                running = asyncio.create_task(self.client.start(self._token))
                settling = asyncio.create_task(_freeze_when_ready(self.client))
                try:
                    await asyncio.shield(running)  # it must outlast the answers that are under way
                finally:
                    settling.cancel()
                    await self.client.close()
                    running.cancel()
        except Exception as error:
            self._raise_if_lasting(error)
            return type(error).__name__
        return "closed"

    def _raise_if_lasting(self, error: Exception) -> None:
        code = error.code if isinstance(error, discord.ConnectionClosed) else None
        if isinstance(error, discord.LoginFailure) or code == _CLOSED_FOR_BAD_TOKEN:
            raise CannotServe(BAD_TOKEN) from None
        if code in _CLOSED_FOR_GOOD or isinstance(error, discord.PrivilegedIntentsRequired):
            raise CannotServe(
                f"Discord closed the connection with code {code or 4014}. Upgrade the bot."
            ) from None
        if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
            raise CannotServe(f"Discord refused a request at the start: {error}") from None
        if isinstance(error, TRANSPORT_ERRORS) and not self._pacer.statuses:  # it has never answered
            raise CannotServe(
                f"Could not reach Discord ({type(error).__name__}). Check the network and try again."
            ) from None


def _stop(serving: asyncio.Task[None]) -> None:
    if serving.cancelling():
        return
    serving.cancel()
    # A thread that is in the middle of a backup cannot be cancelled. The database is safe to leave at any moment.
    last_resort = threading.Timer(_SECONDS_TO_STOP, os._exit, [0])
    last_resort.daemon = True
    last_resort.start()


async def serve(
    token: str,
    database: Path,
    catalog: Catalog,
    schedule: backups.Schedule = backups.Schedule(),  # noqa: B008 - it is frozen
    health_address: tuple[str, int] | None = None,
    web: Web | None = None,
) -> None:
    if warning := backups.starting_afresh(database):
        log.warning("%s", warning)
    async with AsyncExitStack() as started:
        host = await Host.open(database, catalog)
        started.push_async_callback(host.close)
        host.start_workers()
        sys.setswitchinterval(0.0005)  # or a busy thread holds up each step of every answer by 5 ms
        gc.set_threshold(2000, 10, 100)  # a full collection stalls the loop, and finds little
        log.info("Games are kept in %s", database)
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        connection = _Connection(host, token)
        if health_address:
            await _offer_endpoints(*health_address, connection, started)
        if web:
            await _offer_board(web, host, connection, started)
        started.callback(asyncio.create_task(backups.Backups(host, database, schedule).run()).cancel)
        serving = asyncio.create_task(connection.keep_up())
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # Windows
                asyncio.get_running_loop().add_signal_handler(signal_number, _stop, serving)
        with suppress(asyncio.CancelledError):
            await serving
    log.info("Stopped")


async def _offer_endpoints(address: str, port: int, connection: _Connection, started: AsyncExitStack) -> None:
    from bot.chat import endpoints  # its libraries take memory that most bots can do without

    try:
        runner = await endpoints.listen(address, port, lambda: connection.client.deadline_watcher)
    except OSError as error:
        raise CannotServe(
            f"Cannot listen on {address}:{port} ({error.strerror}). Change HEALTH_HOST or HEALTH_PORT."
        ) from None
    started.push_async_callback(runner.cleanup)
    log.info("Monitoring is at http://%s:%s/health and /metrics", address, port)


async def _offer_board(web: Web, host: Host, connection: _Connection, started: AsyncExitStack) -> None:
    from bot.web import api, site  # likewise

    board = api.Api(host, lambda game_id: connection.client.courier.play_on(game_id))
    try:
        await started.enter_async_context(site.serving(board, web.address, web.port, web.url))
    except OSError as error:
        raise CannotServe(
            f"Cannot listen on {web.address}:{web.port} ({error.strerror}). Change WEB_HOST or WEB_PORT."
        ) from None
    host.public_url = web.url
    log.info("The board is at %s, served from http://%s:%s", web.url, web.address, web.port)
    if web.url.startswith("http:"):
        log.warning("PUBLIC_URL is not https, so anyone on a player's network can read their link")
