"""A small neural network that turns a message into strict orders, and says how likely each wording is.

An encoder of two-way LSTMs reads the tokens. A decoder then writes a word at a time, either from a short vocabulary
or by pointing at a token and copying its name. `tools/train_network` fits two of them to the messages in tests/orders.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from engine.parsing.tokens import Token

Array = NDArray[np.floating]
END = "END"
NETWORKS = 2  # fitted apart, since two are seldom sure of the same mistake
VECTOR_SCALE = 40  # the English vectors are stored as whole numbers, this many times their size
_BEAM = 6  # wordings that are kept in hand
_TOO_UNLIKELY = 0.01
_MOST_WRITTEN = 150  # words


class Tables:
    """The facts and English words that it knows, and the words that it can write."""

    def __init__(
        self,
        facts: Sequence[str],
        english: Sequence[str],
        vectors: NDArray[np.int8],
        vocabulary: Sequence[str],
    ) -> None:
        self.facts, self.english, self.vectors, self.vocabulary = facts, english, vectors, vocabulary
        self.place_of = {word: index for index, word in enumerate(vocabulary)}
        self._fact_rows = {fact: index for index, fact in enumerate(facts)}
        self._english_rows = {word: index for index, word in enumerate(english)}

    def facts_of(self, token: Token) -> list[int]:
        return [self._fact_rows[fact] for fact in token.facts if fact in self._fact_rows]

    def vector_of(self, spelling: Sequence[str]) -> Array:
        """What these words mean in English. Words of like meaning have like vectors."""
        total = np.zeros(self.vectors.shape[1], np.float32)
        for word in spelling:
            forms = (word, word.removesuffix("s"), word.removesuffix("ing"), word.removesuffix("ed"))
            if known := [self._english_rows[form] for form in forms if form in self._english_rows]:
                total += self.vectors[known[0]]
        return total / (VECTOR_SCALE * max(len(spelling), 1))


@dataclass(frozen=True)
class _Wording:
    words: tuple[str, ...]
    chance: float
    parent: int = 0  # the row of the decoder's state that it grew from


class Network:
    def __init__(self, tables: Tables, weights: dict[str, Array]) -> None:
        self.tables, self.weights = tables, weights

    def memory_of(self, tokens: Sequence[Token]) -> Array:
        """A row for each token, as it reads among its neighbours."""
        facts = [self.weights["facts.weight"][self.tables.facts_of(token)].sum(0) for token in tokens]
        vectors = [self.tables.vector_of(token.spelling) for token in tokens]
        rows: Array = np.array(facts) + self._linear("vectors", np.array(vectors))
        for layer in ("l0", "l1"):
            rows = np.hstack([self._read(rows, layer), self._read(rows[::-1], f"{layer}_reverse")[::-1]])
        return rows

    def chances_of_talk(self, memory: Array) -> list[float]:
        return [float(chance) for chance in _sigmoid(self._linear("talk", memory))[:, 0]]

    def wordings(self, tokens: Sequence[Token], memory: Array) -> list[tuple[tuple[str, ...], float]]:
        """The likeliest strict orders and edits, best first, each with its chance."""
        names = np.array([token.name for token in tokens])
        words, word_of = np.unique([*self.tables.vocabulary, *names], return_inverse=True)
        hidden = cell = np.tanh(self._linear("start", memory.max(0, keepdims=True)))
        previous = np.zeros((1, self.weights["written.weight"].shape[1]), np.float32)
        growing, finished = [_Wording((), 1)], list[_Wording]()
        while growing and len(growing[0].words) < _MOST_WRITTEN:
            hidden, cell = self._step("decoder", "l0", self._gates("decoder", "l0", previous), hidden, cell)
            longer = []
            for row, chances in enumerate(self._next(hidden, memory, names)):
                # A word may be both in the vocabulary and the name of several tokens.
                totals = np.bincount(word_of, chances) * growing[row].chance
                longer += [
                    _Wording((*growing[row].words, str(words[index])), float(totals[index]), row)
                    for index in np.flatnonzero(totals > _TOO_UNLIKELY)
                ]
            longer = sorted(longer, key=lambda each: -each.chance)[:_BEAM]
            finished += [each for each in longer if each.words[-1] == END]
            growing = [each for each in longer if each.words[-1] != END]
            parents = [each.parent for each in growing]
            hidden, cell = hidden[parents], cell[parents]
            previous = np.array([self._as_input(each.words[-1], memory, names) for each in growing])
        finished.sort(key=lambda each: -each.chance)
        return [(each.words[:-1], each.chance) for each in finished]

    def _next(self, hidden: Array, memory: Array, names: NDArray[np.str_]) -> Array:
        """For each wording, the chance of each word of the vocabulary and then of each token's name."""
        attention = _softmax(self._linear("attention", hidden) @ memory.T)
        merged = np.tanh(self._linear("merge", np.hstack([hidden, attention @ memory])))
        pointing = np.where(names != "", self._linear("pointer", merged) @ memory.T, -np.inf)
        return _softmax(np.hstack([self._linear("output", merged), pointing]))

    def _as_input(self, word: str, memory: Array, names: NDArray[np.str_]) -> Array:
        copied = memory[names == word]
        written: Array = self.weights["written.weight"][self.tables.place_of.get(word, 0)]
        return written + self._linear("copied", copied.sum(0) / max(len(copied), 1))

    def _linear(self, name: str, rows: Array) -> Array:
        return rows @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def _read(self, rows: Array, layer: str) -> Array:
        """One way through the tokens."""
        hidden = cell = np.zeros(self.weights[f"encoder.weight_hh_{layer}"].shape[1], np.float32)
        outputs = []
        for gates in self._gates("encoder", layer, rows):
            hidden, cell = self._step("encoder", layer, gates, hidden, cell)
            outputs.append(hidden)
        return np.array(outputs)

    def _gates(self, name: str, layer: str, rows: Array) -> Array:
        bias = self.weights[f"{name}.bias_ih_{layer}"] + self.weights[f"{name}.bias_hh_{layer}"]
        return rows @ self.weights[f"{name}.weight_ih_{layer}"].T + bias

    def _step(self, name: str, layer: str, gates: Array, hidden: Array, cell: Array) -> tuple[Array, Array]:
        """Of an LSTM, with its four gates in PyTorch's order."""
        gates = gates + hidden @ self.weights[f"{name}.weight_hh_{layer}"].T
        gates = gates.reshape(*cell.shape[:-1], 4, -1).swapaxes(0, -2)
        take, keep, _, show = _sigmoid(gates)
        cell = keep * cell + take * np.tanh(gates[2])
        return show * np.tanh(cell), cell


@cache
def fitted() -> list[Network]:
    threadpool_limits(1, "blas")  # on sums this small, more threads take three times as long
    with (files("engine.parsing") / "network.npz").open("rb") as file:
        saved = np.load(file)  # an array at a time, since memory that is freed is not given back
        facts, english, vocabulary = (
            str(saved[name]).split("\t") for name in ("facts", "english", "vocabulary")
        )
        tables = Tables(facts, english, saved["vectors"], vocabulary)
        networks = [Network(tables, {}) for _ in range(NETWORKS)]
        for index, _, name in (key.partition(" ") for key in saved if " " in key):
            networks[int(index)].weights[name] = saved[f"{index} {name}"].astype(np.float32)
    return networks


def _sigmoid(values: Array) -> Array:
    return np.tanh(values / 2) / 2 + 0.5  # which cannot overflow


def _softmax(rows: Array) -> Array:
    powers: Array = np.exp(rows - rows.max(1, keepdims=True))
    totals: Array = powers.sum(1, keepdims=True)
    return powers / totals
