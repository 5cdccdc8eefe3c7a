"""Questions that one tap answers. A button is too small to hold an order, so the orders on offer are stored."""

import re
from dataclasses import replace

from bot.host.core.host import Host
from bot.host.core.notices import Button, Refused
from bot.host.core.views import SeatView
from bot.host.messages.answers import Question, offers
from bot.host.play.orders import Edit
from db import inbox
from db.database import Transaction
from db.inbox import Letter

_NUMBERS_A_LINE = re.compile(r"\bremove \d")


async def keep(host: Host, tx: Transaction, view: SeatView, edit: Edit) -> list[Question]:
    """Each question is a held letter with one option on each line."""
    user_id, asked = view.reader.user_id, []
    if user_id is None or view.reader.computer:
        return []
    if edit.lines[: len(view.orders)] != view.orders:
        await _withdraw_those_that_number_lines(tx, user_id, view.game.id)
    for options in offers(edit.answers, edit.replies):
        text = "\n".join(option.text.replace("\n", "; ") for option in options)
        letter = Letter(user_id, None, text, host.now(), view.game.id, held=True)
        asked.append(Question(await inbox.save(tx, letter), options))
    return asked


async def _withdraw_those_that_number_lines(tx: Transaction, user_id: int, game_id: int) -> None:
    """Once the lines are renumbered, a button for `remove 3` would take out another order."""
    for letter in await inbox.open_questions(tx, user_id, game_id):
        if _NUMBERS_A_LINE.search(letter.text):
            await inbox.save(tx, replace(letter, held=False))


async def chosen(host: Host, user_id: int, button: Button) -> Letter:
    """The pressed option, as a letter that takes the question's place once it is saved."""
    async with host.db.transaction() as tx:
        letter = await inbox.get(tx, button.value)
    options = letter.text.split("\n") if letter and letter.held and letter.user_id == user_id else []
    if not (letter and button.path.isdigit() and int(button.path) < len(options)):
        raise Refused(
            "That question was answered already, or your orders have changed since. `show` lists what is saved."
        )
    return replace(letter, text=options[int(button.path)], sent_at=host.now())
