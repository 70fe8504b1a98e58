"""Fine-tunes multilingual BERT on German, French, Portuguese and English names."""

import random
import time

import torch
from torch import nn
from transformers import AutoModel, AutoTokenizer

from .gold import GOLD, TYPES, contract, english_documents, f1, gold_documents

TAGS = ["O"] + [f"{prefix}-{kind}" for kind in TYPES for prefix in "BI"]
# BERT's vocabulary lacks these. Each maps to one character, so offsets hold.
PLAIN = str.maketrans("’‘`´“”„–—…", "''''\"\"\"--.")
MAX_PIECES = 256


def int8(module):
    config = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
    return torch.ao.quantization.quantize_dynamic(module, config)


class Teacher(nn.Module):
    def __init__(self, recipe):
        super().__init__()
        self.tokeniser = AutoTokenizer.from_pretrained(recipe["encoder"])
        self.encoder = AutoModel.from_pretrained(
            recipe["encoder"],
            num_hidden_layers=recipe["layers"],
            add_pooling_layer=False,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )
        self.output = nn.Linear(self.encoder.config.hidden_size, len(TAGS))
        nn.init.zeros_(self.output.weight)
        self.output.bias.data = torch.tensor([3.0] + [0.0] * (len(TAGS) - 1))
        self.encoder.embeddings.requires_grad_(False)
        self.quantise(range(recipe["frozenLayers"]))

    def quantise(self, layers):
        stack = self.encoder.encoder.layer
        for at in layers:
            stack[at] = int8(stack[at].requires_grad_(False))

    def encode(self, words):
        """The pieces' ids, and for each piece its word's index, or None inside a run of letters."""
        encoding = self.tokeniser(
            [word.translate(PLAIN) for word in words],
            is_split_into_words=True,
            truncation=True,
            max_length=MAX_PIECES,
        )
        owners = zip(encoding.word_ids(), encoding.tokens())
        return encoding["input_ids"], [None if p.startswith("##") else at for at, p in owners]

    def forward(self, rows):
        """Logits [sentences, pieces, tags] for lists of piece ids."""
        ids = nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
        return self.output(self.encoder(ids, attention_mask=ids > 0).last_hidden_state)

    def example(self, words, tags):
        ids, owners = self.encode(words)
        targets = [
            -100
            if owner is None
            else TAGS.index(
                tags[owner].replace("B-", "I-") if owner in owners[:at] else tags[owner]
            )
            for at, owner in enumerate(owners)
        ]
        return ids, targets

    @torch.no_grad()
    def score(self, sentences):
        gold, predicted = [], []
        for batch in batches([(*self.encode(words), tags) for words, tags in sentences], 1000):
            for best, (_, owners, tags) in zip(self([row[0] for row in batch]).argmax(-1), batch):
                firsts = [owners.index(at) if at in owners else 0 for at in range(len(tags))]
                predicted.append([TAGS[best[at]] if at else "O" for at in firsts])
                gold.append(tags)
        return f1(gold, predicted)


def batches(rows, pieces):
    """Rows of about one length together; a row starts with its piece ids."""
    result = [[]]
    for row in sorted(rows, key=lambda row: len(row[0])):
        if result[-1] and (len(result[-1]) + 1) * len(row[0]) > pieces:
            result.append([])
        result[-1].append(row)
    return result


def training_sentences(data, recipe, rng):
    """Up to `tokens` of each language. Few are without a name, as those teach little."""
    for language, budget in recipe["tokens"].items():
        if language in GOLD:
            documents = gold_documents(data, language, "train")
        else:
            documents = [*english_documents(data, "articles"), *english_documents(data, "voices")]
        pool = [sentence for document in documents for sentence in document]
        rng.shuffle(pool)
        for words, tags in pool:
            names = sum(tag[0] == "B" for tag in tags)
            capitals = language != "de" and any(word[0].isupper() for word in words[1:])
            rich = names * 25 >= len(words) or "B-ORG" in tags
            chance = 1 if rich else 0.6 if names or capitals else 0.3 if language == "de" else 0.08
            if budget > 0 and 2 < len(words) < 90 and rng.random() < chance:
                budget -= len(words)
                joins = language == "pt" and rng.random() < 0.8
                yield contract(words, tags) if joins else (words, tags)


def train(data, recipe):
    """The rate falls to nothing over `minutes`, so a quicker machine takes more steps."""
    rng = random.Random(1)
    torch.manual_seed(1)
    teacher = Teacher(recipe)
    rows = [teacher.example(*sentence) for sentence in training_sentences(data, recipe, rng)]
    print(len(rows), "sentences,", sum(len(row[0]) for row in rows), "pieces", flush=True)
    body = [weight for weight in teacher.encoder.parameters() if weight.requires_grad]
    head = list(teacher.output.parameters())
    optimiser = torch.optim.AdamW(
        [{"params": body}, {"params": head}], betas=(0.9, 0.98), weight_decay=0.01, fused=True
    )
    started, queue, step, seen, mean = time.time(), [], 0, 0, 0.0
    while (done := (time.time() - started) / 60 / recipe["minutes"]) < 1:
        if not queue:
            rng.shuffle(rows)
            queue = batches(rows, recipe["batchPieces"])
            rng.shuffle(queue)
        batch = queue.pop()
        step += 1
        for group, factor in zip(optimiser.param_groups, (min(1, step / 40), 10)):
            group["lr"] = recipe["rate"] * factor * (1 - done)
        targets = nn.utils.rnn.pad_sequence(
            [torch.tensor(row[1]) for row in batch], batch_first=True, padding_value=-100
        )
        logits = teacher([row[0] for row in batch])
        loss = nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten())
        loss.backward()
        nn.utils.clip_grad_norm_(body + head, 1.0)
        optimiser.step()
        optimiser.zero_grad()
        seen += targets.numel()
        mean += (loss.item() - mean) / min(step, 50)
        if step % 50 == 0 or step == 5:
            print(f"step {step}, {done:.1%}, {seen} pieces, loss {mean:.4f}", flush=True)
    return teacher


def save(teacher, path):
    torch.save({k: v.data for k, v in teacher.named_parameters() if v.requires_grad}, path)


def load(recipe, path):
    """The trained teacher, all in int8."""
    teacher = Teacher(recipe)
    weights = dict(teacher.named_parameters())
    for name, value in torch.load(path).items():
        weights[name].data = value
    teacher.quantise(range(recipe["frozenLayers"], recipe["layers"]))
    return teacher.eval()
