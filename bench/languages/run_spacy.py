"""One run of a spaCy model's NER alone.

Arguments: a JSON file of { warmUp, texts, documents }, the model, and a task: "blis" or "openblas"
to time it on that library, or "entities" for what it finds in the texts and in the documents' tokens.
"""

import json
import sys
import time

import spacy
from spacy.tokens import Doc
from thinc.api import NumpyOps

BATCH_SIZE = 64
# The Dutch model has OntoNotes' types.
TYPES = {"PERSON": "PER", "GPE": "LOC", "FAC": "LOC"}

path, model, task = sys.argv[1:]
# These models' NER has an encoder of its own.
nlp = spacy.load(model, enable=["ner"])
for node in nlp.get_pipe("ner").model.walk():
    node.ops = NumpyOps(use_blis=task == "blis")


def entities_in(inputs):
    return [
        [
            {
                "text": e.text,
                "type": TYPES.get(e.label_, e.label_),
                "start": e.start_char,
                "end": e.end_char,
            }
            for e in doc.ents
        ]
        for doc in nlp.pipe(inputs, batch_size=BATCH_SIZE)
    ]


def doc_of(sentences):
    starts = [at == 0 for words in sentences for at in range(len(words))]
    return Doc(nlp.vocab, [word for words in sentences for word in words], sent_starts=starts)


with open(path, encoding="utf-8") as file:
    work = json.load(file)
if task == "entities":
    spaced, raw = entities_in(map(doc_of, work["documents"])), entities_in(work["texts"])
    print(json.dumps({"spaced": spaced, "raw": raw}))
else:
    entities_in(work["warmUp"])
    started = time.perf_counter()
    json.dumps([work["texts"], entities_in(work["texts"])])
    print(json.dumps({"seconds": time.perf_counter() - started}))
