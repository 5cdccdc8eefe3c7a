"""Rule 3.3: ready-made deployments."""

from engine.fortress.components import SPACES, TERRITORIES, Code, Kind, Sector
from engine.fortress.orders import Force, Place
from engine.fortress.plan.placing import left_to_set_up
from engine.fortress.state import Position, Side
from engine.fortress.wording import forces_of

# The government's fourteen spaces. Blue infantry take the first four, which must be cities.
_GARRISONS: dict[str, tuple[str, tuple[Code, ...]]] = {
    "nationwide": (
        "pairs in cities from coast to coast",
        ("SFO", "MIN", "HOU", "BOS", "SLC", "DEN", "KCY", "MEM", "ATL", "DAL", "CHI", "PIT", "LAX", "WAS"),
    ),
    "heartland": (
        "a solid east and midwest, leaving the west to reinforcements",
        ("BOS", "BUF", "MIN", "DET", "NYC", "PIT", "WAS", "CLE", "IND", "KCY", "STL", "MEM", "ATL", "CHI"),
    ),
}
_UPRISINGS: dict[str, tuple[str, tuple[Sector, ...]]] = {
    "scattered": ("one partisan beside each of ten weak cities", ()),
    "western": ("together, in the West, Rockies and South", ("west", "rockies", "south")),
    "eastern": ("together, in the Plains and East", ("plains", "east")),
}
READY_MADE: dict[Side, dict[str, str]] = {
    "government": {name: about for name, (about, _) in _GARRISONS.items()},
    "rebel": {name: about for name, (about, _) in _UPRISINGS.items()},
}
READY_MADE_NAMES = [*_GARRISONS, *_UPRISINGS]


def ready_made(position: Position, name: str) -> list[Place]:
    """`position` is as it stands before this side places anything."""
    left = left_to_set_up(position, position.side)
    if name in _UPRISINGS:
        return _uprising(position, _UPRISINGS[name][1], left.total())
    kinds: list[Kind] = sorted(left.elements(), key=lambda kind: kind != "blue infantry")
    blue = left["blue infantry"]
    greens = kinds[blue:]
    # Each infantry is paired with a heavier unit.
    pairs = [
        *zip(kinds[:blue:2], kinds[1:blue:2], strict=False),
        *zip(greens[: len(greens) // 2], reversed(greens), strict=False),
    ]
    return [
        Place(forces_of((kind, code, False) for kind in pair))
        for code, pair in zip(_GARRISONS[name][1], pairs, strict=False)
    ]


def _uprising(position: Position, sectors: tuple[Sector, ...], count: int) -> list[Place]:
    garrisoned = {unit.at for unit in position.units}
    sites = [code for code in TERRITORIES if not SPACES[code].city and code not in garrisoned]
    claimed: set[Code] = set()
    chosen: list[Code] = []

    def prizes(code: Code) -> list[Code]:
        return [
            c for c in SPACES[code].borders if SPACES[c].city and c not in garrisoned and c not in claimed
        ]

    def appeal(code: Code) -> tuple[bool, bool, int, int]:
        threats = sum(other in garrisoned for other in SPACES[code].borders)
        return (
            not sectors or SPACES[code].sector in sectors,
            bool(prizes(code)),
            -chosen.count(code),
            -threats,
        )

    for _ in range(count):
        chosen.append(max(sites, key=appeal))
        claimed.update(prizes(chosen[-1])[:1])
    return [Place((Force(chosen.count(code), "partisan", code),)) for code in dict.fromkeys(chosen)]
