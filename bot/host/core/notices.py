"""What the host says, in a form that any front can show.

Stored text holds no names. It holds marks that stand for a person, a game or a time, filled in on sending.
"""

import re
from typing import Any, Literal

from msgspec import Struct, structs

from bot.host.core.blocks import Block, Divider, Gap, Heading, blocks_in, prose
from db.games import Game

MARK = re.compile("\ue000([a-z]+):([0-9]+)\ue001")

Action = Literal[
    "join", "cancel", "write", "ready", "unready", "choose", "file", "confirm", "discard", "undo",
    "answer", "stay-ready",
    "status", "board", "report", "rules", "resign", "draw", "no-draw",
    "decline", "block", "take-seat", "claim", "pause", "no-pause", "resume", "log", "export", "verify", "erase",
    "suggest", "lesson", "caretaker", "panel", "menu", "pick", "replay", "debrief", "open-map",
    "orders", "dice", "proof", "film", "more", "briefing", "receipt", "words",
    "rule", "topic", "chapter", "help", "commands", "settings", "setting", "new", "tutorial",
    "dispatches", "reply", "review", "u-confirm", "u-view",
    "rematch", "follow", "l-join", "l-leave", "l-show",
    "u-desk", "u-pause", "u-resume", "u-extend", "u-resolve", "u-look", "u-review", "u-rewrite", "u-carry",
]  # fmt: skip
Tone = Literal["plain", "main", "go", "danger"]


class Button(Struct, frozen=True):
    label: str
    action: Action
    game: int  # 0 if it belongs to no one game
    step: int = 0  # the step that it was made for, where that matters
    value: int = 0
    tone: Tone = "plain"
    kind: str = ""  # the kind of game whose rules it shows
    options: tuple[tuple[str, str], ...] = ()  # labels and tokens, which make it a list to choose from
    row: int | None = None
    league: int = 0
    path: str = ""  # the choices that lead to it in a game's menu, with _ between them
    in_panel: bool = False  # an ordinary button on a card, whose answer takes the card's place
    details: tuple[str, ...] = ()  # a few words under each option
    url: str = ""  # which makes it a link


def game_button(game: Game, label: str, action: Action, value: int = 0, tone: Tone = "plain") -> Button:
    """A button for a game at its open step."""
    return Button(label, action, game.id, game.step_id or 0, value, tone)


class BoardRef(Struct, frozen=True):
    """A picture to draw: a step as one side, or the public, sees it."""

    step: int
    side: str | None = None
    place: str = ""
    kind: Literal["board", "scene", "preview", "film", "close-up", "story", "chart"] = "board"
    draft: tuple[str, ...] = ()  # for a preview


class Attachment(Struct, frozen=True):
    name: str
    about: str
    data: bytes


class CardTag(Struct, frozen=True):
    """Marks a notice as a player's card for a game. Their DMs hold only one, so a newer card replaces it."""

    game: int
    step: int
    remains: "Notice"  # what is left of it then
    showing: str = ""  # the orders and readiness that it shows, to tell whether they have changed since
    note: str = ""  # why it was sent
    in_place: bool = False  # it only brings the last card up to date
    fleeting: bool = False  # its step is locked, and the next step's card will say all that it does
    changed: bool = False  # it answers a change to the orders or to being ready
    interim: bool = False  # it only shows what is saved, to a player who has more to order


class Notice(Struct, frozen=True):
    """`Notice.of` makes one from blocks. One that is a few plain lines is made from its text."""

    text: str  # all its words, for a front that lays nothing out
    buttons: tuple[Button, ...] = ()
    board: BoardRef | None = None
    title: str = ""  # of a lobby's card
    urgent: bool = False  # a DM that must be said in the thread if it cannot be sent; so it is no secret
    files: tuple[Attachment, ...] = ()
    extras: tuple[BoardRef, ...] = ()  # shown after the board, and left out if there is nothing to show
    attested: bool = False  # it holds a seal or a receipt, so its message must never be marked as edited
    standings: int = 0  # a league, whose table or bracket is drawn under the text
    blocks: tuple[Block, ...] = ()
    tone: Tone = "plain"
    silent: bool = False  # it is not worth a push notification
    card: CardTag | None = None

    @classmethod
    def of(cls, *blocks: Block, **rest: Any) -> "Notice":
        """Blocks that have no words are left out."""
        kept = tuple(block for block in blocks if block.text or isinstance(block, Gap | Divider))
        return cls(prose(kept), blocks=kept, **rest)

    def followed_by(self, *blocks: Block) -> "Notice":
        content = (*self.content, *blocks)
        return structs.replace(self, title="", text=prose(content), blocks=content)

    @property
    def content(self) -> tuple[Block, ...]:
        title = [Heading(self.title)] if self.title else []
        return (*title, *(self.blocks or blocks_in(self.text)))

    @property
    def only_a_film(self) -> bool:
        """Its words are a caption, so a front that shows no films leaves it out."""
        return any(ref.kind == "story" for ref in self.extras)


class Refused(Exception):
    """What was asked cannot be done as it stands. The notice says why, to the person who asked."""

    def __init__(self, text: str, *buttons: Button) -> None:
        super().__init__("refused")
        self.notice = Notice(text, buttons)


def mark(kind: str, number: int) -> str:
    return f"\ue000{kind}:{number}\ue001"


def name_of(seat_id: int) -> str:
    return mark("name", seat_id)


def ping(seat_id: int) -> str:
    return mark("ping", seat_id)


def link_to(game_id: int) -> str:
    return mark("link", game_id)


def umpire_of(game_id: int) -> str:
    return mark("umpire", game_id)


def when(moment: float) -> str:
    return mark("time", int(moment))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def lines(*parts: str) -> str:
    return "\n".join(part for part in parts if part)
