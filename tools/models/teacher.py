"""Fine-tunes RoBERTa on the labelled text, and has it give every token of a corpus probabilities."""

import torch
import torch.nn.functional as F
from transformers import AutoModel, AutoTokenizer

from corpus import batches, dev_sets, draw, f1, ranges, starts_of, text_of

WINDOW_TOKENS = 160
MOST_PIECES = 8
BATCH_TOKENS = 3000
LEARNING_RATE = 4e-5


class Teacher(torch.nn.Module):
    def __init__(self, corpus, encoder):
        super().__init__()
        self.encoder = AutoModel.from_pretrained(encoder, add_pooling_layer=False)
        self.output = torch.nn.Linear(self.encoder.config.hidden_size, 1 + 4 * len(corpus.types))
        self.cutter = AutoTokenizer.from_pretrained(encoder)
        cut = self.cutter([f" {form}" for form in corpus.originals], add_special_tokens=False)
        pieces = [ids[:MOST_PIECES] for ids in cut["input_ids"]]
        self.pieces = torch.tensor([id for ids in pieces for id in ids], device=corpus.device)
        self.counts = torch.tensor([len(ids) for ids in pieces], device=corpus.device)
        self.firsts = starts_of(self.counts)

    def forward(self, forms, mask):
        """`forms` [B, T] to the logits of the tokens in `mask`, read at each one's first piece."""
        counts = self.counts[forms] * mask
        totals = counts.sum(1, keepdim=True)
        steps = torch.arange((int(totals.max()) + 17) // 16 * 16, device=forms.device)
        ids = torch.where(steps == totals + 1, self.cutter.sep_token_id, self.cutter.pad_token_id)
        ids[:, 0] = self.cutter.cls_token_id
        ids[(steps > 0) & (steps <= totals)] = self.pieces[
            ranges(self.firsts[forms[mask]], counts[mask])
        ]
        # RoBERTa counts positions from 2, and has 512.
        positions = (steps.clamp(max=511) + 2).expand_as(ids)
        with torch.autocast("cuda", torch.bfloat16, enabled=forms.is_cuda):
            hidden = self.encoder(ids, attention_mask=steps <= totals + 1, position_ids=positions)[
                0
            ]
        rows = mask.nonzero()[:, 0]
        return self.output(hidden[rows, (counts.cumsum(1) - counts + 1)[mask]].float())


def windows_of(text):
    """The lengths of runs of one document's sentences, which are read together."""
    lengths, last = [], None
    for length, document in zip(text.lengths.tolist(), text.document.tolist()):
        if document == last and lengths[-1] + length <= WINDOW_TOKENS:
            lengths[-1] += length
        else:
            lengths.append(length)
        last = document
    return torch.tensor(lengths, device=text.lengths.device)


def train(corpus, encoder, which):
    teacher = Teacher(corpus, encoder).to(corpus.device).train()
    weights = [source["teaching"][which] if source["teaching"] else 0 for source in corpus.sources]
    text = text_of(corpus, draw(corpus, weights))
    steps = list(batches(windows_of(text), BATCH_TOKENS, shuffle=True))
    optimiser = torch.optim.AdamW(teacher.parameters(), betas=(0.9, 0.98), fused=True)
    for step, (places, mask) in enumerate(steps):
        done = step / len(steps)
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(done / 0.06, (1 - done) / 0.94)
        gold = corpus.gold[text.tokens[places[mask]]]
        F.cross_entropy(teacher(text.forms[places], mask), gold, ignore_index=-1).backward()
        torch.nn.utils.clip_grad_norm_(teacher.parameters(), 1)
        optimiser.step()
        optimiser.zero_grad()
    return teacher.eval()


@torch.no_grad()
def label(corpus, teacher):
    """Probabilities [N, L], in 255ths."""
    text = text_of(corpus, torch.arange(len(corpus.sentences), device=corpus.device))
    shape = (len(text.forms), teacher.output.out_features)
    labels = torch.zeros(shape, dtype=torch.uint8, device=corpus.device)
    for places, mask in batches(windows_of(text), 16 * BATCH_TOKENS):
        labels[places[mask]] = (255 * teacher(text.forms[places], mask).softmax(-1)).round().byte()
    return labels


def scores(corpus, labels):
    return {
        s["name"]: f1(corpus, s, text, labels[text.tokens] / 255) for s, text in dev_sets(corpus)
    }
