"""What the page can ask. Each request is a POST of JSON, with the link's secret as its bearer token."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, Any, TypeVar

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from bot.host.board import acting, desk, past, readers, sandbox, words
from bot.host.board.readers import Reader
from bot.host.core.host import Host
from bot.host.core.logs import log_failure
from bot.host.core.notices import Refused
from bot.host.core.workers import on_behalf_of
from bot.host.seating import links
from bot.host.seating.links import DeadLink
from bot.web import guards
from bot.web.replies import as_json, refusal
from engine.protocol import SettingError

T = TypeVar("T")
PlayOn = Callable[[int], Awaitable[None]]

LONGEST_WAIT = 50  # seconds, which is less than a proxy usually allows
_CARD_WAITS = 1.5  # seconds, so that a run of touches makes one edit in Discord
_DEAD = "This link no longer works. Press **Open Map** on your card in Discord for a new one."
_FAULT = "Something went wrong on the server. Your saved orders are safe. Try again in a moment."


class _Asked(Struct):
    path: acting.Path = ()
    step: Annotated[int, Meta(ge=0, le=2**53)] = 0
    for_orders: bool = False
    stamp: str = ""


async def body_of(request: web.Request, form: type[T]) -> T:
    async with asyncio.timeout(guards.SECONDS_TO_ASK):
        return msgspec.json.decode(await request.read(), type=form)


class Api:
    def __init__(self, host: Host, play_on: PlayOn) -> None:
        self.host, self._play_on = host, play_on
        self._throttle = guards.Throttle()
        self._tasks: set[asyncio.Task[Any]] = set()

    @web.middleware
    async def explained(self, request: web.Request, handler: Any) -> web.StreamResponse:
        """Every failure as words for the page."""
        try:
            response: web.StreamResponse = await handler(request)
        except DeadLink:
            return refusal(401, _DEAD)
        except guards.TooMany:
            return refusal(429, "That is too many requests at once. Wait a moment, or close a tab.")
        except Refused as refused:
            return refusal(409, await words.filled_in(self.host, refused.notice.text))
        except SettingError as error:
            return refusal(409, str(error))
        except web.HTTPRequestEntityTooLarge:
            return refusal(413, f"That is more than {guards.MOST_BYTES // 1024} KB, so I have not read it.")
        except web.HTTPException as error:
            return refusal(error.status, error.reason)
        except (msgspec.DecodeError, UnicodeError, RecursionError, TimeoutError, ConnectionError):
            return refusal(400, "I could not read that request, or it is past a limit. Nothing has changed.")
        except Exception as error:
            log_failure("answering a browser", error)
            return refusal(500, _FAULT)
        return response

    async def answer(self, request: web.Request) -> web.Response:
        """Only a wait stops when its page is closed. To stop other work would kill a worker, or strand a turn."""
        work = self._within_limits(request)
        return await (work if request.match_info["what"] == "wait" else asyncio.shield(self._start(work)))

    async def _within_limits(self, request: web.Request) -> web.Response:
        secret = request.headers.get("Authorization", "").removeprefix("Bearer ")
        user_id = (await links.found(self.host, secret)).user_id
        with self._throttle.request_of(user_id), on_behalf_of(user_id):
            answer = await self._answer(request, secret)
        return web.Response(body=answer) if isinstance(answer, bytes) else as_json(answer)

    async def _answer(self, request: web.Request, secret: str) -> Any:
        host, what = self.host, request.match_info["what"]
        forms = {"act": acting.Act, "try": sandbox.Trial, "paint": sandbox.Strokes}
        asked: Any = await body_of(request, forms.get(what, _Asked))
        if what == "wait":
            return await self._wait(secret, asked.stamp)
        reader = await readers.with_link(host, secret)  # afresh, since the body may have been slow to come
        match what:
            case "desk":
                return await desk.desk(host, reader, asked.path)
            case "menu":
                return await desk.menu(host, reader, asked.path)
            case "guide":
                return await desk.guide(host, reader)
            case "act":
                return await self._act(reader, secret, asked)
            case "survey":
                return await past.survey(host, reader)
            case "account":
                return await past.account(host, reader, asked.step)
            case "picture":
                return await past.picture(host, reader, asked.step, asked.for_orders)
            case "film":
                return await past.film(host, reader, asked.step)
            case "try":
                return await sandbox.try_out(host, reader, asked)
            case "paint":
                return await sandbox.paint(host, reader, asked)
        raise web.HTTPNotFound

    async def _wait(self, secret: str, stamp: str) -> dict[str, bool]:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                await readers.after_change(self.host, secret, stamp)
                return {"changed": True}
        return {"changed": False}

    async def _act(self, reader: Reader, secret: str, asked: acting.Act) -> dict[str, Any]:
        outcome = await acting.act(self.host, reader, asked)
        reader = await readers.with_link(self.host, secret)
        self.drive(reader.table.game.id, 0 if reader.table.game.locked else _CARD_WAITS)
        return {"outcome": outcome, "desk": await desk.desk(self.host, reader, outcome.path)}

    def drive(self, game_id: int, delay: float = 0) -> None:
        async def soon() -> None:
            await asyncio.sleep(delay)
            try:
                with on_behalf_of(None):
                    await self._play_on(game_id)
            except Exception as error:
                log_failure(f"attending to game #{game_id}", error)

        self._start(soon())

    def _start(self, work: Awaitable[T]) -> "asyncio.Task[T]":
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        if not task.cancelled():
            task.exception()  # or asyncio would log the message of one that no page is left to hear

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
