"""Playing a record's steps again through the rules, as far as its secrets allow."""

import json
from typing import Any

import msgspec

from bot.host.core.catalog import Hosted
from bot.host.core.table import to_json
from bot.host.proof import results
from bot.host.proof.findings import Findings
from bot.host.proof.record import Record, StepEntry
from engine.dice import KeyedDice


def _as_json(value: Any) -> Any:
    return json.loads(to_json(value))


def _dice(key: str | None) -> KeyedDice:
    return KeyedDice(bytes.fromhex(key or ""))


def open_while_played(record: Record, hosted: Hosted) -> bool:
    try:
        return hosted.open_book(record.settings)
    except Exception:  # forged settings, which fail the check of the first step
        return hosted.umpiring.open_book


class Rerun:
    def __init__(self, record: Record, hosted: Hosted, found: Findings) -> None:
        self.record, self.rules, self.umpiring, self.found = record, hosted.rules, hosted.umpiring, found
        self.steps = {step.name: step for step in record.steps}
        self.replayed: dict[str, str] = {}
        self.open_book = record.status != "playing" or open_while_played(record, hosted)

    def run(self) -> None:
        """It stops at the first false position, since nothing after that can be trusted."""
        if not self.open_book:
            secrets = "Hands, the deck" if self.rules.about.shuffles else "The hidden positions"
            self.found.skip(f"{secrets} and the orders: they are secret until the game ends.")
        if (newest := max(step.rules_version for step in self.record.steps)) > self.rules.about.rules_version:
            self.found.faults.append(
                f"It names newer rules (version {newest}) than this copy has. Upgrade, then try again."
            )
            return
        last = self.record.steps[0]
        for step in self.record.steps:
            try:
                holds = self._holds(step, last)
            except Exception:  # a forged record can upset the rules in any way
                holds = False
            if not self.found.expect(
                holds, f"Step {step.name}: the position or its events are not what the rules give."
            ):
                return
            last = step
        self._result(last)

    def _state(self, step: StepEntry) -> Any:
        """As replayed if it has been, since an editor may have put the file's keys in another order."""
        stored = self.replayed.get(step.name) or to_json(step.state)
        return msgspec.json.decode(stored, type=self.rules.state_type)

    def _holds(self, step: StepEntry, last: StepEntry) -> bool:
        played = step.cause == "play"
        if (
            not 1 <= last.rules_version <= step.rules_version
            or (step.state is None) == self.open_book
            or (step.view is not None) == self.open_book
            or (step.events is not None) != played
            or (step.orders is not None) != (played and self.open_book)
            or (step.edit is not None) != (step.cause == "edit" and self.open_book)
        ):
            return False
        if step.rules_version != self.rules.about.rules_version:
            self.found.partial = True
            self.found.skip(
                f"Positions and dice under older rules (version {step.rules_version}) than this copy has."
            )
            return True
        if played:
            self._check_dice(step)
        elif step.cause == "start" and not self._settings_are_valid():
            return False
        before = self.steps[step.previous or step.name]
        if not self.open_book:
            return self._holds_in_public(step, before)
        if step.cause in ("rollback", "restore") and step.shuffle_seal == before.shuffle_seal:
            ended = self._ruled(last) or self.rules.phase(self.rules.view(self._state(last), None)).outcome
            published = self.rules.about.shuffles and ended
            same = self._state(step) == self._state(before) and not published
            self.replayed[step.name] = to_json(self._state(before))
        else:
            # Read through the game's own types, which fill in any field added since the step was stored.
            recorded = self.umpiring.without_advice(self._state(step)), self._events(step) if played else None
            state, events = self._replayed(step, before)
            same = _as_json((self.umpiring.without_advice(state), events)) == _as_json(recorded)
            self.replayed[step.name] = to_json(state)
        self.found.checked[{"edit": "umpire's edit", "rollback": "rollback"}.get(step.cause, "position")] += (
            same
        )
        return same

    def _settings_are_valid(self) -> bool:
        return self.record.settings.items() <= self.rules.settle(self.record.settings, _dice(None)).items()

    def _replayed(self, step: StepEntry, before: StepEntry) -> tuple[Any, Any]:
        """The state and the events."""
        shuffles = _dice(step.shuffle_key)
        if step.cause == "start":
            return self.rules.start(self.record.settings, shuffles), None
        state = self._state(before)
        if step.cause == "edit":
            return self.umpiring.edit(state, "\n".join(step.edit or ()), shuffles).state, None
        if step.cause != "play":
            return self.umpiring.reshuffled(state, shuffles), None
        result = self.rules.resolve(
            state, step.orders or {}, _dice(self.steps[step.dice_from or ""].key), shuffles
        )
        return result.state, result.events

    def _events(self, step: StepEntry) -> Any:
        return msgspec.json.decode(to_json(step.events), type=self.rules.events_type)

    def _check_dice(self, step: StepEntry) -> None:
        rolls, dice = self.umpiring.rolls(self._events(step)), _dice(self.steps[step.dice_from or ""].key)
        if rolls is None and not self.open_book:
            self.found.skip("The dice, which this game shows only when it is replayed in full.")
        for roll in rolls or ():
            true = dice.roll(roll.sides, roll.stream) == roll.die
            if not self.found.expect(
                true, f"Step {step.name}: a die is not the one that its key gives.", "die"
            ):
                return

    def _holds_in_public(self, step: StepEntry, before: StepEntry) -> bool:
        if step.cause == "start":
            view = self.rules.view(self.rules.start(self.record.settings, _dice(None)), None)
            return bool(msgspec.convert(step.view, type(view)) == view)
        if step.cause == "edit":
            self.found.skip("Umpires' edits: they are replayed when the game ends.")
            return True
        if step.cause != "play":
            self.found.checked["rollback"] += step.cause == "rollback"
            return bool(step.view == before.view)
        follows = self.umpiring.follows(before.view, self._events(step), step.view)
        self.found.skip(
            "Positions, until the game ends."
            if follows is None
            else "That each move was legal. So far, positions are checked only for where units are and who holds what."
        )
        self.found.checked["position"] += bool(follows)
        return follows is not False

    def _ruled(self, step: StepEntry) -> bool:
        return any(act.kind == "end" and act.step == step.name for act in self.record.log)

    def _result(self, last: StepEntry) -> None:
        record, outcome = self.record, None
        if self.open_book and last.rules_version == self.rules.about.rules_version:
            outcome = self.rules.phase(self.rules.view(self._state(last), None)).outcome
        stated = (record.status, record.winner, record.ending)
        if outcome and not self._ruled(last):
            self.found.expect(
                stated == ("finished", outcome.winner, outcome.reason),
                "The result is not the one on the board.",
            )
        elif record.status == "playing":
            self.found.expect(stated[1:] == (None, ""), "It has a result, but is still being played.")
        elif last.rules_version != self.rules.about.rules_version:
            self.found.skip("The result, which was reached under older rules.")
        else:
            results.check_off_the_board(record, self.rules.about, self.found)
