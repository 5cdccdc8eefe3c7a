"""The strategies that are worth playing out for a side: a task for each of its platoons."""

from dataclasses import replace
from functools import cached_property, partial

from msgspec import UNSET

from engine.foxtrot.board import Side, enemy_of
from engine.foxtrot.hexes import NOWHERE, Hex, distance
from engine.foxtrot.masks import members
from engine.foxtrot.players.aims import holds_shared_out, middle, nearest_prize, steps_between, whereabouts
from engine.foxtrot.players.playout import Goal, Strategy, Task
from engine.foxtrot.players.value import GUNS
from engine.foxtrot.state import Combat, Position

_SMALL = 4  # tanks, in a platoon that can be spared from the fight
_WARNING = 18  # hexes, beyond which an enemy is no danger yet to a post or a wall
_FIREFIGHT = 3  # enemy tanks near a platoon
_AT_ITS_POST = 2  # hexes
_WIDE = 8  # hexes, by which a raid keeps clear
_WING, _FAR, _LANE = 4, 6, 7  # hexes: a platoon so far aside, and so far off, comes up at most so wide


class Strategies:
    def __init__(self, position: Position, side: Side) -> None:
        self.position, self.side, self.scenario = position, side, position.definition
        self.platoons = dict(sorted(position.companies[side].platoons.items()))
        self.enemy = enemy = enemy_of(side)
        self.prize = position.flag if self.scenario.carry_of(side) else None
        self.prize = self.prize or nearest_prize(position, side)
        self.aim: Goal = "exit" if self.scenario.exit_of(side) else "prize" if self.prize else None
        # The hex that it must keep clear, and the one that the enemy must bring a flag to.
        self.guarded = nearest_prize(position, enemy) or self.scenario.home_of(side)
        self.enemy_home = self.scenario.home_of(enemy)

    def _nearest(self, spot: Hex, letters: list[str]) -> str:
        return min(letters, key=lambda letter: steps_between(self.platoons[letter].tanks.values(), spot))

    @cached_property
    def duties(self) -> dict[str, Task]:
        """What some platoons do in nearly every strategy: stand guard, or bring a flag home."""
        duties = {}
        for spot in self.scenario.prizes_of(self.enemy) if len(self.platoons) > 1 else ():
            guard = self._nearest(spot, list(self.platoons))
            if not self._is_released(guard, spot):
                duties[guard] = Task(spot, "evade")
        duties |= dict.fromkeys(self.wall, Task(None))
        if self.position.flag:
            duties |= self._duties_round_a_flag(self.position.flag)
        for letter in self.platoons:
            if self.position.bears_flag(self.side, letter):
                duties[letter] = Task("prize", "evade")
        return duties

    def _is_released(self, letter: str, post: Hex) -> bool:
        """A guard that has been sent to the fight keeps going, or it would spend the game on the road."""
        platoon = self.platoons[letter]
        has_left = steps_between(platoon.tanks.values(), post) > _AT_ITS_POST
        return self.position.turn > 1 and has_left and self.position.aim_of(platoon.order) != post

    @cached_property
    def wall(self) -> list[str]:
        """The platoons that seal the enemy's way out, for as long as the enemy only evades."""
        position, way_out = self.position, self.scenario.exit_of(self.enemy)
        edge = set(members(way_out.hexes(position.board))) if way_out else set()
        if not edge or not edge <= set(position.spots(self.side)):
            return []
        for platoon in position.companies[self.enemy].platoons.values():
            near = min(steps_between(edge, spot) for spot in platoon.tanks.values()) <= _WARNING
            # In fog an enemy seems to hold, so the wall stands until it is broken.
            if near and platoon.order.target and platoon.order.combat != "evade":
                return []
        return [letter for letter, platoon in self.platoons.items() if edge & set(platoon.tanks.values())]

    def _duties_round_a_flag(self, flag: Hex) -> dict[str, Task]:
        """A lone tank denies the enemy a clean grab, and a small platoon goes round to stand on its home."""
        duties, position = {}, self.position
        small = [letter for letter, platoon in self.platoons.items() if len(platoon.tanks) <= _SMALL]
        lone = [letter for letter in small if len(self.platoons[letter].tanks) == 1]
        if lone and self.prize and not position.carrier and not self.flag_is_under_fire:
            runner = self._nearest(flag, lone)
            spots = self.platoons[runner].tanks.values()
            if not self.enemy_home or steps_between(spots, flag) < steps_between(spots, self.enemy_home):
                duties[runner] = Task("prize", "evade")
                small.remove(runner)
        small = [letter for letter in small if self._can_slip_away(letter)]
        occupied = position.turn > 1 and self.enemy_home in position.spots(self.enemy)
        if small and self.enemy_home and not occupied and len(self.platoons) > 1:
            blocker = self._nearest(self.enemy_home, small)
            spots = self.platoons[blocker].tanks.values()
            via = min(self._flanks(flag, self.enemy_home), key=lambda spot: steps_between(spots, spot))
            duties[blocker] = Task(self.enemy_home, "evade", via=via)
        return duties

    def _can_slip_away(self, letter: str) -> bool:
        """To the enemy's home. A platoon that is small because it is in a fight would only be shot as it left."""
        spots, rules = self.platoons[letter].tanks.values(), self.position.rules
        if self.enemy_home and steps_between(spots, self.enemy_home) <= rules.strategic:
            return True
        return not self._enemies_near(letter)

    def _enemies_near(self, letter: str) -> int:
        spots, reach = self.platoons[letter].tanks.values(), self.position.rules.range + 1
        return sum(steps_between(spots, spot) <= reach for spot in self.position.spots(self.enemy))

    @cached_property
    def usual(self) -> Strategy:
        """Each platoon fights its way to where the scenario draws it."""
        holds = holds_shared_out(self.position, self.side)
        tasks = {
            letter: Task(holds.get(letter) or self._focus(), self._combat(letter), via=self._lane(letter))
            for letter in self.platoons
        }
        tasks |= {letter: Task("prize", "evade") for letter in self.platoons if self._is_through(letter)}
        tasks |= dict.fromkeys(self.called_home, Task(self.guarded, "engage_at_will"))
        return tuple((tasks | self.duties).values())

    def _combat(self, letter: str) -> Combat:
        """A platoon that halts cannot keep up with a carrier. But in a firefight it would hardly move anyway."""
        if self.position.carrier and self._enemies_near(letter) < _FIREFIGHT:
            return "engage_at_will"
        return "halt_and_engage"

    def _lane(self, letter: str) -> Hex:
        """A platoon on a wing comes up beside a loose flag. If all made straight for it, they would jam in one pass."""
        position = self.position
        if not position.flag or position.carrier or self._focus() != "prize":
            return NOWHERE
        board, as_seen = position.board.seen_by(self.side), partial(position.board.facing_east, self.side)
        here = middle(list(self.platoons[letter].tanks.values()))
        (x0, y0), (x, y) = divmod(as_seen(here), 100), divmod(as_seen(position.flag), 100)
        across, down = abs(x - x0), abs(y - y0)
        if min(across, down) < _WING or max(across, down) < _FAR:
            return NOWHERE
        if across >= down:
            column, row = _toward(x, x0, 2), _toward(y, y0, _LANE)
        else:
            column, row = _toward(x, x0, _LANE), _toward(y, y0, 2)
        return as_seen(board.nearest(100 * column + row, board.open))

    @cached_property
    def called_home(self) -> list[str]:
        """If raiders are getting round the main body, the platoons nearest the post, until they outnumber them."""
        home, position = self.guarded, self.position
        if not home or position.flag or position.turn == 1:
            return []
        line = min(distance(middle(whereabouts(position, self.side)), home) + position.rules.range, _WARNING)
        raiders = sum(distance(spot, home) <= line for spot in position.spots(self.enemy))
        away = {letter: steps_between(each.tanks.values(), home) for letter, each in self.platoons.items()}
        called, guards = [], 0
        for letter in sorted(away, key=away.__getitem__):
            if guards < 1.5 * raiders and away[letter] > position.rules.range:
                called.append(letter)
            guards += len(self.platoons[letter].tanks)
        return called

    def _is_through(self, letter: str) -> bool:
        """Whether it is nearer the enemy's post than enough of the enemy are to stop it."""
        if not self.prize or self.position.flag or self.position.turn == 1:
            return False
        tanks = self.platoons[letter].tanks
        away = steps_between(tanks.values(), self.prize)
        guards = sum(
            distance(spot, self.prize) <= away + 2 for spot in whereabouts(self.position, self.enemy)
        )
        return away <= 2 * self.position.rules.strategic and len(tanks) >= 1.5 * guards

    def _focus(self) -> Goal:
        scenario = self.scenario
        if scenario.defends(self.side):
            if scenario.exit_of(self.enemy):
                return "in the way"
            return self.guarded or self.position.flag or "enemy"
        if self.aim and (self.aim == "exit" or scenario.flag or scenario.at_limit != "score"):
            return self.aim
        if scenario.prizes_of(self.enemy) and self.position.quiet is not UNSET:
            return "in the way"
        # Without rule 7.9, holding the centre wins nothing.
        return "enemy" if self.position.quiet is UNSET else self.position.board.open_centre

    def all(self, task: Task) -> Strategy:
        return tuple(self.duties.get(letter, task) for letter in self.platoons)

    def hurried(self) -> Strategy:
        """Straight for the objective, firing only on those who stand on it."""
        if self.aim:
            return self.all(Task(self.aim, "evade"))
        return tuple(replace(task, combat="engage_at_will") for task in self.usual)

    def for_the_company(self) -> list[Strategy]:
        """The likeliest to be good come first."""
        # A rough playout makes far too much of a charge.
        if self._cover_the_flag(self.position.spots(self.enemy)):
            return [self.usual, self.all(Task(None))]
        tasks = []
        if self.guarded:
            tasks.append(Task(self.guarded, "engage_at_will"))
        if self.aim:
            tasks.append(Task(self.aim, "engage_at_will"))
        if self.position.flag and self.enemy_home:
            tasks.append(Task(self.enemy_home, "engage_at_will"))
        if not self.scenario.holds:  # to wait, or to hunt, gives the points away
            tasks += [Task(None), *self._raids(), Task("enemy")]
        if self.aim:
            tasks += [Task(self.aim), *(replace(raid, combat="engage_at_will") for raid in self._raids())]
        return list(dict.fromkeys([self.usual, self.hurried(), *map(self.all, tasks)]))

    @cached_property
    def flag_is_under_fire(self) -> bool:
        """The enemy has come to fight for it, and not to snatch it. Whoever hurries there is only shot."""
        platoons = self.position.companies[self.enemy].platoons.values()
        guns = [spot for each in platoons if each.order.combat != "evade" for spot in each.tanks.values()]
        return self._cover_the_flag(guns)

    def _cover_the_flag(self, enemies: list[Hex]) -> bool:
        position = self.position
        if not position.flag or position.carrier or self.scenario.defends(self.enemy):
            return False
        reach = position.rules.range + 2
        return sum(distance(spot, position.flag) <= reach for spot in enemies) >= GUNS

    def _raids(self) -> list[Task]:
        """Round either end of the enemy's main body."""
        position, way_out = self.position, self.scenario.exit_of(self.side)
        if not self.aim or position.flag:
            return []
        enemies = whereabouts(position, self.enemy)
        gap = min(steps_between(enemies, spot) for spot in whereabouts(position, self.side))
        if gap <= position.rules.range + 1 and not way_out:
            return []  # it would be shot to pieces as it turned aside
        enemy = middle(enemies)
        goal = way_out.level_with(position.board, enemy, 0) if way_out else self.prize
        assert goal
        return [Task(self.aim, "evade", via=flank) for flank in self._flanks(enemy, goal)]

    def _flanks(self, danger: Hex, goal: Hex) -> list[Hex]:
        """A hex wide of the danger on each hand, and a little nearer the goal."""
        board, as_seen = (
            self.position.board.seen_by(self.side),
            partial(self.position.board.facing_east, self.side),
        )
        start = middle(whereabouts(self.position, self.side))
        (x0, y0), (x, y), (x1, y1) = (divmod(as_seen(spot), 100) for spot in (start, danger, goal))
        if abs(x1 - x0) >= abs(y1 - y0):
            places = [(_toward(x, x1, 3), _toward(y, edge, _WIDE)) for edge in (2, board.height - 1)]
        else:
            places = [(_toward(x, edge, _WIDE), _toward(y, y1, 3)) for edge in (2, board.width - 1)]
        return [as_seen(board.nearest(100 * column + row, board.open)) for column, row in places]

    def variations(self, strategy: Strategy) -> list[Strategy]:
        """With one platoon given another task."""
        tasks = dict(zip(self.platoons, strategy, strict=True))
        spare = [letter for letter in self.platoons if letter not in self.duties]
        errands = [(hold.at, Task(hold.at, "evade")) for hold in self.scenario.holds]
        if self.enemy_home:
            errands.append((self.enemy_home, Task(self.enemy_home, "evade")))
        if self.prize and not self.flag_is_under_fire:
            errands.append((self.prize, Task("prize", "evade")))
        if self.guarded:
            errands.append((self.guarded, Task(self.guarded, "engage_at_will")))
        errands += [(raid.via, raid) for raid in self._raids()]
        changes = []
        for spot, task in errands:
            if others := [letter for letter in spare if tasks[letter] != task]:
                changes.append({self._nearest(spot, others): task})
        changes += [{letter: Task(self._focus())} for letter in self.duties]
        return [tuple((tasks | change).values()) for change in changes]

    def standing_orders(self) -> Strategy:
        """The orders in force, followed to the letter, except that a flag is taken home."""
        tasks = []
        for letter, platoon in self.platoons.items():
            order = platoon.order
            goal: Goal = "prize" if order.target == "flag" else order.target
            if self.position.bears_flag(self.side, letter):
                tasks.append(self.duties[letter])
            else:
                tasks.append(
                    Task(
                        "prize" if goal == self.prize and goal else goal,
                        order.combat,
                        order.speed == "strategic",
                    )
                )
        return tuple(tasks)

    def going_on(self) -> Strategy:
        """The orders in force, taken for a first step: a platoon that is dashing somewhere goes on to the objective."""
        tasks = list(self.standing_orders())
        places = {self.guarded, self.enemy_home, *(site.at for site in self.scenario.sites)}
        for index, task in enumerate(tasks):
            dashing = task.hurries and task.combat == "evade"
            if dashing and self.aim and isinstance(task.goal, int) and task.goal not in places:
                goal = self.enemy_home if self.position.flag and self.enemy_home else self.aim
                tasks[index] = Task(goal, "evade", via=task.goal)
        return tuple(tasks)


def _toward(start: int, end: int, most: int) -> int:
    return start + max(-most, min(most, end - start))
