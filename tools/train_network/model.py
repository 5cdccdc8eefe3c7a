"""The network in PyTorch, for fitting. `engine/parsing/network.py` runs the same sums, and explains them."""

import torch
from torch import nn

WIDTH, MEMORY = 96, 208
_DROPOUT = 0.2


class Model(nn.Module):
    def __init__(self, facts, vector_size, vocabulary):
        super().__init__()
        self.facts = nn.EmbeddingBag(facts, WIDTH, mode="sum", padding_idx=0)
        self.vectors = nn.Linear(vector_size, WIDTH)
        self.encoder = nn.LSTM(WIDTH, MEMORY // 2, 2, batch_first=True, bidirectional=True, dropout=_DROPOUT)
        self.talk = nn.Linear(MEMORY, 1)
        self.written = nn.Embedding(vocabulary, WIDTH)
        self.copied = nn.Linear(MEMORY, WIDTH)
        self.start = nn.Linear(MEMORY, MEMORY)
        self.decoder = nn.LSTM(WIDTH, MEMORY, batch_first=True)
        self.attention = nn.Linear(MEMORY, MEMORY)
        self.merge = nn.Linear(2 * MEMORY, MEMORY)
        self.pointer = nn.Linear(MEMORY, MEMORY)
        self.output = nn.Linear(MEMORY, vocabulary)
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.normal_(self.facts.weight[1:], std=0.3)
        nn.init.normal_(self.written.weight, std=0.5)

    @torch.no_grad()
    def carry_on_from(self, network, tables):
        """Take a fitted network's weights. The rows for facts and words that it lacks are left as they are."""
        names = {"facts": "facts", "written": "vocabulary", "output": "vocabulary"}
        for key, own in self.state_dict().items():
            fitted = torch.from_numpy(network.weights[key])
            if table := names.get(key.partition(".")[0]):
                rows = dict(zip(getattr(network.tables, table), fitted, strict=True))
                fitted = torch.stack(
                    [rows.get(*each) for each in zip(getattr(tables, table), own, strict=True)]
                )
            own.copy_(fitted)

    def forward(self, batch):
        """How unlikely it finds the batch's targets, and its talk."""
        facts = self.facts(batch.facts.flatten(0, 1)).unflatten(0, batch.facts.shape[:2])
        tokens = facts + self.vectors(batch.vectors)
        memory = self.dropout(self.encoder(self.dropout(tokens))[0])
        talk_loss = nn.functional.binary_cross_entropy_with_logits(
            self.talk(memory)[..., 0], batch.talk, reduction="sum"
        )

        share = batch.copies / batch.copies.sum(2, keepdim=True).clamp(min=1)
        each_word = self.written(batch.words) + self.copied(share @ memory)
        previous = nn.functional.pad(each_word, (0, 0, 1, -1))
        start = torch.tanh(self.start(memory.amax(1)))[None]
        states = self.decoder(self.dropout(previous), (start, start))[0]
        attention = torch.softmax(self.attention(states) @ memory.mT, 2)
        merged = self.dropout(torch.tanh(self.merge(torch.cat([states, attention @ memory], 2))))
        pointing = (self.pointer(merged) @ memory.mT).masked_fill(~batch.has_name[:, None], -1e9)
        scores = torch.log_softmax(torch.cat([self.output(merged), pointing], 2), 2)

        in_vocabulary = (
            nn.functional.one_hot(batch.words, self.output.out_features) * batch.may_write[..., None]
        )
        is_right = torch.cat([in_vocabulary, batch.copies], 2) > 0
        chances = torch.logsumexp(scores.masked_fill(~is_right, -1e9), 2)
        return -(chances * batch.is_word).sum(), talk_loss
