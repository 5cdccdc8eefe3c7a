"""Notices as programs knew them: with packed buttons, and a league's picture among the boards."""

from typing import Any

from msgspec import structs

from bot.host.core.blocks import prose
from bot.host.core.notices import BoardRef, Notice
from bot.host.core.packing import packed

LEAGUE: Any = "league"  # no longer a kind of board


def as_released(notice: Notice) -> Notice:
    extras = (*notice.extras, BoardRef(notice.standings, kind=LEAGUE)) if notice.standings else notice.extras
    return structs.replace(notice, buttons=tuple(map(packed, notice.buttons)), extras=extras, standings=0)


def as_current(notice: Notice) -> Notice:
    if notice.blocks and prose(notice.blocks) != notice.text:  # the program has reworded it
        notice = structs.replace(notice, blocks=())
    league = next((ref.step for ref in notice.extras if ref.kind == LEAGUE), notice.standings)
    return structs.replace(
        notice, extras=tuple(ref for ref in notice.extras if ref.kind != LEAGUE), standings=league
    )
