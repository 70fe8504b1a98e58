"""One timed run of spaCy's NER alone.

Arguments: a JSON file of { warmUp, texts }, and the library that multiplies: BLIS or OpenBLAS.
"""

import json
import resource
import sys
import time

import spacy
from thinc.api import NumpyOps

# The small model's NER has an encoder of its own, so it needs none of these.
OTHERS = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
BATCH_SIZE = 64

nlp = spacy.load("en_core_web_sm", exclude=OTHERS)
for node in nlp.get_pipe("ner").model.walk():
    node.ops = NumpyOps(use_blis=sys.argv[2] == "BLIS")


def tag_all(texts):
    characters = 0
    for doc in nlp.pipe(texts, batch_size=BATCH_SIZE):
        entities = [
            {"text": e.text, "type": e.label_, "start": e.start_char, "end": e.end_char}
            for e in doc.ents
        ]
        characters += len(json.dumps({"text": doc.text, "entities": entities}))
    return characters


with open(sys.argv[1], encoding="utf-8") as file:
    work = json.load(file)
tag_all(work["warmUp"])
started = time.perf_counter()
characters = tag_all(work["texts"])
seconds = time.perf_counter() - started
kibibytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
run = {"seconds": seconds, "characters": characters, "kibibytes": kibibytes}
print(json.dumps({**run, "version": spacy.__version__}))
