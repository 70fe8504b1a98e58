"""The teacher's probabilities for unlabelled text, kept by character offset to suit any tokeniser."""

import gzip
import json
import random
import re
import time
from collections import Counter, defaultdict

import torch

from .teacher import MAX_PIECES, PLAIN, batches

# Cautious, since two sentences read as one do no harm.
SENTENCE = re.compile(r"\S.*?(?:(?<=[a-zà-ÿ)]{4}[.?!])(?= [A-ZÀ-Þ«“\"¿])|$)", re.M)
WORD = re.compile(r"[^\W\d_]+")
# A sentence whose capitalised words were all labelled this often has little left to teach.
FAMILIAR = 6
ROUNDS = 60


def texts_of(data, name):
    """In a fixed random order. Python and JavaScript count astral characters differently."""
    with gzip.open(data / "languages" / "text" / f"{name}.jsonl.gz", "rt") as file:
        texts = [json.loads(line)["text"] for line in file]
    random.Random(1).shuffle(texts)
    return [text for text in texts if text and max(text) <= "\uffff"]


class Chooser:
    """Picks the sentences of one language that are worth the teacher's time."""

    def __init__(self, texts):
        self.counts = Counter(word for text in texts for word in WORD.findall(text))
        self.seen = Counter()

    def candidates(self, sentence):
        words = WORD.findall(sentence)
        if words and self.counts[words[0].lower()] > self.counts[words[0]] / 2:
            words = words[1:]
        return [word for word in words if not word.islower()]

    def sentences(self, text):
        """Yields start, end, and whether the sentence has to be labelled or can hold no name."""
        for match in SENTENCE.finditer(text):
            words = self.candidates(match[0])
            if not words or any(self.seen[word] < FAMILIAR for word in words):
                self.seen.update(words)
                yield *match.span(), bool(words)


def encoded(teacher, text, start, end):
    """Piece ids, then the place and the offset of each piece that starts a word or a sign."""
    encoding = teacher.tokeniser(
        text[start:end].translate(PLAIN),
        return_offsets_mapping=True,
        truncation=True,
        max_length=MAX_PIECES,
    )
    pieces = encoding.tokens()
    firsts = [at for at in range(1, len(pieces) - 1) if not pieces[at].startswith("##")]
    offsets = [start + encoding["offset_mapping"][at][0] for at in firsts]
    return encoding["input_ids"], firsts, offsets


@torch.no_grad()
def label(teacher, data, recipe):
    """By file, its documents: `text`, the `nameless` ranges, and `offsets` with `probabilities`.

    Each round takes a share of every file's `pieces`, until they or the `minutes` are spent.
    """
    texts = {name: texts_of(data, name) for name in recipe["pieces"]}
    choosers = {
        language: Chooser(t for name in texts if name[:2] == language for t in texts[name])
        for language in {name[:2] for name in texts}
    }
    labelled, spent, started = defaultdict(list), Counter(), time.time()
    for done in range(1, ROUNDS + 1):
        rows = []
        for name, budget in recipe["pieces"].items():
            while texts[name] and spent[name] < budget * done / ROUNDS:
                text = texts[name].pop()
                document = {"text": text, "nameless": [], "offsets": [], "probabilities": []}
                labelled[name].append(document)
                for start, end, is_needed in choosers[name[:2]].sentences(text):
                    if is_needed:
                        rows.append((*encoded(teacher, text, start, end), document))
                        spent[name] += len(rows[-1][0])
                    else:
                        document["nameless"].append((start, end))
        for batch in batches(rows, recipe["batchPieces"]) if rows else []:
            shares = teacher([row[0] for row in batch]).softmax(-1).mul(255).round().byte()
            for own, (_, firsts, offsets, document) in zip(shares, batch):
                document["offsets"] += offsets
                document["probabilities"] += own[firsts].tolist()
        minutes = (time.time() - started) / 60
        print(f"Labels: round {done}, {spent.total()} pieces, {minutes:.1f} minutes", flush=True)
        yield dict(labelled)
        if minutes > recipe["minutes"]:
            return
