"""Checking a record's seals, receipts and chain of steps. It needs nothing but the record."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bot.host.core.catalog import Catalog, Hosted
from bot.host.play.proofs import Proof
from bot.host.play.receipts import digest
from bot.host.proof.findings import Findings
from bot.host.proof.record import FORMAT, ReceiptEntry, Record, StepEntry
from bot.host.proof.rerun import Rerun, open_while_played
from engine.dice import commitment
from engine.protocol import SettingError
from engine.text import quoted

_HASH = re.compile(r"[0-9a-f]{64}")
_NAME = re.compile(r"[0-9]{1,6}\.[0-9]{1,6}")


def verify(record: Record, catalog: Catalog, receipt: str | None = None) -> Findings:
    """`receipt` is one that a player was given, or its start. Raises SettingError if it is no such thing."""
    found = Findings(record.game, record.own_fingerprint())
    found.expect(record.fingerprint == found.fingerprint, "The file has been changed since it was exported.")
    hosted = next((each for each in catalog if each.rules.about.key == record.kind), None)
    if hosted is None or record.format != FORMAT:
        found.faults.append(f"This version cannot check {quoted(record.kind, 40)} in format {record.format}.")
    elif (audit := _Audit(record, hosted, found)).chain_holds():
        audit.check_steps()
        Rerun(record, hosted, found).run()
    if receipt:
        _look_for(receipt, record, found, bool(hosted and open_while_played(record, hosted)))
    found.skip(
        "That this is what was posted at the time: give a result's proof from the thread as the receipt."
    )
    found.skip("That nobody looked at secrets: whoever runs the bot can read its database.")
    return found


def _proof_of(step: StepEntry, record: Record, open_book: bool) -> Proof:
    steps = {each.name: each for each in record.steps}
    keyed, before = steps.get(step.dice_from or ""), steps.get(step.previous or "")
    locked = before.receipts if keyed and before else []
    receipts = [(each.seat, each.hash, each.salt if open_book else None) for each in locked]
    return Proof(record.game, step.name, step.seal, step.shuffle_seal, keyed.key if keyed else None, receipts)


def _look_for(typed: str, record: Record, found: Findings, open_book: bool) -> None:
    start = re.search(
        r"[0-9a-f]{8,64}", re.sub(r"[^\w:]", "", typed.lower().replace("proof", ":").rpartition(":")[2])
    )
    if not start:
        raise SettingError(
            "Copy a receipt of yours, or the proof under a result. Its start is enough, like `3fa94c1e`."
        )
    for step in record.steps:
        if _proof_of(step, record, open_book).hash.startswith(start[0]):
            found.notes.append(
                f"🧾 That is the proof posted as step {quoted(step.name)} opened, and the record matches it."
            )
            return
        for index, each in enumerate(step.receipts):
            if each.hash.startswith(start[0]):
                rewritten = any(later.seat == each.seat for later in step.receipts[index + 1 :])
                fate = ", and an umpire then rewrote them" if rewritten else _overruled(each, step, record)
                found.notes.append(
                    f"🧾 Your receipt is that of orders locked at step {quoted(step.name)}{fate}."
                )
                return
    found.receipt_missing = True
    found.notes.append(
        "⚠️ **Your receipt is not among those locked.** That is right only if its turn is not locked yet, "
        "or you changed your orders after getting it."
    )


def _overruled(receipt: ReceiptEntry, step: StepEntry, record: Record) -> str:
    """A commander's receipt covers only their own part of the side's orders."""
    sides = {seat.id: seat.side for seat in record.seats}
    captain = next((seat for seat, side in sides.items() if side == sides.get(receipt.seat)), None)
    ran = next((each.orders for each in reversed(step.receipts) if each.seat == captain), None)
    changed = ran is not None and not set(receipt.orders or ()) <= set(ran)
    return ", but they were then changed, so other orders ran" if changed else ""


def _numbers(step: StepEntry) -> tuple[int, int]:
    revision, number = step.name.split(".")
    return int(revision), int(number)


class _Audit:
    def __init__(self, record: Record, hosted: Hosted, found: Findings) -> None:
        self.record, self.hosted, self.found = record, hosted, found
        self.steps = {step.name: step for step in record.steps}
        self.over = record.status != "playing"
        self.open_book = self.over or open_while_played(record, hosted)
        self.receipts_began = False

    def _line_back(self, step: StepEntry) -> Iterator[StepEntry]:
        yield step
        while step.previous:
            yield (step := self.steps[step.previous])

    def chain_holds(self) -> bool:
        """Whether the steps link up. Nothing else can be checked if they do not."""
        record, expect = self.record, self.found.expect
        sides = sorted(side.key for side in self.hosted.rules.about.sides)
        seated = sorted({seat.side for seat in record.seats}) == sides
        named = len(self.steps) == len(record.steps) and all(_NAME.fullmatch(name) for name in self.steps)
        begun = [(step.name, step.cause, step.previous) for step in record.steps[:1]] == [
            ("0.0", "start", None)
        ]
        if not expect(seated and named and begun, "The seats, or the names of the steps, are not a game's."):
            return False
        for last, step in pairwise(record.steps):
            revision, number = _numbers(last)
            if step.cause in ("play", "edit"):
                linked = step.previous == last.name and _numbers(step) == (revision, number + 1)
            else:
                target = next((each for each in self._line_back(last) if each.name == step.previous), None)
                allowed = step.cause == "rollback" or (step.cause == "restore" and target is last)
                linked = bool(allowed and target and _numbers(step) == (revision + 1, _numbers(target)[1]))
            if not expect(linked, f"Step {step.name} does not follow from step {last.name}."):
                return False
        return True

    def check_steps(self) -> None:
        steps = self.record.steps
        self.found.expect(len({step.seal for step in steps}) == len(steps), "Two steps have the same seal.")
        for index, step in enumerate(steps):
            last, after = steps[max(index - 1, 0)], steps[index + 1] if index + 1 < len(steps) else None
            self._seals(step, last)
            self._receipts(step, after if after and after.cause == "play" else None)
            self._keeping_of_dice(step, last)
        self._log()

    def _opens(self, key: str | None, seal: str | None, fault: str) -> None:
        self.found.expect(
            key and _HASH.fullmatch(key) and commitment(bytes.fromhex(key)) == seal, fault, "seal"
        )

    def _seals(self, step: StepEntry, last: StepEntry) -> None:
        if step.key or self.over:
            self._opens(step.key, step.seal, f"Step {step.name}: the dice key does not match its seal.")
        else:
            self.found.skip("Seals on dice that have not been rolled: their keys are still secret.")
        if not self.hosted.rules.about.shuffles:
            self.found.expect(
                not (step.shuffle_seal or step.shuffle_key), f"Step {step.name}: this game has no shuffles."
            )
            return
        if step.shuffle_key or self.over:
            self._opens(
                step.shuffle_key,
                step.shuffle_seal,
                f"Step {step.name}: the shuffle key does not match its seal.",
            )
        same = step.shuffle_seal == last.shuffle_seal or step.cause in ("rollback", "restore")
        self.found.expect(same, f"Step {step.name}: the seal on the shuffles changed during play.")

    def _receipts(self, step: StepEntry, result: StepEntry | None) -> None:
        expect, ran = self.found.expect, {seat.side: list[str]() for seat in self.record.seats}
        for each in step.receipts:
            if each.salt is None or each.orders is None:
                expect(
                    not (self.over or (result and self.open_book)),
                    f"Step {step.name}: a receipt is not opened.",
                )
                self.found.skip("Receipts for orders that are still secret.")
            else:
                true = digest(each.salt, self.record.game, step.name, each.seat, each.orders) == each.hash
                expect(true, f"Step {step.name}: a receipt does not match its orders.", "receipt")
        complete = True
        for seat in {seat.side: seat for seat in reversed(self.record.seats)}.values():  # each side's first
            own = [each for each in step.receipts if each.seat == seat.id]
            expect(
                all(each.kind == "umpire" for each in own[1:]),
                f"Step {step.name}: a seat locked two sets of orders.",
            )
            complete &= bool(own)
            ran[seat.side] += own[-1].orders or () if own else ()
        firsts = {each.seat: each.kind for each in reversed(step.receipts)}
        original = "umpire" not in firsts.values() or not (
            self.receipts_began or set(firsts.values()) != {"umpire"}
        )
        expect(original, f"Step {step.name}: a rewrite has no original beside it.")
        if result and not complete:
            expect(not self.receipts_began, f"Step {step.name}: a receipt is missing.")
            self.found.partial = True
            self.found.skip("Orders played before this bot gave receipts.")
        elif result and self.open_book:
            same = {side: list(orders) for side, orders in (result.orders or {}).items()} == ran
            expect(same, f"Step {step.name}: the orders that ran are not those that were locked.")
        self.receipts_began |= complete

    def _keeping_of_dice(self, step: StepEntry, last: StepEntry) -> None:
        """Only an unchanged position with unchanged orders keeps its dice, and then it must."""
        expect, repeats = self.found.expect, None
        if step.cause == "rollback" and step.shuffle_seal == self.steps[step.previous or ""].shuffle_seal:
            for later in self._line_back(last):  # towards the position, so the nearest result wins
                if later.name == step.previous:
                    break
                if later.cause in ("play", "edit"):
                    repeats = (
                        later.name if later.cause == "play" else self.steps[later.previous or ""].repeats
                    )
                elif later is last:
                    repeats = later.repeats
        expect(step.repeats == repeats, f"Step {step.name} names the wrong result to keep the dice of.")
        if step.cause != "play":
            expect(step.dice_from is None, f"Step {step.name} names dice, but rolls none.")
            return
        earlier = self.steps.get(last.repeats or "")
        # While orders are secret, the same events are the only sign that they were the same.
        kept = earlier and (
            step.orders == earlier.orders
            if self.open_book
            else step.dice_from != last.name and step.events == earlier.events
        )
        source = earlier.dice_from if earlier and kept else last.name
        rolled = step.dice_from == source and self.steps.get(source or "", last).key
        expect(rolled, f"Step {step.name} was not rolled with the key that was sealed for it.")

    def _log(self) -> None:
        logged = sorted(
            (act.step or "", act.kind)
            for act in self.record.log
            if act.kind in ("edit", "rollback", "rewrite")
        )
        shown = [
            (step.name, str(step.cause)) for step in self.record.steps if step.cause in ("edit", "rollback")
        ]
        shown += [
            (step.name, "rewrite") for step in self.record.steps for r in step.receipts if r.kind == "umpire"
        ]
        self.found.expect(
            logged == sorted(shown), "The umpires' log does not match the edits, rollbacks and rewrites."
        )
        if restored := [step.name for step in self.record.steps if step.cause == "restore"]:
            self.found.skip(
                f"Play that was lost when the operator restored a backup, before step {', '.join(restored)}."
            )
