"""A new game's settings: checking them, describing them, and the rules that they choose."""

from engine.fortress.state import CITIES_TO_LOSE, CITIES_TO_WIN, FLOORS, Options
from engine.fortress.wording import later_goals
from engine.protocol import About, Choice, Description, Option, Settings
from engine.settings import ON_OFF, check_keys, one_of, switch, whole_number
from engine.text import listed

# docs/balance.md says how these were chosen.
CLOSING_FROM = 13
SHORT_TURNS, SHORT_CITIES = 7, 5
BALANCED_FLOOR = 1
_HIGHEST_FLOOR = 8

_SCENARIOS = {
    "standard": "Standard: the author's rules",
    "balanced": "Balanced: the rebel can survive with one city fewer",
    "short": f"Short: {SHORT_TURNS} turns, and then the rebel's cities are counted",
    "to-the-letter": "To the letter: the author's text, wherever we would rule otherwise",
}
TO_THE_LETTER = {
    "covert_control": "covert units take control",
    "every_die": "every green die is rolled",
    "rebel_jumps": "rebels jump between zones",
    "strike_first": "the strike is rolled before moving",
    "by_target": "bonus and first fire go by the unit fired on",
    "cards_hit_covert": "cards can destroy covert units",
    "one_check": "too few cities lose only on turn 2",
}
OPTIONS = (
    Option("scenario", "how to win", tuple(Choice(about, key) for key, about in _SCENARIOS.items())),
    Option("turn_limit", "turns before time is called", tuple(Choice(n, n) for n in ("10", "20"))),
    Option("special_ops", "two green units can make one", ON_OFF),
    Option("top_face_only", "only a green die's best roll gives a card", ON_OFF),
    Option("stalemate", f"from turn {CLOSING_FROM} the goals close in", ON_OFF),
    Option("cities_at_limit", "cities that win a short game", tuple(Choice(n, n) for n in ("4", "6", "8"))),
    Option("cities_to_lose", "cities with which the rebel loses", tuple(Choice(n, n) for n in ("1", "3"))),
    *(Option(key, about, ON_OFF[:1]) for key, about in TO_THE_LETTER.items()),
)
_ALSO_CALLED = dict.fromkeys(("special_operations", "spec_ops", "specops", "special_forces"), "special_ops")


def settle(about: About, asked: Settings) -> dict[str, str]:
    asked = {_ALSO_CALLED.get(key, key): value for key, value in asked.items()}
    check_keys(about, asked)
    settings = {"scenario": one_of("scenario", asked["scenario"], _SCENARIOS)} if "scenario" in asked else {}
    usual = {"special_ops": "on", "top_face_only": "off", "stalemate": "on"}
    if settings.get("scenario") == "to-the-letter":
        usual |= dict.fromkeys(TO_THE_LETTER, "on") | {"stalemate": "off"}
    if settings.get("scenario") == "short":
        usual |= {"turn_limit": str(SHORT_TURNS), "cities_at_limit": str(SHORT_CITIES)}
    if settings.get("scenario") == "balanced":
        usual["cities_to_lose"] = str(BALANCED_FLOOR)
    for key, typed in {**usual, **asked}.items():
        if key == "turn_limit":
            settings[key] = str(whole_number(key, typed, 1, 200, 15))
        elif key == "cities_at_limit":
            settings[key] = str(whole_number(key, typed, 1, CITIES_TO_WIN, SHORT_CITIES))
        elif key == "cities_to_lose":
            settings[key] = str(whole_number(key, typed, 1, _HIGHEST_FLOOR, CITIES_TO_LOSE + 1))
        elif key != "scenario":
            settings[key] = switch(key, typed)
    if "cities_at_limit" in settings:
        settings.setdefault("turn_limit", str(SHORT_TURNS))
    return settings


def options_of(settings: Settings) -> Options:
    """A setting that a stored game lacks is as it used to be, so the game keeps the rules that it began with."""
    scored = int(settings.get("cities_at_limit", 0)) or None
    floor = FLOORS["balanced" if settings.get("scenario") == "balanced" else "standard"]
    return Options(
        settings["special_ops"] == "on",
        settings["top_face_only"] == "on",
        int(settings.get("turn_limit", 0)) or None,
        int(settings.get("cities_to_lose", floor)),
        CLOSING_FROM if settings.get("stalemate") == "on" and not scored else None,
        scored,
        **{key: settings.get(key) == "on" for key in TO_THE_LETTER},
    )


def describe(settings: Settings) -> Description:
    options = options_of(settings)
    goal = (
        f"The rebel wins by holding {CITIES_TO_WIN} cities, "
        f"and the government by cutting it to {options.cities_to_lose}."
    )
    details = [
        f"Turn limit: {options.turn_limit or 'none'}",
        f"Special operations: {settings['special_ops']}",
    ]
    if options.top_face_only:
        details.append("Cards for a die's top face only")
    if settings.get("scenario") == "balanced":
        details.append("Balanced preset")
    if literal := [about for key, about in TO_THE_LETTER.items() if getattr(options, key)]:
        details.append(f"To the letter: {listed(literal)}")
    if options.cities_at_limit:
        sooner = f"It wins sooner with {CITIES_TO_WIN}, and loses sooner with {options.cities_to_lose}."
        goal = f"{later_goals(options)} {sooner}"
    elif later := later_goals(options):
        details.append(f"Our ruling: {later[0].lower()}{later[1:-1]}")
    return Description("Government against Rebels", goal, tuple(details), bounded=bool(options.turn_limit))
