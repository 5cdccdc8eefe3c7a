"""What one player is told in private, apart from their card. It is built from what their seat may know."""

from bot.host.core.blocks import Block, Example, Gap, Heading, Note, Text, blocks_in
from bot.host.core.names import side_and_team, side_name
from bot.host.core.notices import BoardRef, Button, CardTag, Notice, game_button, lines, link_to, name_of
from bot.host.core.views import GameView, SeatView
from bot.host.messages import announcements, clock_wording, guide
from engine.players import Lesson
from engine.protocol import TRUTH
from engine.text import listed


def _setting(view: SeatView) -> Text:
    against = listed(
        [side_and_team(view, other) for other in view.others(view.reader) if other in view.captains]
    )
    where = "" if view.private else f", in {link_to(view.game.id)}"
    return Text(
        f"{view.description.name}. You are **{side_name(view, view.reader)}**, against {against}{where}."
    )


def _secret(view: SeatView) -> list[Block]:
    if not view.secret_briefing:
        return []
    return [
        Text("🔒 **Your secret briefing**"),
        *(Text(f"> {line}") for line in view.secret_briefing.splitlines()),
        Gap(),
    ]


def lesson_for(view: SeatView) -> Lesson:
    return view.hosted.players.tutorials[view.reader.side].lesson(view.position, view.orders)


def roster(view: SeatView) -> str:
    """Who does what on the reader's side, or nothing for a side of one."""
    team = view.team(view.reader)
    if len(team) == 1:
        return ""
    roles = []
    for seat in (seat for seat in team if seat.user_id):
        notes = view.commanded_by(seat)
        if seat == team[0]:
            notes.insert(0, "captain")
        if seat in view.ready:
            notes.append("ready")
        name = "**you**" if seat == view.reader else name_of(seat.id)
        roles.append(f"{name} ({', '.join(notes)})" if notes else name)
    if not view.hosted.aids.part_names:
        how = "You share one hand and one set of orders. The captain presses Ready."
    elif view.reader == team[0]:
        how = "`/team assign` gives out commands. You can order any of them, and `/team cover` for someone absent."
    else:
        how = "You order your own command, and see your teammates' orders."
    return lines(f"👥 **Your team:** {listed(roles)}", f"-# {how}")


def welcome(view: SeatView) -> Notice:
    """Said once, so that no card need say it."""
    game = view.game
    return Notice.of(
        Heading(f"Game #{game.id} · {view.rules.about.title}"),
        _setting(view),
        Text(f"ℹ️ {view.description.goal}"),
        Note(" · ".join(view.description.details)),
        *_secret(view),
        Text(
            "👉 Each turn I send you a card. Tap its buttons, or type your orders here in plain words. "
            "Only you see them. Press **Ready** when you have finished."
        ),
        buttons=(*announcements.ways_to_order(view), game_button(game, "Rules", "rules")),
        silent=view.to_move,
    )


def briefing(view: SeatView, forecast: str = "") -> Notice:
    """All that a card leaves out: the objective, what can be ordered, and the saved orders in full."""
    saved: list[Block] = (
        [Text("**Saved orders**"), *map(Text, view.review.lines), *blocks_in(forecast), Gap()]
        if view.orders
        else []
    )
    return Notice.of(
        Heading(f"Game #{view.game.id} · {view.phase.label}"),
        _setting(view),
        Text(view.phase.standing),
        *blocks_in(
            "" if view.events is None else view.hosted.aids.news(view.before, view.events, view.position)
        ),
        Text(clock_wording.waiting(view)),
        Gap(),
        *saved,
        *_secret(view),
        *blocks_in(view.briefing.text),
        Gap(),
        Text("Type orders like these:" if view.briefing.example else ""),
        Example(view.briefing.example),
        buttons=announcements.play_buttons(view),
    )


def receipt(view: SeatView, hashed: str) -> Notice:
    return Notice.of(
        Heading(f"Game #{view.game.id} · {view.phase.label}"),
        Text(
            "This receipt pins your orders as they now stand, without showing them. `/game verify` can look for it."
        ),
        Note(f"Your receipt: {hashed}"),
        attested=True,
    )


def game_over(view: SeatView, played_out: bool) -> Notice:
    """The last card of a game that has a result."""
    game = view.game
    title = f"Game #{game.id} · " + {None: "A draw", view.reader.side: "You won"}.get(game.winner, "You lost")
    news = view.hosted.aids.news(view.before, view.events, view.position) if played_out else ""
    ending: list[Text] = []
    buttons: tuple[Button, ...] = (
        *announcements.play_buttons(view)[:2],
        game_button(game, "Debrief", "debrief"),
    )
    if view.terms.tutorial:
        farewell = view.hosted.players.tutorials[view.reader.side].farewell
        ending = [
            Text(f"🎓 **Tutorial complete.** {farewell}"),
            Text("For a real game, type `/game new` in a server."),
        ]
        buttons = tuple(guide.tutorial_buttons([view.hosted]))
    elif view.private:
        buttons = buttons[-1:]
    return Notice.of(
        Heading(title),
        *blocks_in(news),
        Text(announcements.result(view)),
        *ending,
        buttons=buttons,
        board=BoardRef(view.step_id, TRUTH if view.description.blind else view.reader.side, kind="scene")
        if played_out
        else None,
        card=CardTag(game.id, view.step_id, Notice.of(Note(title))),
    )


def cancelled(view: GameView) -> Notice:
    notice = announcements.ended(view)
    return Notice.of(*notice.content, card=CardTag(view.game.id, 0, notice))
