"""The board, units and deck, read from the data files and checked."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, Any, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta, Struct, field

from engine.text import slug

T = TypeVar("T")

Code = str
Kind = Literal[
    "infantry",
    "mobile",
    "hovertank",
    "helicopter",
    "bomber",
    "blue infantry",
    "partisan",
    "special operations",
]
UnitClass = Literal["foot", "mechanized", "air"]
Sector = Literal["west", "rockies", "plains", "south", "east"]
Feature = Literal["city", "mountain", "oil", "mineral", "agricultural"]
Die = Literal[6, 8, 10]
Count = Annotated[int, Meta(ge=0, le=99)]

KINDS: tuple[Kind, ...] = get_args(Kind)
CONVENTIONAL = KINDS[:5]
IRREGULAR: tuple[Kind, ...] = ("partisan", "special operations")
SECTORS: tuple[Sector, ...] = get_args(Sector)


class BadData(ValueError):
    """A data file is wrong. The message names the file and the entry."""


class Space(Struct, frozen=True, forbid_unknown_fields=True):
    """A territory, which has a sector, or an invasion zone, which has a colour."""

    name: str
    borders: tuple[Code, ...]
    sector: Sector | None = None
    zone: Literal["yellow", "blue", "red"] | None = None
    features: tuple[Feature, ...] = ()
    also: tuple[str, ...] = ()

    @property
    def city(self) -> bool:
        return "city" in self.features

    @property
    def terrain(self) -> Literal["open", "city", "mountain"]:
        return "city" if self.city else "mountain" if "mountain" in self.features else "open"


class UnitType(Struct, frozen=True, forbid_unknown_fields=True):
    plural: str
    also: tuple[str, ...]
    unit_class: UnitClass = field(name="class")
    die: Die
    moves: tuple[Count, Count]
    pieces: Count
    set_up: Count
    fires: int
    worth: int
    die_alone: Die | None = None


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    sector: Sector | None = None
    feature: Feature | None = None
    or_next_to: bool = False
    at: Code | None = None  # in or next to a city that the player holds
    next_to: Code | None = None


class Sabotage(Struct, frozen=True, forbid_unknown_fields=True):
    count: Count
    kinds: tuple[Kind, ...] = KINDS
    spread: bool = False


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    place: dict[Kind, Count] = {}
    where: Region = Region()
    spread: Literal["territory", "sector"] | None = None
    destroy: Sabotage | None = None
    airlift: Count = 0


class _Deck(Struct, forbid_unknown_fields=True):
    card: list[Card]


def _convert(data: Any, form: type[T], where: str) -> T:
    try:
        return msgspec.convert(data, form)
    except msgspec.ValidationError as error:
        raise BadData(f"{where}: {error}") from None


def load_board(data: Mapping[str, Any]) -> dict[Code, Space]:
    spaces = {code: _convert(entry, Space, f"board.toml, {code}") for code, entry in data.items()}
    called: dict[str, Code] = {}
    for code, space in spaces.items():
        if bool(space.sector) == bool(space.zone):
            raise BadData(f"board.toml, {code}: give either a sector or a zone")
        for other in space.borders:
            if other == code or other not in spaces or code not in spaces[other].borders:
                raise BadData(f"board.toml, {code}: it borders {other}, which does not border it back")
        for name in (code, space.name, *space.also):
            if called.setdefault(slug(name), code) != code:
                raise BadData(f"board.toml, {code}: {name!r} is also a name of {called[slug(name)]}")
    reached = list(spaces)[:1]
    for code in reached:
        reached += [other for other in spaces[code].borders if other not in reached]
    if cut_off := [code for code in spaces if code not in reached]:
        raise BadData(f"board.toml, {cut_off[0]}: it cannot be reached from {reached[0]}")
    return spaces


def load_units(data: Mapping[str, Any]) -> dict[Kind, UnitType]:
    if set(data) != set(KINDS):
        raise BadData(f"units.toml: it must have exactly these units: {', '.join(KINDS)}")
    units = {kind: _convert(data[kind], UnitType, f"units.toml, {kind}") for kind in KINDS}
    for kind, unit in units.items():
        if unit.set_up > unit.pieces:
            raise BadData(f"units.toml, {kind}: more are set up than there are pieces")
    if sum(unit.set_up for kind, unit in units.items() if kind != "partisan") % 2:
        raise BadData("units.toml: the government sets up two to a space, so it needs an even number")
    return units


def load_deck(data: Mapping[str, Any], spaces: Mapping[Code, Space]) -> dict[int, Card]:
    cards = dict(enumerate(_convert(data, _Deck, "deck.toml").card, 1))
    titles = [slug(card.title) for card in cards.values()]
    for card in cards.values():
        city = card.where.at or card.where.next_to
        if city and not (city in spaces and spaces[city].city):
            raise BadData(f"deck.toml, {card.title}: {city} is not the code of a city")
        if not (card.place or card.destroy or card.airlift):
            raise BadData(f"deck.toml, {card.title}: it does nothing")
        if titles.count(slug(card.title)) > 1:
            raise BadData(f"deck.toml, {card.title}: two cards have this title")
    return cards


def read_data(name: str) -> dict[str, Any]:
    try:
        return tomllib.loads((files("engine.fortress") / "data" / name).read_text(encoding="utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise BadData(f"{name}: {error}") from None


SPACES = load_board(read_data("board.toml"))
UNITS = load_units(read_data("units.toml"))
CARDS = load_deck(read_data("deck.toml"), SPACES)
TERRITORIES = tuple(code for code, space in SPACES.items() if not space.zone)
ZONES = tuple(code for code, space in SPACES.items() if space.zone)
CITIES = tuple(code for code, space in SPACES.items() if space.city)


def classes_of(kind: Kind) -> list[str]:
    """The wider words that take in a kind of unit."""
    classes: list[str] = [UNITS[kind].unit_class]
    if classes != ["air"]:
        classes.append("ground")
    if kind in CONVENTIONAL:
        classes.append("green")
    return classes
