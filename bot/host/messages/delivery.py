"""Handing queued posts to a front, in order, and noting how sending each one goes."""

import secrets
from dataclasses import dataclass
from functools import cached_property

import msgspec

from bot.host.core import visible
from bot.host.core.host import Host
from bot.host.core.notices import Notice, link_to, name_of, ping
from bot.host.core.packing import unpacked
from bot.host.core.storage import load_table
from bot.host.messages import announcements, outbox
from db import facts, games, people, posts
from db.database import Transaction
from db.posts import Post

_LONGEST_WAIT, _LONGEST_WAIT_ASIDE = 3600, 300
_GIVE_UP_AFTER = 180  # failures: about a week of hourly tries
_DATABASE_ID = "database_id"
_REFUSED = "Discord refused"
_NOT_POSTED = f"⚠️ {_REFUSED} one of my posts. `/game report` and `/game status` show where the game stands."


def notice_of(post: Post) -> Notice:
    stored = msgspec.json.decode(post.body)
    # An earlier release stored a league's picture as a board, and its buttons packed.
    for ref in stored.get("extras", ()):
        if ref.get("kind") == "league":
            stored |= {"standings": ref["step"], "extras": ()}
    notice = msgspec.convert(stored, Notice)
    return msgspec.structs.replace(notice, buttons=tuple(map(unpacked, notice.buttons)))


@dataclass
class Delivery:
    """One post on its way to its reader."""

    host: Host
    post: Post

    @cached_property
    def notice(self) -> Notice:
        return notice_of(self.post)

    async def about_to_send(self) -> None:
        """Noted first, so that after a crash we know to look before sending again."""
        if self.post.tried_at is None:
            self.post.tried_at = self.host.now()
            await self._save()

    async def last_message(self) -> int:
        """The last message known to have reached this reader."""
        async with self.host.db.transaction() as tx:
            return await posts.last_message(tx, self.post)

    async def overtaken(self) -> bool:
        """Whether this is an edit of a lobby's card or of a player's, with a later one waiting."""
        async with self.host.db.snapshot() as tx:
            later = [post for post in await posts.waiting(tx, self.post.game_id) if post.id > self.post.id]
        if self.post.audience == "card":
            return any(post.audience == "card" for post in later)
        return any((post.seat_id, post.body) == (self.post.seat_id, self.post.body) for post in later)

    async def page_sent(self, last: bool) -> None:
        self.post.pages_sent += 1
        self.post.tried_at, self.post.done = None, last
        await self._save()

    async def try_later(self, at_least: float = 0) -> None:
        post = self.post
        post.failures += 1
        longest = _LONGEST_WAIT_ASIDE if post.set_aside else _LONGEST_WAIT
        post.due_at = self.host.now() + max(at_least, min(longest, 2 ** min(post.failures, 12)))
        post.done = post.failures >= _GIVE_UP_AFTER
        await self._save()

    async def put_off(self, seconds: float) -> None:
        """Like `try_later`, when nothing has failed."""
        self.post.due_at = self.host.now() + seconds
        await self._save()

    async def drop(self) -> None:
        self.post.done = True
        await self._save()

    async def nonce(self) -> str:
        """It names the database too, since a new one numbers its posts from 1 again."""
        async with self.host.db.transaction(brief=True) as tx:
            if not (database_id := await facts.get(tx, _DATABASE_ID)):
                await facts.put(tx, _DATABASE_ID, database_id := secrets.token_hex(4))
        return f"{database_id}-{self.post.id}-{self.post.pages_sent}"

    async def for_a_stranger(self, user_id: int) -> bool:
        async with self.host.db.snapshot() as tx:
            return await people.is_stranger(tx, user_id)

    async def redirect(self, channel_id: int) -> None:
        """Send a post for the thread to this channel instead, now and after any crash."""
        self.post.address = channel_id
        await self._save()

    async def dms_closed(self, why: str = "I can't DM you") -> None:
        """Drop a DM that cannot be sent. If it was a call to act, call the player in the thread instead."""
        async with self.host.db.transaction() as tx:
            await self._call_in_thread(tx, why)
            self.post.done = True
            await posts.save(tx, self.post)

    async def set_aside(self) -> None:
        """Like `dms_closed`, for a block that will pass: the DM is still sent when it can be."""
        async with self.host.db.transaction() as tx:
            await self._call_in_thread(tx, "Discord is holding up my DM")
            self.post.set_aside, self.post.due_at = True, self.host.now() + 60
            self.post.done = self.notice.urgent  # a reminder would be out of date
            await posts.save(tx, self.post)

    async def refused(self, code: int) -> None:
        """Drop a post that Discord will never take, and tell its readers and the umpire."""
        host, post = self.host, self.post
        async with host.db.transaction() as tx:
            # Telling of a refusal that is itself refused would never end.
            if post.audience in ("seat", "thread") and _REFUSED not in self.notice.text:
                table = await load_table(tx, host.catalog, post.game_id)
                if post.audience == "thread":
                    what = f"a post in {link_to(post.game_id)}"
                    await outbox.to_thread(host, tx, table, Notice(_NOT_POSTED))
                else:
                    what = f"my DM to {name_of(post.seat_id or 0)}"
                    await self._call_in_thread(tx, f"{_REFUSED} my DM")
                news = f"⚠️ Game #{post.game_id}: {_REFUSED} {what}, with code {code}. The game goes on."
                await outbox.to_umpire(host, tx, table, Notice(news))
            post.done = True
            await posts.save(tx, post)

    async def _call_in_thread(self, tx: Transaction, why: str) -> None:
        host, notice = self.host, self.notice
        if self.post.audience != "seat" or self.post.set_aside:
            return
        table = await load_table(tx, host.catalog, self.post.game_id)
        seat, playing = table.seat(self.post.seat_id), table.game.status == "playing"
        if seat and playing and any(button.action == "reply" for button in notice.buttons):
            call = Notice(f"✉️ {ping(seat.id)}, there is something for you, but {why}.", notice.buttons[-1:])
            await outbox.to_thread(host, tx, table, call)
        if not (seat and playing and seat in table.awaited) or seat.id in table.clock.vacant:
            return
        if notice.urgent:
            await outbox.to_thread(host, tx, table, Notice(f"{ping(seat.id)} {notice.text}", notice.buttons))
        elif (
            notice.board and notice.board.step == table.step.id and not (notice.card and notice.card.in_place)
        ):
            await outbox.to_thread(host, tx, table, announcements.unreachable(visible.turn(table), seat, why))

    async def _save(self) -> None:
        async with self.host.db.transaction(brief=True) as tx:
            await posts.save(tx, self.post)


async def games_waiting(host: Host, guild_id: int | None = None) -> list[int]:
    async with host.db.transaction() as tx:
        return await posts.games_waiting(tx, host.now(), guild_id)


async def next_for(host: Host, game_id: int) -> Delivery | None:
    """The next post to send. Each reader gets theirs in order, and one who cannot be reached holds up nobody else."""
    async with host.db.snapshot() as tx:
        waiting = await posts.waiting(tx, game_id)
        game = await games.get(tx, game_id) if waiting else None
    held_up: set[tuple[str, int | None]] = set()
    if game and not (game.card_id or game.thread_id) and any(post.audience == "card" for post in waiting):
        held_up.add(("thread", None))  # it will hang from the card
    for post in waiting:
        reader = (post.audience, None if post.audience == "thread" else post.seat_id or post.address)
        if reader not in held_up and post.due_at <= host.now():
            return Delivery(host, post)
        if not post.set_aside:
            held_up.add(reader)
    return None
