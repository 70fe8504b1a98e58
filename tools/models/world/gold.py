"""The labelled sentences that `world`'s teacher learns from, as (words, IOB2 tags)."""

import gzip
import json
import re

TYPES = ["PER", "ORG", "LOC"]
GOLD = {"de": "de-germeval", "fr": "fr-winer", "pt": "pt-bosque"}
SPACY_TYPES = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}
SENTENCE = re.compile(r"\S.*?(?:(?<=[a-z]{4}[.?!])(?= [A-Z])|$)", re.M)
TOKEN = re.compile(r"\w+|\S")

ARTICLES = ["o", "a", "os", "as"]
PRONOUNS = [
    stem + ending for stem in ("est", "ess", "aquel", "el") for ending in ("e", "a", "es", "as")
] + ["isto", "isso", "aquilo"]
CONTRACTIONS = {
    **{("de", word): "d" + word for word in ARTICLES + PRONOUNS},
    **{("em", word): "n" + word for word in ARTICLES + PRONOUNS + ["um", "uma"]},
    **{("por", word): "pel" + word for word in ARTICLES},
    **{("a", word): joined for word, joined in zip(ARTICLES, ["ao", "à", "aos", "às"])},
}


def read_columns(path):
    """Documents of sentences. A file without -DOCSTART- gives a document for each sentence."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        text = file.read()
    documents = []
    for block in re.split(r"\n\s*\n", text):
        rows = [line.split("\t") for line in block.splitlines() if line]
        if rows and rows[0][0].startswith("-DOCSTART-"):
            documents.append([])
            rows = rows[1:]
        if rows:
            if not text.startswith("-DOCSTART-"):
                documents.append([])
            tags = [row[-1] if row[-1][2:] in TYPES else "O" for row in rows]
            documents[-1].append(([row[0] for row in rows], tags))
    return [document for document in documents if document]


def contract(words, tags):
    """Portuguese as it is written: the treebank has "em o" for "no"."""
    joined_words, joined_tags = [], []
    for word, tag in zip(words, tags):
        joined = joined_words and CONTRACTIONS.get((joined_words[-1].lower(), word.lower()))
        if joined and not tag.startswith("B-"):
            joined_words[-1] = joined.capitalize() if joined_words[-1].istitle() else joined
        else:
            joined_words.append(word)
            joined_tags.append(tag)
    return joined_words, joined_tags


def gold_documents(data, language, part):
    return read_columns(data / "languages" / "gold" / f"{GOLD[language]}-{part}.txt.gz")


def english_documents(data, name):
    """spaCy's labels in the others' convention: no article and no possessive in a name."""
    with gzip.open(data / "teacher-labels" / "trf" / f"{name}.jsonl.gz", "rt") as file:
        for record in map(json.loads, file):
            text, marks = record["text"], {}
            for entity in record["entities"]:
                if kind := SPACY_TYPES.get(entity["type"]):
                    span = text[entity["start"] : entity["end"]]
                    name = re.fullmatch(r"(?:[Tt]he )?(.*?)(?:['’]s?)?", span, re.S)
                    start, end = (entity["start"] + at for at in name.span(1))
                    marks.update({at: f"I-{kind}" for at in range(start, end)})
                    marks[start] = f"B-{kind}"
            sentences = (list(TOKEN.finditer(text, *s.span())) for s in SENTENCE.finditer(text))
            yield [
                ([t[0] for t in tokens], [marks.get(t.start(), "O") for t in tokens])
                for tokens in sentences
            ]


def spans(tags):
    """The (start, end, type) of each name in IOB2 or BIOES tags."""
    found = []
    for at, tag in enumerate(tags):
        if tag[0] in "IE" and found and found[-1][1:] == (at, tag[2:]):
            found[-1] = (found[-1][0], at + 1, tag[2:])
        elif tag != "O":
            found.append((at, at + 1, tag[2:]))
    return found


def f1(gold, predicted):
    """Both are lists of sentences' tags."""
    wanted, found = (
        {(at, *span) for at, tags in enumerate(side) for span in spans(tags)}
        for side in (gold, predicted)
    )
    return 200 * len(wanted & found) / max(1, len(wanted) + len(found))
