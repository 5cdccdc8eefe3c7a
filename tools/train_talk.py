"""Fit the model that tells talk from orders, to the messages in tests/orders.

    python -m tools.train_talk [FILE ...]

With files, it leaves those out, says how well their words are told apart, and saves nothing.
"""

import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

from pycrfsuite import Tagger, Trainer

from bot.host.core.keywords import take_apart
from engine.fortress.parser.reading import message_in as fortress_message
from engine.foxtrot.parser.orders import message_in as foxtrot_message
from engine.parsing.talk import ORDER, TALK, features
from tests.orders.positions import FOXTROT, position
from tests.orders.scoring import HERE

MODEL = Path(__file__).parents[1] / "engine/parsing/talk.crfsuite"


def examples_in(path):
    """Each message's features and labels. The parsers pass over braces, so those can stay in the text."""
    for row in path.read_text(encoding="utf-8").splitlines():
        where, marked = row.split("\t")[:2]
        game, view, _ = position(where)
        marked = re.sub(r"\{[^}]*\}", lambda talk: talk[0].replace("\\n", "}\\n{"), marked)
        for kind, text in take_apart(marked.replace("\\n", "\n")).parts:
            if kind == "orders":
                message = foxtrot_message(view, text) if game is FOXTROT else fortress_message(text)
                yield features(message.words, message.text), labels_of(message)


def labels_of(message):
    before = (message.text[: word.start + 1].rpartition("\n")[2] for word in message.words)
    return [TALK if text.rfind("{") > text.rfind("}") else ORDER for text in before]


def train(paths, model):
    trainer = Trainer(
        verbose=False, params={"c1": 0.7, "c2": 1.5, "feature.minfreq": 3, "max_iterations": 100}
    )
    for path in paths:
        for example in examples_in(path):
            trainer.append(*example)
    trainer.train(str(model))


def measure(paths, model):
    tagger, counts = Tagger(), Counter()
    tagger.open(str(model))
    for path in paths:
        for found, labels in examples_in(path):
            counts.update(zip(labels, tagger.tag(found), strict=True))
    for label, other in ((ORDER, TALK), (TALK, ORDER)):
        total = counts[label, label] + counts[label, other]
        print(f"{counts[label, other]} of {total} {label} words were taken for {other}")


def main(left_out):
    paths = [path for path in sorted(HERE.rglob("*.tsv")) if path not in left_out]
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / MODEL.name if left_out else MODEL
        train(paths, model)
        if left_out:
            measure(left_out, model)


if __name__ == "__main__":
    main([Path(name).resolve() for name in sys.argv[1:]])
