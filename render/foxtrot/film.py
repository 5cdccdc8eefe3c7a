"""A turn, impulse by impulse."""

import math
from collections import Counter
from functools import lru_cache

from msgspec import structs
from PIL import Image, ImageDraw

from engine.foxtrot.board import SIDES, Side, enemy_of
from engine.foxtrot.events import Events, Fight
from engine.foxtrot.masks import members
from engine.foxtrot.movement.impulse import IMPULSES
from engine.foxtrot.state import CONTACT, Company, Position, Tank
from engine.text import counted
from render.canvas import FRAME, INK, Point, stamp
from render.foxtrot import sprites
from render.foxtrot.field import facing, field
from render.foxtrot.ground import centre, shade
from render.protocol import Film
from render.reel import CAPTION, Frame, caption, captioned, eased, reel, scaled, window

WIDTH, HEIGHT = 840, 720
_LEAST_SHOWN = 1300, 800
_TWEENS = 3


@lru_cache(maxsize=1024)
def _tank(side: Side, letter: str, degrees: int, scale: float) -> Image.Image:
    if letter == CONTACT:
        return scaled(sprites.contact(side), scale)
    sprite = sprites.hull(side, degrees).copy()
    sprite.alpha_composite(sprites.turret(side, letter, None), (14, 14))
    return scaled(sprite, scale)


class _Stage:
    def __init__(self, before: Position, events: Events) -> None:
        bare = structs.replace(before, companies={side: Company() for side in SIDES}, flag=None, carrier=None)
        ground, self.before = field(bare, None), before
        self.glimpses = events.glimpses[before.viewer] if events.glimpses and before.viewer else []
        shown = [spot for side in SIDES for spot in before.spots(side)]
        shown += [spot for moves in events.moves for _, spot in moves]
        shown += [spot for glimpses in self.glimpses for _, spot in glimpses]
        xs, ys = zip(*map(centre, shown), strict=True)
        self.box = window((min(xs) - 80, min(ys) - 80, max(xs) + 80, max(ys) + 80), _LEAST_SHOWN, ground.size)
        part = ground.crop(self.box)
        self.scale, self.turn = round(min(WIDTH / part.width, HEIGHT / part.height), 2), events.turn
        self.ground = captioned(scaled(part, self.scale))
        self.spots = {tank: self.at(spot) for side in SIDES for tank, spot in before.tanks(side)}
        self.facings = {tank: facing(tank.side, before.platoon(tank)) for tank in self.spots}
        self.hexes = {tank: spot for side in SIDES for tank, spot in before.tanks(side)}
        self.left = {side: before.companies[side].strength for side in SIDES}
        self._shaded: Image.Image | None = None
        self.flag, self.carrier = self.at(before.flag) if before.flag else None, before.carrier

    def at(self, spot: int) -> Point:
        x, y = centre(spot)
        return (x - self.box[0]) * self.scale, (y - self.box[1]) * self.scale + CAPTION

    def _ground_now(self) -> Image.Image:
        """Under fog, shaded wherever the side's tanks cannot see."""
        if self.before.viewer and not self._shaded:
            board, own = self.before.board, [at for tank, at in self.hexes.items() if tank.letter != CONTACT]
            self._shaded = self.ground.copy()
            shade(
                self._shaded,
                map(self.at, members(board.whole & ~board.in_view(own, self.before.rules.sight))),
                self.scale,
            )
            self._shaded.paste(FRAME, (0, 0, self.ground.width, CAPTION))
        return self._shaded or self.ground

    def take_off(self, tank: Tank) -> Point:
        self.left[tank.side] -= 1
        self._shaded = None
        del self.hexes[tank]
        return self.spots.pop(tank)

    def sight(self, impulse: int) -> list[tuple[Tank, int]]:
        """Put on the contacts of an impulse, where each began it, and give the moves that they make."""
        if not (self.before.viewer and impulse):
            return []
        for tank in [each for each in self.hexes if each.letter == CONTACT]:
            del self.hexes[tank], self.spots[tank]
        moves = []
        for number, (was, now) in enumerate(self.glimpses[impulse], 1):
            tank = Tank(enemy_of(self.before.viewer), CONTACT, number)
            self.hexes[tank], self.spots[tank], self.facings[tank] = was or now, self.at(was or now), 0
            if was != now:
                moves.append((tank, now))
        return moves

    def frame(self, words: str) -> Image.Image:
        image = self._ground_now().copy()
        for tank, point in self.spots.items():
            stamp(image, _tank(tank.side, tank.letter, self.facings[tank], self.scale), point)
        self.flag = self.spots.get(self.carrier, self.flag) if self.carrier else self.flag
        if self.flag:
            stamp(image, scaled(sprites.flag(), self.scale), (self.flag[0] + 12, self.flag[1] - 12))
        caption(image, f"Turn {self.turn} · {words}", f"Blue {self.left['blue']} · Red {self.left['red']}")
        return image

    def move(self, moves: list[tuple[Tank, int]], words: str) -> list[Frame]:
        paths = {tank: (self.spots[tank], self.at(spot)) for tank, spot in moves}
        for tank, ((x0, y0), (x1, y1)) in paths.items():
            self.facings[tank] = round(math.degrees(math.atan2(y1 - y0, x1 - x0)) / 30) * 30 % 360
        frames = []
        if moves:
            self.hexes |= dict(moves)
            self._shaded = None
        for step in range(1, _TWEENS + 1) if moves else ():
            self.spots |= {tank: eased(*path, step / _TWEENS) for tank, path in paths.items()}
            frames.append((self.frame(words), 90))
        return frames

    def fight(self, fights: list[Fight], words: str, evading: set[tuple[Side, str]]) -> list[Frame]:
        firing = self.frame(words)
        draw = ImageDraw.Draw(firing)
        for fight in fights:
            for roll in (roll for roll in fight.rolls if roll.tank[:2] not in evading):
                start, end = self.at(roll.at), self.at(fight.rolls_of(enemy_of(roll.tank.side))[0].at)
                aside = 2 if roll.tank.side == "blue" else -2  # so that both shots of a duel show
                line = [(x, y + aside) for x, y in (eased(start, end, 0.12), eased(start, end, 0.9))]
                draw.line(line, INK, 5)
                draw.line(line, sprites.light(roll.tank.side), 3)
        lost = {fight.rolls_of(fight.destroyed.side)[0].at for fight in fights if fight.destroyed}
        wrecks = [(tank.side, self.take_off(tank)) for tank, spot in list(self.hexes.items()) if spot in lost]
        burning = firing.copy()
        for side, point in wrecks:
            stamp(burning, scaled(sprites.wreck(side), 1.7 * self.scale), point)
            stamp(self.ground, scaled(sprites.wreck(side), 0.7 * self.scale), point)
        return [(firing, 350), (burning, 500)] if wrecks else [(firing, 350)]


def film(before: Position, events: Events) -> Film | None:
    glimpses = (events.glimpses or {}).values() if before.fogged else ()
    enemy_stirred = any(was != now for side in glimpses for impulse in side for was, now in impulse)
    if not (any(events.moves) or events.fights or enemy_stirred):
        return None
    stage = _Stage(before, events)
    evading = {(each.side, each.letter) for each in events.conduct if each.combat == "evade"}
    last_move = {tank: impulse for impulse, moves in enumerate(events.moves, 1) for tank, _ in moves}
    frames = [(stage.frame("start"), 700)]
    for impulse, moves in enumerate([[], *events.moves]):
        words = f"{impulse}/{IMPULSES} of the way" if impulse else "start"
        for feat in events.feats:
            if feat.kind == "exited" and feat.tank in stage.hexes and impulse > last_move.get(feat.tank, 0):
                stage.take_off(feat.tank)
        frames += stage.move([*moves, *stage.sight(impulse)], words)
        takers = [
            feat.tank for feat in events.feats if feat.kind == "took_flag" and (feat.tank, feat.at) in moves
        ]
        stage.carrier = next(iter(takers), stage.carrier)
        if fights := [fight for fight in events.fights if fight.impulse == impulse]:
            frames += stage.fight(fights, words, evading)
    frames.append((stage.frame("end"), 2200))
    lost = Counter(fight.destroyed.side for fight in events.fights if fight.destroyed)
    alt = (
        f"Animation of turn {events.turn}: {counted(len(last_move), 'tank')} moved, with "
        f"{counted(len(events.fights), 'fight')}. Blue lost {lost['blue']} and Red lost {lost['red']}."
    )
    return reel(frames, alt)
