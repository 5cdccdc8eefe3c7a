"""Examples as tensors. Each is varied at random, so that the network meets more than the writers thought of."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import torch

from engine.parsing.edits import ACTIONS, KEEP, parted
from engine.parsing.guesses import FINISHED, NO_OPINION, NOTHING, QUESTION, UNSURE
from engine.parsing.network import END, Tables
from engine.parsing.tokens import Token, unknown
from tools.train_network.examples import parser_in
from tools.train_network.names import ON_THE_BOARD

_BATCH_TOKENS = 1100
_MOST_FACTS = 20  # of one token
_STOP = Token("", ("stop", "stop None", "word ."), (".",))
_COMMA = Token("", ("comma", "comma None", "word ,"), (",",))
_NAMES = ("hex", "space", "platoon", "number", "card")
_SLIPS = (("no",), ("sorry",), ("er",), ("wait",))
_PADDING = Token("", ())
_NEW_LINE = Token("", ("newline", "newline None", "word \n"), ("\n",))
# These say more about the few positions of the corpora than about the game.
_BY_CHANCE = frozenset(("stage rebel", "stage government", "card in hand"))
_NOT_JOINED = frozenset((NOTHING, QUESTION, UNSURE, NO_OPINION, FINISHED, "all", "rest", "pass", KEEP))
_FORBIDDING = (
    "don't",
    "dont",
    "do not",
    "please don't",
    "no need to",
    "never",
    "I don't want to",
    "let's not",
)
_CHANGING = (
    "cancel", "remove", "drop", "delete", "scrap", "scratch", "skip", "forget", "undo", "cut", "ditch", "lose",
    "change", "swap", "switch", "replace", "shift", "redirect",
)  # fmt: skip
_BREAKS = ("stop", "comma", "newline")


@dataclass
class Batch:
    facts: torch.Tensor  # by example, token and fact
    vectors: torch.Tensor
    has_name: torch.Tensor
    talk: torch.Tensor
    words: torch.Tensor  # by example and word of the target: its place in the vocabulary, or 0
    may_write: torch.Tensor  # from the vocabulary, and not only by copying
    copies: torch.Tensor  # by example, word and token: whether the token has that name
    is_word: torch.Tensor  # and not padding


def tables_for(examples, english, vectors):
    facts = Counter(
        fact for each in examples for token in (*each.tokens, *each.draft) for fact in token.facts
    )
    written = Counter(word for each in examples for word in each.target if not ON_THE_BOARD.fullmatch(word))
    return Tables(
        ["", *sorted(fact for fact, count in facts.items() if count >= 4)],
        english,
        vectors,
        ["", END, *sorted(word for word, count in written.items() if count >= 4)],
    )


class Batches:
    def __init__(self, examples, tables, random):
        self.examples, self.tables, self.random = examples, tables, random
        self.counts = Counter(token.spelling for each in examples for token in each.tokens)
        self.by_position, self.remarks = defaultdict(list), defaultdict(list)
        tokens = {token: None for each in examples for token in each.tokens}
        self.denials = [
            each for each in tokens if each.spelling in (("not",), ("instead", "of"), ("rather", "than"))
        ]
        parser = parser_in("hill")
        self.forbiddings = [parser.tokens_in((), parser.message_in(text))[1:] for text in _FORBIDDING]
        self.corrections = [
            each for each in tokens if each.facts[0] == "correction" or each.spelling in _SLIPS
        ]
        self.vector_of = cache(tables.vector_of)
        self.facts_of = cache(lambda token: _padded(tables.facts_of(token), _MOST_FACTS))
        for each in examples:
            self.by_position[each.where].append(each)
            remark = [token for token, is_talk in zip(each.tokens, each.talk, strict=True) if is_talk]
            if remark and (each.talk[1] or each.talk[-1]) and not any(token.name for token in remark):
                self.remarks[each.tokens[0]].append(remark)

    def shuffled(self):
        """Once through the examples. Those of a batch are nearly of one length, so little is padding."""
        by_length = defaultdict(list)
        chosen = [each for each in self.examples if self.random.random() < each.share]
        for each in map(self._varied, self.random.sample(chosen, len(chosen))):
            by_length[-(-len(each.tokens) // 4) * 4].append(each)
        groups = []
        for length, examples in by_length.items():
            size = min(max(_BATCH_TOKENS // length, 1), 96)
            groups += [examples[start : start + size] for start in range(0, len(examples), size)]
        self.random.shuffle(groups)
        return groups

    def _varied(self, example):
        remarks = self.remarks[example.tokens[0]]
        if _is_a_bare_change(example) and self.random.random() < 0.15:
            example = self._forbidden(example)
        elif self.random.random() < 0.15:
            example = _joined(example, self.random.choice(self.by_position[example.where]))
        elif example.later and self.random.random() < 0.2:
            example = example.later
        pairs = list(zip(example.tokens, example.talk, strict=True))
        if self.random.random() < 0.07:
            pairs = self._with_a_slip(pairs, example.target)
        if remarks and self.random.random() < 0.2:
            remark = [(token, True) for token in self.random.choice(remarks)]
            if self.random.random() < 0.5:
                pairs[1:1] = [*remark, (_STOP, True)]
            else:
                pairs += [(_STOP, False), *remark]
        if self.random.random() < 0.08:  # as if it were dictated
            pairs = [(token, talk) for token, talk in pairs if token.facts[0] not in _BREAKS]
        # A long draft is mostly out of sight.
        unsaid = set(example.target) - {token.name for token in example.tokens}
        if any(token.name in unsaid for token in example.draft) or self.random.random() > 0.07:
            pairs += [(token, False) for token in example.draft]
        tokens = [self._blurred(token) for token, _ in pairs]
        return replace(example, tokens=tokens, talk=[talk for _, talk in pairs], draft=[])

    def _forbidden(self, example):
        """`Don't cancel B` changes nothing. Writers seldom think of such a message, and it is the worst to misread."""
        stage, *words = example.tokens
        denial = self.random.choice(self.forbiddings)
        talk = [False] * len(denial) + example.talk
        return replace(example, tokens=[stage, *denial, *words], talk=talk, target=[NOTHING])

    def _with_a_slip(self, pairs, target):
        """A name that is put right at once, as in `1207, no, 1208`, or ruled out, as in `1208, not 1207`."""
        names = [token.name for token, _ in pairs]
        fit = [
            index
            for index, (token, is_talk) in enumerate(pairs)
            if token.facts[0] in _NAMES
            and token.name in target
            and names.count(token.name) == 1
            and not is_talk
        ]
        if not fit:
            return pairs
        index = self.random.choice(fit)
        right = pairs[index][0]
        wrong = Token("?!", tuple(fact for fact in right.facts if "saved" not in fact), right.spelling)
        if right.facts[0] == "number":
            number = self.random.choice([each for each in range(1, 5) if str(each) != right.name])
            wrong = Token(str(number), ("number", f"number {number}"))
        comma = [_COMMA] * self.random.randrange(2)
        if self.random.random() < 0.3:
            words = [right, *comma, self.random.choice(self.denials), wrong]
        else:
            words = [wrong, *comma, self.random.choice(self.corrections), *comma, right]
        return [*pairs[:index], *((token, False) for token in words), *pairs[index + 1 :]]

    def _blurred(self, token):
        """The rarer a word is, the oftener it stands for one that the lexicon lacks."""
        if self.random.random() < 0.2 and _BY_CHANCE.intersection(token.facts):
            return replace(token, facts=tuple(fact for fact in token.facts if fact not in _BY_CHANCE))
        if token.name or not "".join(token.spelling).isalpha():
            return token
        if self.random.random() > 0.02 + 12 / (30 + self.counts[token.spelling]):
            return token
        strange = unknown(token.spelling)
        return replace(strange, facts=(*strange.facts, *({"capital"} & set(token.facts))))

    def tensors(self, examples):
        length = max(len(each.tokens) for each in examples)
        targets = [[*each.target, END] if each.target else [] for each in examples]
        steps = max(*map(len, targets), 1)
        rows = [[*each.tokens, *[_PADDING] * (length - len(each.tokens))] for each in examples]
        names = np.array([[token.name for token in row] for row in rows])
        words = np.array([[*target, *["?"] * (steps - len(target))] for target in targets])
        copies = words[:, :, None] == names[:, None, :]
        places = np.array([[self.tables.place_of.get(word, 0) for word in row] for row in words])
        is_a_name = (np.roll(words, 1, axis=1) == "play") & np.char.isdecimal(words)
        may_write = (places > 0) & ~is_a_name
        arrays = (
            np.array([[self.facts_of(token) for token in row] for row in rows]),
            np.array([[self.vector_of(token.spelling) for token in row] for row in rows]),
            names != "",
            np.array([_padded(each.talk, length) for each in examples], np.float32),
            places,
            may_write,
            copies.astype(np.float32),
            may_write | copies.any(2),
        )
        return Batch(*map(torch.from_numpy, arrays))


def _is_a_bare_change(example):
    """One edit, in one clause that opens with its verb."""
    words = example.tokens[1:]
    opens_with_its_verb = bool(words) and words[0].spelling[:1] in [(verb,) for verb in _CHANGING]
    is_one_clause = not any(token.facts[0] in (*_BREAKS, "and", "but", "not") for token in words[:-1])
    is_one_edit = bool(set(example.target[:1]) & set(ACTIONS)) and not {";", FINISHED} & set(example.target)
    return opens_with_its_verb and is_one_clause and is_one_edit


def _joined(first, second):
    """Two messages as one, if neither could bear on the other. Otherwise the first."""
    names = [
        set(filter(ON_THE_BOARD.fullmatch, [*(token.name for token in each.tokens), *each.target]))
        for each in (first, second)
    ]
    is_plain = not _NOT_JOINED.intersection([*first.target, *second.target])
    if not (first.target and second.target and all(names) and is_plain) or names[0] & names[1]:
        return first
    if [token.name for token in first.draft] != [token.name for token in second.draft]:
        return first
    parts = sorted(parted([*first.target, ";", *second.target], ";"), key=lambda part: part[0] not in ACTIONS)
    return replace(
        first,
        tokens=[*first.tokens, _NEW_LINE, *second.tokens[1:]],
        talk=[*first.talk, False, *second.talk[1:]],
        draft=[
            replace(one, facts=tuple(dict.fromkeys([*one.facts, *other.facts])))
            for one, other in zip(first.draft, second.draft, strict=True)
        ],
        target=[word for part in parts for word in (";", *part)][1:],
    )


def _padded(values, length):
    return [*values, *[0] * length][:length]
