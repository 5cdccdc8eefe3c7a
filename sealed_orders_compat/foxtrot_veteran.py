"""The first release's veteran: it plays candidate orders against likely enemy orders, and keeps the best."""

from engine.dice import Dice, KeyedDice, pick
from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.state import Position
from engine.foxtrot.turn import play_turn
from engine.players import chance
from sealed_orders_compat.foxtrot_doctrine import Doctrine, Orders, Posture
from sealed_orders_compat.foxtrot_judgement import worth

CANDIDATES = 10  # the budget: each is played against two guesses at the enemy's orders
_WHIM = 0.4  # chance added to each score, so that close choices cannot be read
_RACING: tuple[Posture, ...] = ("dash", "force")


def _guesses(position: Position, enemy: Side, dice: Dice) -> list[Orders]:
    """The enemy fights, or else goes for the objective, or carries on with its last orders, which are public."""
    doctrine = Doctrine(position, enemy)
    racing = position.definition.flag or position.definition.exit_of(enemy)
    other: Posture = pick(_RACING, dice, "whim") if racing else "press"
    carries_on = position.turn > 1 and dice.roll(3, "whim") > 1
    return [
        doctrine.orders("press" if doctrine.defending else "mass"),
        {} if carries_on else doctrine.orders(other),
    ]


def choose(position: Position, side: Side, dice: Dice) -> Orders:
    doctrine, enemy = Doctrine(position, side), enemy_of(side)
    guesses, seed = _guesses(position, enemy, dice), dice.roll(2**30, "trials")
    tried: list[tuple[float, Orders]] = []

    def attempt(orders: Orders) -> None:
        if len(tried) < CANDIDATES and all(orders != other for _, other in tried):
            results = (
                play_turn(position, {side: orders, enemy: guess}, KeyedDice.seeded(seed + index))
                for index, guess in enumerate(guesses)
            )
            score = sum(worth(after, events, side) for after, events in results) / len(guesses)
            tried.append((score + _WHIM * chance(dice), orders))

    def best() -> Orders:
        return max(tried, key=lambda each: each[0])[1]

    options = [doctrine.orders(posture) for posture in doctrine.postures]
    for orders in options:
        attempt(orders)
    for _ in range(3 * CANDIDATES if options[0] else 0):  # then vary one platoon at a time
        letter = pick(list(options[0]), dice, "whim")
        attempt(best() | {letter: pick(options, dice, "whim")[letter]})
    return best()
