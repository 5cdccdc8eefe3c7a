"""What became of each line of a message: understood, asked about, refused, answered, or taken for chat."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.host.core.notices import Button
from bot.host.core.views import SeatView
from engine.protocol import Answer, Choice, Reply
from engine.text import common_and_own, counted, listed, quoted

_MOST_REFUSALS = 12
_MOST_UNDERSTOOD = 60
_MOST_REPLIES = 4
_MOST_SPELT_OUT = 3
_MOST_BUTTONS = 15  # three rows of Discord's five, which leaves two for the usual buttons
_LONGEST_LABEL = 80
_ONE_LINE = 40  # characters. A whole message is not quoted back above its own orders.


@dataclass(frozen=True)
class Question:
    letter_id: int  # where its options are kept
    options: tuple[Choice, ...]


def answered(answers: Sequence[Answer], marked: bool = False) -> list[str]:
    """`marked` shows a change by striking words out, for a reader who can see that and has buttons to answer with."""
    told, counts = [], {True: 0, False: 0}
    for answer in answers:
        refused = bool(answer.refused)
        counts[refused] += 1
        if not refused and counts[refused] <= _MOST_UNDERSTOOD:
            told.append(f"✅ {answer.understood}")
        elif refused and counts[refused] <= _MOST_REFUSALS:
            told.append(
                _question_of_changes(answer) if marked and _alter(answer.options) else _refusal(answer)
            )
    if (more := counts[False] - _MOST_UNDERSTOOD) > 0:
        told.append(f"✅ and {counted(more, 'more order')} understood.")
    if (more := counts[True] - _MOST_REFUSALS) > 0:
        told.append(f"❌ and {counted(more, 'more line')} refused.")
    return told


def waits_for_a_yes(answer: Answer) -> bool:
    """Whether its one option is several orders, or its options change those that are saved."""
    return (len(answer.options) == 1 and "; " in answer.suggestion) or _alter(answer.options)


def shows_marks(view: SeatView) -> bool:
    return not view.reader.full_text


def _alter(options: Sequence[Choice]) -> bool:
    return any(option.changes for option in options)


def _question_of_changes(answer: Answer) -> str:
    """What the options share comes first, and then each under the number on its button."""
    ways = ["; ".join(option.changes) or f"**{option.text}**" for option in answer.options]
    common, differences = common_and_own(ways)
    numbered = [f"{_keycap(index)} {own or 'Nothing more'}" for index, own in enumerate(differences)]
    shown = [*common, *(numbered if ways[1:] else ())]
    return "\n".join([_asked(answer), *(f"-# {line}" if shown[1:] else line for line in shown)])


def _keycap(index: int) -> str:
    """An option's number as an emoji, so that it is not taken for the number of a saved line."""
    return f"{index + 1}\N{VARIATION SELECTOR-16}\N{COMBINING ENCLOSING KEYCAP}"


def _asked(answer: Answer) -> str:
    line = f"{quoted(answer.typed)}\n" if len(answer.typed) <= _ONE_LINE else ""
    return f"❓ {line}{answer.refused}"


def _refusal(answer: Answer) -> str:
    if any("; " in option.text for option in answer.options):  # the player must be able to check them all
        return "\n".join([_asked(answer), *_small_print(answer)])
    if answer.options:
        # Spelt out as well as on buttons, for a front that has none.
        shown = [quoted(option.text, 200) for option in answer.options[:_MOST_SPELT_OUT]]
        return f"❓ {quoted(answer.typed)}\n{answer.refused} {listed(_with_another(shown, answer), 'or')}"
    hint, words = ("Try", answer.suggestion) if answer.suggestion else ("An example:", answer.example)
    suggestion = f" {hint} {quoted(words, 200)}" if words else ""
    return f"❌ {quoted(answer.typed)}\n{answer.refused}{suggestion}"


def _small_print(answer: Answer) -> list[str]:
    """One option is listed an order to a line. Several are told by what they share, and how they differ."""
    common, differences = common_and_own([option.text for option in answer.options])
    if not any(differences):
        return [f"-# {quoted(order, 200)}" for order in common]
    ways = [quoted(own, 200) if own else "nothing more" for own in differences[:_MOST_SPELT_OUT]]
    shared = "".join(f"{quoted(order, 200)}, " for order in common)
    return [f"-# {shared}{'with ' if common else ''}{listed(_with_another(ways, answer), 'or')}"]


def _with_another(shown: list[str], answer: Answer) -> list[str]:
    return [*shown, "another"] if len(answer.options) > len(shown) else shown


def asides(replies: Sequence[Reply], chat: Sequence[str]) -> list[str]:
    """Chat is named, in small print, so that an order taken for chat is never lost in silence."""
    told = [f"💬 {reply.text}" for reply in replies[:_MOST_REPLIES]]
    if chat:
        told.append(f"-# Taken as chat, not as orders: {quoted(' … '.join(chat), 200)}")
    return told


def offers(answers: Sequence[Answer], replies: Sequence[Reply]) -> list[tuple[Choice, ...]]:
    """The options of each question that there is room for. A suggested fix is a question with one."""
    wanted = []
    for answer in [answer for answer in answers if answer.refused][:_MOST_REFUSALS]:
        if answer.options:
            wanted.append(answer.options)
        elif answer.suggestion:
            wanted.append((Choice(answer.suggestion, answer.suggestion),))
    wanted += [reply.options for reply in replies[:_MOST_REPLIES] if reply.options]
    fitting: list[tuple[Choice, ...]] = []
    for options in wanted:
        if sum(map(len, fitting)) + len(options) <= _MOST_BUTTONS:
            fitting.append(options)
    return fitting


def option_buttons(view: SeatView, questions: Sequence[Question]) -> list[Button]:
    return [
        Button(label, "answer", view.game.id, view.step_id, question.letter_id, "main", path=str(index))
        for question in questions
        for index, label in enumerate(_labels(question.options, shows_marks(view)))
    ]


def _labels(options: Sequence[Choice], marked: bool) -> Sequence[str]:
    if not (marked and _alter(options)):
        return [_label(option) for option in options]
    return [_keycap(index) for index in range(len(options))] if options[1:] else ["Yes, Change It"]


def _label(option: Choice) -> str:
    label = option.label.replace("\n", "; ")
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"
