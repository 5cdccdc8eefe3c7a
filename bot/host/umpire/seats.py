"""Naming one seat of a game: by its side, its place in a team, or its player."""

from bot.host.core.names import side_title
from bot.host.core.notices import Refused
from bot.host.core.seated import SeatedGame
from db.games import Seat
from engine.protocol import Choice
from engine.settings import one_of
from engine.text import listed, quoted, slug


def key_of(game: SeatedGame, seat: Seat) -> str:
    """Like "red", or in a team "red-2"."""
    team = game.team(seat)
    return seat.side if len(team) == 1 else f"{seat.side}-{team.index(seat) + 1}"


def label_of(game: SeatedGame, seat: Seat) -> str:
    role = "" if len(game.team(seat)) == 1 else "'s captain" if seat == game.captain(seat) else "'s team"
    return f"{side_title(game, seat)}{role} ({seat.name or 'open seat'})"


def choices(game: SeatedGame) -> list[Choice]:
    return [Choice(label_of(game, seat), key_of(game, seat)) for seat in game.seats]


def matching(game: SeatedGame, typed: str) -> list[Seat]:
    """One seat, or for a side's name its whole team."""
    word, name = slug(typed).replace("-", ""), typed.strip().removeprefix("@").casefold()

    def is_called(seat: Seat) -> bool:
        shown, handle = (seat.name or "").casefold(), (seat.handle or "").casefold()
        mention = f"<@{seat.user_id}>" if seat.user_id else ""
        return bool(name) and name in (shown, shown.removesuffix(f" ({handle})"), handle, mention)

    return (
        [seat for seat in game.seats if word == key_of(game, seat).replace("-", "")]
        or [seat for seat in game.captains if word == f"{seat.side}captain".replace("-", "")]
        or [seat for seat in game.seats if word == seat.side.replace("-", "")]
        or [seat for seat in game.seats if is_called(seat)]
    )


def named(game: SeatedGame, typed: str, for_a_member: bool = True) -> Seat:
    """A team's name alone means its one empty seat, or to open a seat its captain's, if that is beyond doubt."""
    found = matching(game, typed) or matching(
        game, one_of("seat", typed, [seat.side for seat in game.captains])
    )
    empty = [seat for seat in found if not seat.user_id]
    if for_a_member and len(empty) == 1:
        return empty[0]
    teammate_absent = any(
        not seat.user_id or seat.id in {**game.clock.misses, **game.clock.told} for seat in found[1:]
    )
    if len(found) > 1 and (for_a_member or teammate_absent or found != game.team(found[0])):
        options = listed(
            [f"`{key_of(game, seat)}` for {quoted(seat.name or 'the empty seat', 40)}" for seat in found],
            "or",
        )
        raise Refused(
            f"{quoted(typed, 40)} could be {len(found)} seats, so I have done nothing. Name {options}."
        )
    return found[0]
