"""Sorts words into classes, by how often they stand in the names of each type and as plain words.

The sum of a rare name's pieces says little, so a word's class is added to it as one more piece.
"""

import math
import re
from collections import Counter, defaultdict

import samples
from sources import read_lines

from .gold import TYPES, english_documents, spans
from .labels import WORD

PERSON, ORGANISATION, PLACE = range(3)
# A weight's level is the number of these that it reaches.
NAME_LEVELS, PLAIN_LEVELS = [0.5, 4, 30], [2, 20]
LEVELS = [len(NAME_LEVELS) + 1] * len(TYPES) + [len(PLAIN_LEVELS) + 1]
CLASSES = math.prod(LEVELS)
# Long lists, of which news names few.
OBSCURE = {"chadwick", "govdirectory", "nsi", "reep", "ror"}
# Where the six languages are spoken, small towns are in the news too.
COUNTRIES = set("AO AR AT BE BO BR CH CL CO CU DE EC ES FR IT LU MX MZ NL PE PT SR UY VE".split())
AFFIXES = re.compile(
    r"\b(?:[A-Z]\.?){1,2}[CFKV]\b\.?|\b(?:Group|Holdings?|GmbH|SE|S\.p\.A\.)(?!\w)|\(.*"
)
NAME_WORD = re.compile(r"[A-ZÀ-ÞĀ-ſ][A-Za-zÀ-ſ&'-]+")


def weighted_names(data, work):
    """Yields a name, its type, and a weight that grows with how well it is known."""
    for row in read_lines(data / "knowledge/people-and-organisations.jsonl.gz"):
        sources, kind = set(row["sources"]), PERSON if row["kind"] == "person" else ORGANISATION
        weight = 0.5 if len(sources) == 1 and sources <= OBSCURE else len(sources) ** 2
        labels = (name for some in row.get("labels", {}).values() for name in some)
        for name in {row["name"], *row.get("aliases", []), *labels}:
            yield name, kind, weight if name == row["name"] else max(0.5, weight / 3)
    for row in read_lines(data / "knowledge/listed-companies.jsonl.gz"):
        yield row["name"], ORGANISATION, 6 if row.get("cap") in ("Large Cap", "Mega Cap") else 1
    for city in samples.cities(work, 1000):
        weight = city["population"] / (3000 if city["countrycode"] in COUNTRIES else 30_000)
        yield city["name"], PLACE, weight
        if city["population"] > 500_000:
            yield from ((name, PLACE, 0.5) for name in city["alternatenames"] if " " not in name)
    # The student reads the articles, so they must not give their names away here.
    for kind in ("events", "leads", "voices"):
        for words, tags in (sentence for one in english_documents(data, kind) for sentence in one):
            for start, end, label in spans(tags):
                yield " ".join(words[start:end]), TYPES.index(label), 0.7


def word_classes(data, work):
    """By a word in lower case, its class: its `LEVELS` as the digits of one number."""
    weights = defaultdict(lambda: [0] * len(TYPES))
    for name, kind, weight in weighted_names(data, work):
        if kind == ORGANISATION:
            name = AFFIXES.sub("", samples.LEGAL_FORM.sub("", name))
        parts = name.split()
        # One word of a longer name stands for a person, but seldom for anything else.
        share = 1 if kind == PERSON or len(parts) == 1 else 0.25 / max(1, len(parts))
        for word in filter(NAME_WORD.fullmatch, parts):
            weights[word.lower()][kind] += weight * share
    plain = Counter(
        word
        for path in sorted((data / "languages/text").glob("*.jsonl.gz"))
        for item in read_lines(path)
        for word in WORD.findall(item["text"])
        if word.islower()
    )
    level = lambda value, steps: sum(value >= step for step in steps)
    classes = {}
    for word in sorted({*weights, *plain}):
        # A type that is far behind the first is noise, however often it was seen.
        own = [weight * (weight * 30 > max(weights[word])) for weight in weights[word]]
        digits = [*(level(weight, NAME_LEVELS) for weight in own), level(plain[word], PLAIN_LEVELS)]
        if any(digits):
            classes[word] = sum(digit * math.prod(LEVELS[:at]) for at, digit in enumerate(digits))
    return classes
