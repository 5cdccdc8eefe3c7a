# /// script
# dependencies = ["numpy", "shapely>=2.1"]
# ///
"""Make the Fortress America board: its borders for the engine and its shapes for the renderer.

    npm pack us-atlas && tar xzf us-atlas-*.tgz
    uv run tools/usmap/generate.py package/nation-10m.json

Territories are Voronoi cells of the places in places.csv, moved until each holds its label and
units and no border is too short to see. The results are committed, so nothing else needs shapely.
"""

import csv
import json
import random
import sys
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np
import shapely
from shapely import LineString, MultiPoint, Point, Polygon

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
WIDTH, LEFT, RIGHT, TOP = 3000, 176, 30, 76
LABEL = (132, 116)  # a name above two rows of three units
SHORTEST_BORDER = 34
ZONE_DEPTH = 156

# Longitude, latitude, magnification and reach in degrees.
MAGNIFIERS = [
    (-74.5, 41.5, 1.55, 5),
    (-81.5, 27.5, 1.5, 3),
    (-86, 43, 1.25, 4),
    (-119.5, 37, 1.4, 6),
    (-119, 45.5, 1.45, 5),
    (-108, 42, 1.12, 6),
]
MACKINAC = [(-85.6, 45.75), (-84.75, 45.82), (-84.0, 45.75)]
# Each chain of zones runs along the coast from one point to another.
CHAINS = {
    "yellow": ((-124.7, 48.2), (-117.2, 32.7)),
    "blue": ((-114.2, 32.3), (-94.6, 29.5)),
    "red": ((-75.4, 38.0), (-80.3, 25.4)),
}
# Borders checked against real geography.
APART = [
    "DET PIT",
    "DET CHI",
    "NYC BUF",
    "WAS NYC",
    "SAT ELP",
    "PHL PIT",
    "SAG NWD",
    "SAG MIL",
    "SAG CLE",
    "SAG IND",
    "DET MIL",
    "SAG CHI",
    "HOU ABI",
    "CHS SHE",
    "SFO RNO",
]
TOGETHER = [
    "DEN PUE",
    "DAL HOU",
    "NYC PHL",
    "PHL WAS",
    "NYC BOS",
    "CHI MIL",
    "DET CLE",
    "CLE PIT",
    "LAX SDG",
    "SEA POR",
    "TAM TAL",
    "DAL SAT",
]


def albers(points):
    longitude, latitude = np.radians(np.asarray(points, dtype=float)).T
    first, second = np.radians([29.5, 45.5])
    cone = (np.sin(first) + np.sin(second)) / 2
    radius = np.sqrt(np.cos(first) ** 2 + 2 * cone * (np.sin(first) - np.sin(latitude))) / cone
    angle = cone * (longitude - np.radians(-96))
    return np.column_stack([radius * np.sin(angle), radius * np.cos(angle)])


def magnified(points):
    flat = albers(points)
    moved = flat.copy()
    for longitude, latitude, power, reach in MAGNIFIERS:
        away = flat - albers([(longitude, latitude)])
        spread = (np.hypot(*away.T) / np.radians(reach))[:, None]
        moved += away * (power - 1) / (1 + spread**2) ** 0.8
    return moved


def mainland(path):
    """The largest ring of the atlas that lies in the lower 48 states."""
    atlas = json.loads(Path(path).read_text())
    scale, shift = atlas["transform"]["scale"], atlas["transform"]["translate"]
    rings = [np.cumsum(arc, axis=0) * scale + shift for arc in atlas["arcs"] if len(arc) > 3]
    return max((ring for ring in rings if ring[:, 1].max() < 50), key=lambda ring: Polygon(ring).area)


def largest(shape):
    return max(shapely.get_parts(shape), key=lambda part: part.area)


class Projection:
    def __init__(self, outline):
        flat = magnified(outline)
        self.corner = flat.min(axis=0)
        self.scale = (WIDTH - LEFT - RIGHT) / np.ptp(flat[:, 0])
        land = Polygon(self(outline)).buffer(0)
        # Close the small bays and drop the spits, but keep the Great Lakes.
        land = land.buffer(13).buffer(-13) - LineString(self(MACKINAC)).buffer(9)
        self.land = Polygon(largest(land.buffer(-6).buffer(6)).exterior).simplify(1)

    def __call__(self, points):
        return (magnified(points) - self.corner) * self.scale + (LEFT, TOP)


def cells_of(seeds, land):
    """Voronoi cells on land. A piece cut off by water goes to the neighbour it touches most."""
    cells = shapely.get_parts(
        shapely.voronoi_polygons(MultiPoint(seeds), extend_to=land.buffer(50).envelope, ordered=True)
    )
    cells = [cell if land.contains(cell) else cell & land for cell in cells]
    scraps = []
    for index, cell in enumerate(cells):
        if cell.geom_type != "Polygon":
            cells[index] = largest(cell)
            scraps += [part for part in shapely.get_parts(cell) if 0 < part.area < cells[index].area]
    for scrap in scraps:
        scrap = scrap.buffer(1e-6, join_style="mitre")
        index = int(np.argmax(shapely.area(shapely.intersection(cells, scrap))))
        cells[index] = largest(cells[index] | scrap)
    return cells


def borders(shapes):
    grown = shapely.buffer(shapes, 0.05, join_style="mitre")
    ones, others = shapely.STRtree(shapes).query(grown, "intersects")
    ones, others = ones[ones < others], others[ones < others]
    lengths = shapely.length(shapely.intersection(shapely.boundary(np.asarray(shapes)[others]), grown[ones]))
    return {(int(a), int(b)): length for a, b, length in zip(ones, others, lengths, strict=True)}


def label_box(x, y):
    return shapely.box(x - LABEL[0] / 2, y - LABEL[1] / 2, x + LABEL[0] / 2, y + LABEL[1] / 2)


def badness(seeds, homes, land, codes):
    cells = cells_of(seeds, land)
    shared = borders(cells)
    named = {frozenset((codes[a], codes[b])): length for (a, b), length in shared.items()}
    centres = shapely.get_coordinates(shapely.centroid(cells))
    spill = shapely.area(shapely.difference(label_box(*centres.T), cells)) / (LABEL[0] * LABEL[1])
    score = 3000 * (spill**2).sum() + ((seeds - homes) ** 2).sum() / 2500
    score += sum(
        25 + min(length, SHORTEST_BORDER - length) for length in shared.values() if length < SHORTEST_BORDER
    )
    score += sum(100 + named[pair] for pair in map(frozenset, map(str.split, APART)) if pair in named)
    score += sum(200 for pair in map(frozenset, map(str.split, TOGETHER)) if pair not in named)
    coasts = shapely.length(
        shapely.intersection(land.exterior, shapely.buffer(cells, 0.05, join_style="mitre"))
    )
    slivers = np.flatnonzero((coasts > 0) & (coasts < SHORTEST_BORDER + 4))
    score += 30 * len(slivers)
    troubled = list(slivers)
    troubled += [i for pair, length in shared.items() if length < SHORTEST_BORDER for i in pair]
    troubled += [
        codes.index(c) for pair in TOGETHER if frozenset(pair.split()) not in named for c in pair.split()
    ]
    troubled += [codes.index(c) for pair in APART if frozenset(pair.split()) in named for c in pair.split()]
    return score, troubled + list(np.flatnonzero(spill > 0.06))


def settle(homes, land, codes, rng):
    seeds = homes.copy()
    for _ in range(30):
        seeds = 0.8 * shapely.get_coordinates(shapely.centroid(cells_of(seeds, land))) + 0.2 * homes
    best, troubled = badness(seeds, homes, land, codes)
    for _ in range(3500):
        trial = seeds.copy()
        index = rng.choice(troubled) if troubled and rng.random() < 0.8 else rng.randrange(len(seeds))
        index = np.argsort(np.hypot(*(seeds - seeds[index]).T))[rng.choice((0, 0, 0, 1, 2, 3, 4))]
        trial[index] += (rng.gauss(0, 15), rng.gauss(0, 15))
        score, now_troubled = badness(trial, homes, land, codes)
        if score < best:
            seeds, best, troubled = trial, score, now_troubled
    return cells_of(seeds, land)


def roughened(points):
    """One smooth wobble of the whole plane, so that neighbours' borders still match."""
    x, y = points.T
    wobble = np.column_stack(
        [
            np.sin(y / 23 + 2 * np.sin(x / 71)) + np.sin(y / 9 + x / 37) / 3,
            np.sin(x / 25 + 2 * np.sin(y / 67)) + np.sin(x / 10 + y / 41) / 3,
        ]
    )
    return points + 2.6 * wobble


def zones_of(cells, land, project):
    """Six zones to a chain, cut where no territory is left with a sliver of coast."""
    coast = land.exterior
    corners = [
        coast.project(Point(p))
        for a, b in combinations(cells, 2)
        if a.distance(b) < 0.01
        for p in shapely.get_coordinates(a.buffer(0.01) & b.buffer(0.01) & coast)
    ]
    along = np.arange(0, coast.length, 4.0)
    shore = MultiPoint(shapely.line_interpolate_point(coast, along))
    strips = shapely.get_parts(
        shapely.voronoi_polygons(shore, extend_to=land.buffer(400).envelope, ordered=True)
    )
    band = land.buffer(ZONE_DEPTH + 40).buffer(-40) - land
    areas = shapely.area(shapely.intersection(strips, band))
    cuts = {}
    for colour, ends in CHAINS.items():
        start, end = (coast.project(Point(point)) for point in project(ends))
        end -= coast.length * round((end - start) / coast.length)
        stretch = np.linspace(start, end, 1000)
        water = np.cumsum(np.interp(stretch % coast.length, along, areas))
        equal_shares = np.interp(np.linspace(0, water[-1], 7), water, stretch)
        cuts[colour] = [_clear_of(cut, corners, coast.length) for cut in equal_shares]
    zones = {}
    for colour, marks in cuts.items():
        for number, pair in enumerate(pairwise(marks), 1):
            inside = (along - min(pair)) % coast.length < max(pair) - min(pair)
            zones[colour, number] = largest(shapely.union_all(strips[inside]) & band)
    return zones


def _clear_of(cut, corners, length):
    def room(at):
        return min(abs((at - corner + length / 2) % length - length / 2) for corner in corners)

    return min(
        (cut + shift for shift in range(-90, 91) if room(cut + shift) > SHORTEST_BORDER + 6),
        key=lambda at: abs(at - cut),
    )


def place_labels(shapes):
    """For each shape, the spot where its label spills least and meets no other."""
    spots = [shape.centroid.coords[0] for shape in shapes]
    offsets = np.array([(x, y) for x in range(-90, 91, 4) for y in range(-90, 91, 4)])
    for _ in range(4):
        for index, shape in enumerate(shapes):
            choices = offsets + shape.centroid.coords[0]
            boxes = label_box(*choices.T)
            others = shapely.union_all(
                [
                    label_box(*s).buffer(5)
                    for i, s in enumerate(spots)
                    if i != index and shape.distance(Point(s)) < 150
                ]
            )
            cost = shapely.area(shapely.difference(boxes, shape)) + 50 * shapely.area(
                shapely.intersection(boxes, others)
            )
            spots[index] = choices[np.argmin(cost + np.hypot(*offsets.T))]
    return [[round(x), round(y)] for x, y in spots]


def write_board(places, zones, codes, shared):
    def bordering(code):
        return json.dumps(
            sorted(codes[a + b - codes.index(code)] for a, b in shared if codes.index(code) in (a, b))
        )

    lines = ["# Made by tools/usmap. Borders go both ways, and must match render/fortress/shapes.json."]
    for place in places:
        lines += ["", f"[{place['code']}]", f'name = "{place["name"]}"', f'sector = "{place["sector"]}"']
        if place["features"]:
            lines.append(f"features = {json.dumps(place['features'].split())}")
        if place["also"]:
            lines.append(f"also = {json.dumps(place['also'].split(';'))}")
        lines.append(f"borders = {bordering(place['code'])}")
    for (colour, number), code in zip(zones, codes[len(places) :], strict=True):
        lines += [
            "",
            f"[{code}]",
            f'name = "{colour.title()} {number}"',
            f'zone = "{colour}"',
            f"borders = {bordering(code)}",
        ]
    (ROOT / "engine/fortress/data/board.toml").write_text("\n".join(lines) + "\n")


def main(atlas):
    places = list(csv.DictReader((HERE / "places.csv").read_text().splitlines()))
    codes = [place["code"] for place in places]
    project = Projection(mainland(atlas))
    homes = project([(place["longitude"], place["latitude"]) for place in places])
    cells = settle(homes, project.land, codes, random.Random(1))
    zones = zones_of(cells, project.land, project)
    codes += [f"{colour[0].upper()}{number}" for colour, number in zones]
    rough = [*cells, *zones.values()]
    # Cut the plane along every border once, so that neighbours share their points exactly.
    edges = shapely.line_merge(shapely.union_all(shapely.boundary(rough), grid_size=0.5))
    edges = shapely.transform(shapely.segmentize(shapely.simplify(edges, 1), 7), roughened)
    faces = shapely.get_parts(
        shapely.polygonize([shapely.union_all(shapely.get_parts(edges), grid_size=0.5)])
    )
    owners = [int(np.argmax(shapely.area(shapely.intersection(rough, face.buffer(3))))) for face in faces]
    shapes = [
        largest(shapely.union_all([f for f, o in zip(faces, owners, strict=True) if o == i]))
        for i in range(len(rough))
    ]
    shared = borders(shapes)
    print(
        "Short borders:",
        [(codes[a], codes[b], round(n)) for (a, b), n in shared.items() if n < SHORTEST_BORDER - 4],
    )
    write_board(places, zones, codes, shared)
    drawn = {
        code: {"label": label, "outline": [list(point) for point in shape.exterior.coords[:-1]]}
        for code, shape, label in zip(codes, shapes, place_labels(shapes), strict=True)
    }
    rows = ",\n".join(
        f"{json.dumps(code)}:{json.dumps(shape, separators=(',', ':'))}" for code, shape in drawn.items()
    )
    (ROOT / "render/fortress/shapes.json").write_text(f"{{\n{rows}\n}}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
