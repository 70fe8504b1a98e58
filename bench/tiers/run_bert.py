"""One timed run of dslim/bert-base-NER. Argument: a JSON file of { warmUp, documents }."""

import json
import sys
import time

import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

NAME = "dslim/bert-base-NER"
BATCH_SIZE = 32

tokenizer = AutoTokenizer.from_pretrained(NAME)
model = AutoModelForTokenClassification.from_pretrained(NAME).eval()


def tags_of(sentences):
    """A word has the tag of its first piece."""
    batch = tokenizer(sentences, is_split_into_words=True, padding=True, return_tensors="pt")
    with torch.inference_mode():
        best = model(**batch).logits.argmax(-1).tolist()
    for row, sentence in enumerate(sentences):
        pieces = [batch.word_to_tokens(row, word) for word in range(len(sentence))]
        yield [model.config.id2label[best[row][at.start]] if at else "O" for at in pieces]


def mentions_of(tags):
    mentions = []
    for i, tag in enumerate(tags):
        last = mentions[-1] if mentions else {}
        if tag[0] == "I" and (last.get("end"), last.get("type")) == (i, tag[2:]):
            last["end"] += 1
        elif tag != "O":
            mentions.append({"start": i, "end": i + 1, "type": tag[2:]})
    return mentions


def mentions_in(sentences):
    """In batches of like length."""
    by_length = sorted(range(len(sentences)), key=lambda i: len(sentences[i]))
    tags = {}
    for start in range(0, len(by_length), BATCH_SIZE):
        chosen = by_length[start : start + BATCH_SIZE]
        tags.update(zip(chosen, tags_of([sentences[i] for i in chosen])))
    return [mentions_of(tags[i]) for i in range(len(sentences))]


with open(sys.argv[1], encoding="utf-8") as file:
    work = json.load(file)
mentions_in(work["warmUp"][0])
started = time.perf_counter()
mentions = mentions_in([sentence for document in work["documents"] for sentence in document])
print(json.dumps({"seconds": time.perf_counter() - started, "mentions": mentions}))
