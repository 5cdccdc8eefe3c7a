"""Whether a user may act in a game as a player, and the refusal if not."""

from bot.host.core.notices import Refused, name_of
from bot.host.core.seated import SeatedGame
from db.games import Game, Seat


def no_such_game(game_id: int) -> Refused:
    """Also the answer for a game on another server, so that the two cannot be told apart."""
    return Refused(f"There is no game #{game_id}. `/game list` shows the games you can see.")


def not_playing(game: Game) -> Refused:
    how = {"lobby": "has not started: it is waiting for a player", "cancelled": "was cancelled"}
    return Refused(f"Game #{game.id} {how.get(game.status, 'is over')}.")


def must_be_playing(seated: SeatedGame) -> None:
    if seated.game.status != "playing":
        raise not_playing(seated.game)


def player(seated: SeatedGame, user_id: int) -> Seat:
    """The user's seat in a game that is being played."""
    seat = seated.seat_of(user_id)
    if seat is None:
        raise Refused(
            f"You are not playing in game #{seated.game.id}. You can start your own with `/game new`."
        )
    must_be_playing(seated)
    return seat


def captain(seated: SeatedGame, user_id: int) -> Seat:
    """The user's seat, for something that binds the whole side."""
    seat = player(seated, user_id)
    if seat != seated.captain(seat):
        raise Refused(f"That is for your captain, {name_of(seated.captain(seat).id)}.")
    return seat
