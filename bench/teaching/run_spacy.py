"""Fine-tunes en_core_web_sm's NER on a new type, and prints its F1 on the test set.

Arguments: the training, dev and test files, as JSON Lines of { text, entities }. The old types are
labelled by the model itself, as in docl, and the dev set chooses the epoch.
"""

import json
import random
import sys

import spacy
from spacy.training import Example
from spacy.util import filter_spans, minibatch

EPOCHS, BATCH_SIZE, DROPOUT = 40, 8, 0.2

spacy.util.fix_random_seed(1)
nlp = spacy.load("en_core_web_sm", enable=["ner"])
train, dev, test = ([*map(json.loads, open(path, encoding="utf-8"))] for path in sys.argv[1:])
(kind,) = {span["type"] for item in train for span in item["entities"]}


def example(item):
    doc = nlp(item["text"])
    own = [doc.char_span(s["start"], s["end"], kind, alignment_mode="expand") for s in item["entities"]]
    old = [e for e in doc.ents if all(e.end <= s.start or s.end <= e.start for s in own)]
    doc.ents = filter_spans(own + old)
    return Example(nlp.make_doc(item["text"]), doc)


def f1(items):
    docs = enumerate(nlp.pipe(item["text"] for item in items))
    found = {(i, e.start_char, e.end_char) for i, doc in docs for e in doc.ents if e.label_ == kind}
    gold = {(i, s["start"], s["end"]) for i, item in enumerate(items) for s in item["entities"]}
    return 200 * len(found & gold) / (len(found) + len(gold))


examples = [*map(example, train)]
ner = nlp.get_pipe("ner")
ner.add_label(kind)
optimiser, best = nlp.resume_training(), (-1, None)
for _ in range(EPOCHS):
    random.shuffle(examples)
    for batch in minibatch(examples, BATCH_SIZE):
        nlp.update(batch, sgd=optimiser, drop=DROPOUT)
    if (score := f1(dev)) >= best[0]:
        best = score, ner.to_bytes()
ner.from_bytes(best[1])
print(f1(test))
