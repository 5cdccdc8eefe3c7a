"""A short vector for each common English word, so that the network can make something of words that it never met."""

import re

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from engine.parsing.network import VECTOR_SCALE

SOURCE = "sentence-transformers/all-MiniLM-L12-v2"
_SIZE, _AT_ONCE = 64, 512


@torch.no_grad()
def words_and_vectors():
    """Each whole word of the source's vocabulary is encoded alone, and the results are cut to their main axes."""
    tokenizer, model = AutoTokenizer.from_pretrained(SOURCE), AutoModel.from_pretrained(SOURCE).eval()
    words = sorted(word for word in tokenizer.vocab if re.fullmatch("[a-z]{2,}", word))
    encoded = [
        model(
            **tokenizer(words[start : start + _AT_ONCE], return_tensors="pt", padding=True)
        ).last_hidden_state.mean(1)
        for start in range(0, len(words), _AT_ONCE)
    ]
    whole = torch.nn.functional.normalize(torch.cat(encoded)).numpy()
    axes, spread, _ = np.linalg.svd(whole - whole.mean(0), full_matrices=False)
    short = axes[:, :_SIZE] * np.sqrt(spread[:_SIZE])
    return words, np.round(short / short.std() * VECTOR_SCALE).clip(-127, 127).astype(np.int8)
