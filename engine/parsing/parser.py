"""What a game supplies, for one player at one step, so that its messages can be read with care."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.parsing.edits import Edit
from engine.parsing.message import Message
from engine.parsing.tokens import Token
from engine.protocol import Answer, Choice, Draft, Reading


@dataclass(frozen=True)
class Parser:
    message_in: Callable[[str], Message]
    parse: Callable[[Draft, Message], Reading]
    change: Callable[[Draft, Draft], str]  # the orders that turn one draft into another
    effect: Callable[[Draft], object]  # equal for drafts that would do the same
    tokens_in: Callable[[Draft, Message], list[Token]]
    edited: Callable[[Draft, Sequence[Edit]], list[Draft]]  # each that they could mean, legal or not
    example: Callable[[], str]  # of a correct order
    as_orders: Callable[[Draft], Sequence[str]] = (
        list  # for a player to read, if one order can take several lines
    )

    def after(self, draft: Draft, orders: str) -> Reading:
        """For strict orders, which have no talk and need no second look."""
        return self.parse(draft, self.message_in(orders))


def refusals_in(reading: Reading) -> list[Answer]:
    return [answer for answer in reading.answers if answer.refused]


def asking(refusal: Answer, options: tuple[Choice, ...]) -> Answer:
    return replace(refusal, suggestion=options[0].text if options else "", options=options)
