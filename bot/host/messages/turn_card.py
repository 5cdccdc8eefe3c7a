"""A player's one card for a game: the picture, what just happened, their orders, and what they can do next."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from bot.host.core.blocks import Block, Divider, Heading, Note, Text, blocks_in
from bot.host.core.names import waited_for
from bot.host.core.notices import Action, BoardRef, Button, CardTag, Notice, Tone, game_button, lines
from bot.host.core.views import SeatView
from bot.host.messages import answers, briefings, clock_wording, fitting, guide, panel_layout
from bot.host.messages.answers import Question
from bot.host.messages.fitting import Cuts
from engine.aids import Menu, Reached
from engine.players import Lesson
from engine.protocol import Answer, Review
from engine.text import counted, quoted

_MOST_COMPONENTS = 32  # buttons, lists and their rows. Discord's 40 must also hold the words and the picture.
_MOST_IN_MENU = 36  # which has only a box, a heading, a picture and a prompt besides
_MARGIN = 40  # pixels that a card spares for misjudged text. A menu has little text, so it may use them.


@dataclass(frozen=True)
class Parts:
    """What the rules say for a card. They can be slow, so a worker asks them."""

    review: Review
    menu: Menu
    hint: str = ""
    news: str = ""
    outlook: str = ""
    lesson: Lesson | None = None


@dataclass(frozen=True)
class Occasion:
    """Why a card is shown."""

    answers: Sequence[Answer] = ()
    asides: Sequence[str] = ()  # answers to questions, and what was taken for chat
    questions: Sequence[Question] = ()
    note: str = ""
    opening: bool = False  # the step has just opened
    changed: bool = False
    several: bool = False  # the reader is in other games too
    page: int = 0  # of the menu
    web_board: bool = False  # one is served


def showing(view: SeatView) -> str:
    return "\n".join([*view.orders, str(view.is_ready)])


def card(view: SeatView, parts: Parts, occasion: Occasion) -> Notice:
    review = parts.review
    marked = answers.shows_marks(view)
    told = [*answers.answered(_not_shown(view, review, occasion.answers), marked), *occasion.asides]
    cited = guide.cited_rules(view.rules.about, "\n".join([*told, *review.warnings, review.blocker]))
    urgent = [*answers.option_buttons(view, occasion.questions), *cited]
    layouts = {hidden: _buttons(view, parts, urgent, occasion, hidden) for hidden in (False, True)}
    for cuts in fitting.ever_deeper(
        len(review.lines), occasion.opening, asking=bool(occasion.questions or cited)
    ):
        buttons, prompt = layouts[bool(cuts.hidden_orders)]
        if cuts.no_menu and occasion.questions:
            buttons = tuple(button for button in buttons if not _opens_a_menu(button))
        above, below = (
            _what_happened(view, parts, cuts),
            _what_next(view, parts, occasion, told, prompt, cuts),
        )
        divided = all(any(block.text for block in half) for half in (above, below))
        blocks = [*above, Divider(), *below] if divided else [*above, *below]
        if view.reader.full_text or fitting.height(blocks, buttons) <= view.hosted.card_room:
            break
    # What the player may not have read yet must outlast the card.
    lasting = [
        *answers.answered([each for each in occasion.answers if each.refused], marked),
        *occasion.asides,
    ]
    if occasion.opening:
        lasting.append(occasion.note)
    remains = Notice.of(
        Note(_title(view)), *blocks_in(lines(*lasting)), buttons=tuple(urgent) if any(lasting) else ()
    )
    result_follows = view.game.locked and not (view.game.held or view.game.halted)
    tag = CardTag(
        view.game.id,
        view.step_id,
        remains,
        showing(view),
        occasion.note,
        fleeting=bool(result_follows and view.acts and not (any(lasting) or view.ready_for)),
        changed=occasion.changed,
        interim=occasion.changed and not (any(lasting) or occasion.note or view.is_ready or view.game.locked),
    )
    picture = _picture(view, occasion.opening)
    return Notice.of(_heading(view), *blocks, buttons=buttons, board=picture, tone=_tone(view), card=tag)


def _holds_orders_back(occasion: Occasion) -> bool:
    """Whether orders wait on a yes, and so would be lost by a press of Ready."""
    return bool(occasion.questions) and any(map(answers.waits_for_a_yes, occasion.answers))


def _opens_a_menu(button: Button) -> bool:
    return button.action == "pick" or (button.action == "menu" and bool(button.path or button.value))


def _what_happened(view: SeatView, parts: Parts, cuts: Cuts) -> list[Block]:
    news = blocks_in(f"📰 {parts.news}") if parts.news and not cuts.no_news else []
    if news and cuts.short_news:
        news[0] = Note(re.split(r"(?<=[a-z0-9]{2}\.)(?<!St\.) ", news[0].text)[0])
    score = view.phase.standing if view.reader.full_text and view.phase.score else view.phase.score
    return [
        Note(f"📊 {score}" if score and not cuts.no_outlook else ""),
        *(Note(block.text) if cuts.small_news else block for block in news),
        *(type(line)(f"ℹ️ {line.text}") for line in blocks_in(parts.hint) if line.text),
        *blocks_in(briefings.roster(view)),
    ]


def _what_next(
    view: SeatView, parts: Parts, occasion: Occasion, told: list[str], prompt: str, cuts: Cuts
) -> list[Block]:
    review = parts.review
    orders = review.lines if view.reader.full_text else review.brief or review.lines
    if parts.lesson and parts.lesson.example and not view.orders:
        orders = ()  # the lesson needs the room
    warnings = review.warnings if view.reader.full_text else review.brief_warnings or review.warnings
    hidden = counted(cuts.hidden_orders, "earlier line")
    return [
        Note(f"… {hidden}: see **List**" if cuts.hidden_orders else ""),
        *(Note(line) if cuts.small_orders else Text(line) for line in orders[cuts.hidden_orders :]),
        *(
            blocks_in(parts.outlook)
            if view.reader.full_text
            else [Note("" if cuts.no_outlook else parts.outlook)]
        ),
        *(
            Note(f"⚠️ {each}") if cuts.small_orders and not occasion.note else Text(f"⚠️ {each}")
            for each in warnings
        ),
        *blocks_in(lines(*told, occasion.note)),
        Text(state_of_orders(view, review, occasion.opening, any(each.refused for each in occasion.answers))),
        *_lesson(parts.lesson),
        Note(clock_wording.waiting(view, briefly=not view.reader.full_text)),
        Note(f"👉 {prompt}" if prompt and not (parts.lesson or cuts.no_prompt) else ""),
        Note(f"ℹ️ Start typed orders with #{view.game.id}." if occasion.several else ""),
    ]


def submenu(view: SeatView, reached: Reached, page: int = 0) -> Notice:
    """The card while an order is being chosen."""
    menu = reached.end
    assert isinstance(menu, Menu)
    controls = [panel_layout.leading_to(view, "◀ Back", reached.back)]
    if reached.back:
        controls.append(panel_layout.leading_to(view, "Cancel", ()))
    prompt, room = f"👉 {menu.prompt}", view.hosted.card_room + _MARGIN
    for rows in panel_layout.ever_shorter(view, menu, reached.path, page, controls, _MOST_IN_MENU):
        if fitting.height(blocks_in(prompt), panel_layout.numbered(rows)) <= room:
            break
    board = BoardRef(view.step_id, view.reader.side, menu.place, "scene") if menu.place else _picture(view)
    return _screen(view, prompt, rows, board)


def more(view: SeatView, review: Review) -> Notice:
    """The card's other buttons."""
    game = view.game
    reading = [
        game_button(game, "Briefing", "briefing"),
        game_button(game, "Rules", "rules"),
        game_button(game, "Map", "board"),
    ]
    if view.events is not None:
        reading.append(game_button(game, "Last Turn", "report"))
        if view.hosted.studio:
            reading.append(game_button(game, "Film", "film"))
    reading.append(game_button(game, "Board in Words", "words"))
    doing = [] if game.locked else [game_button(game, "Type Orders", "write")]
    if view.is_ready and not view.private:
        doing.append(game_button(game, "Receipt", "receipt"))
    if view.acts and not (view.is_ready or game.locked):
        if view.hosted.aids.can_stay_ready(view.position) and not (review.blocker or view.terms.tutorial):
            doing.append(_on_card(view, "Ready Until Contact", "stay-ready"))
        if view.terms.suggest:
            doing.append(_on_card(view, "Suggest", "suggest"))
    if not view.private:
        doing.append(game_button(game, "Dispatches", "dispatches"))
    doing += [Button("Settings", "settings", 0), panel_layout.leading_to(view, "◀ Back", ())]
    return _screen(view, "", [*panel_layout.in_rows(reading), *panel_layout.in_rows(doing)], _picture(view))


def _screen(view: SeatView, prompt: str, rows: list[list[Button]], board: BoardRef) -> Notice:
    tag = CardTag(view.game.id, view.step_id, Notice.of(Note(_title(view))), showing(view))
    buttons = panel_layout.numbered(rows)
    return Notice.of(
        _heading(view), *blocks_in(prompt), buttons=buttons, board=board, tone=_tone(view), card=tag
    )


def _title(view: SeatView) -> str:
    return f"Game #{view.game.id} · {view.phase.label}"


def _heading(view: SeatView) -> Heading:
    side = view.rules.about.side(view.reader.side)
    named = side.name in view.phase.label and view.to_move
    return Heading(f"{_title(view)} {side.badge}" if named else f"{_title(view)} · {side.badge} {side.name}")


def _tone(view: SeatView) -> Tone:
    if view.is_ready:
        return "go"
    return "main" if view.acts else "plain"


def _picture(view: SeatView, opening: bool = False) -> BoardRef:
    """What just happened, until the player has given orders to draw."""
    drafts_ahead = view.hosted.aids.for_this_step(view.position, view.orders) != view.orders
    if view.orders and view.hosted.studio and (view.to_move or drafts_ahead) and not opening:
        return BoardRef(view.step_id, view.reader.side, kind="preview", draft=view.orders)
    return BoardRef(view.step_id, view.reader.side, kind="scene")


def _not_shown(view: SeatView, review: Review, given: Sequence[Answer]) -> list[Answer]:
    """An order that was understood is told once, in the list. A reader of the full text hears what is new."""
    listed = {re.sub(r"\(\d+\) | \*\(as before\)\*", "", line) for line in review.lines}
    return [each for each in given if each.refused or view.reader.full_text or each.understood not in listed]


def state_of_orders(view: SeatView, review: Review, opening: bool, in_doubt: bool = False) -> str:
    waiting = waited_for(view)
    if view.game.locked:
        return (
            "🔒 **You are ready, and the orders are locked.**"
            if view.acts
            else "🔒 **The orders are locked.**"
        )
    if view.is_ready:
        how_long = (
            f" until contact**, for up to {counted(view.ready_for, 'turn')}." if view.ready_for else ".**"
        )
        return f"✅ **You are ready{how_long} Waiting for {waiting or 'the pause to end'}."
    if view.to_move and not view.acts:
        return f"⏳ Waiting for {waiting}. You need not press Ready."
    if not view.acts:
        return f"It is {waiting or 'the other side'} to move."
    if not view.orders and (opening or not review.blocker):
        return ""
    if review.blocker or in_doubt:
        return f"⏳ **Not ready yet.** {review.blocker}".strip()
    return "⏳ Saved. **Not ready yet.**"


def _lesson(lesson: Lesson | None) -> list[Block]:
    if lesson is None:
        return []
    orders = [line for line in lesson.example.splitlines() if line != "ready"]
    shown = " and ".join(quoted(line) for line in orders[:2])
    rest = f", and {len(orders) - 2} more" if orders[2:] else ""
    if lesson.example.endswith("\nready"):
        rest += ", and presses Ready"
    return [Text(f"🎓 {lesson.text}"), Note(f"🎓 **Try It** types {shown}{rest}." if orders else "")]


def _on_card(view: SeatView, label: str, action: Action, value: int = 0, tone: Tone = "plain") -> Button:
    return structs.replace(game_button(view.game, label, action, value, tone), in_panel=True)


def controls(
    view: SeatView, review: Review, orders_hidden: bool = False, web_board: bool = False
) -> list[Button]:
    game = view.game
    reading = [game_button(game, "List", "briefing")] if orders_hidden else []
    if web_board:
        reading.append(game_button(game, "Open Map", "open-map"))
    elif not orders_hidden:
        reading.append(game_button(game, "Map", "board"))
    reading.append(game_button(game, "More", "more"))
    if game.locked:
        return reading
    buttons = []
    if view.is_ready:
        buttons.append(_on_card(view, "Not Ready", "unready"))
    elif view.acts and not review.blocker:
        buttons.append(_on_card(view, "Ready", "ready", tone="go"))
    if view.orders:
        buttons.append(_on_card(view, "Undo", "undo", len(view.orders)))
    elif view.terms.suggest and view.acts and not (view.is_ready or view.terms.tutorial):
        buttons.append(_on_card(view, "Suggest", "suggest"))
    return [*buttons, *reading]


def _buttons(
    view: SeatView, parts: Parts, urgent: list[Button], occasion: Occasion, orders_hidden: bool
) -> tuple[tuple[Button, ...], str]:
    """The buttons, and what to say above them. Questions take the menu's room if they need it."""
    if parts.lesson and parts.lesson.example:
        urgent = [*urgent, _on_card(view, "Try It", "lesson", len(view.orders), "main")]

    last = controls(view, parts.review, orders_hidden, occasion.web_board)
    if _holds_orders_back(occasion):
        no = "None" if occasion.questions[0].options[1:] else "No"
        urgent = [*urgent, panel_layout.leading_to(view, no, ())]
        last = [button for button in last if button.action != "ready"]
    rows = panel_layout.in_rows(urgent)
    room = _MOST_COMPONENTS - panel_layout.components(rows)
    with_menu = panel_layout.page_of(view, parts.menu, (), occasion.page, last, _MOST_COMPONENTS)
    if view.game.locked or panel_layout.components(with_menu) > room:
        return panel_layout.numbered([*rows, last]), ""
    return panel_layout.numbered([*rows, *with_menu]), "" if view.is_ready else parts.menu.prompt
