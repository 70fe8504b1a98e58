"""What each model learns from, read from the data folder that tools/models/README.md describes."""

import gzip
import hashlib
import json
import random
import re

import torch

import docl
import samples
from corpus import Source, build
from reuters import read_reuters

FOUR_TYPES = ["LOC", "MISC", "ORG", "PER"]
ONTONOTES = "CARDINAL DATE EVENT FAC GPE LANGUAGE LAW LOC MONEY NORP ORDINAL ORG PERCENT PERSON PRODUCT QUANTITY TIME WORK_OF_ART".split()
AS_FOUR = {"PERSON": "PER", "ORG": "ORG", "GPE": "LOC", "LOC": "LOC", "FAC": "LOC"}

# For each kind of text: its files, and the share of it that is labelled.
TEXTS = {
    "articles": (["wikinews/articles.jsonl", "recent-text/wikinews-2019-2020.jsonl.gz"], 1),
    "voices": (["recent-text/global-voices.jsonl.gz"], 1),
    "events": (["recent-text/current-events.jsonl.gz"], 0.23),
    "leads": (["recent-text/wikipedia-leads.jsonl.gz"], 0.19),
    "releases": (["recent-text/white-house.jsonl.gz"], 0.1),
}
# Of the articles and of the voices, `open` is scored on the first and chosen on the second.
TEST_DOCUMENTS, DEV_DOCUMENTS = 100, 40
WRITTEN = 24_000
# Where other tokenisers cut a name: around hyphens and ampersands, and before a final stop or "!".
OTHER_CUTS = re.compile(r"(?<=\w)([-&])(?=[A-Z])|(?<=[A-Za-z])([.!])$")


def read_lines(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def texts_of(data, kind):
    return [item["text"] for name in TEXTS[kind][0] for item in read_lines(data / name)]


def sample_of(data, kind):
    texts = texts_of(data, kind)
    return random.Random(1).sample(texts, round(TEXTS[kind][1] * len(texts)))


def trf_labels(data, kind):
    """Labelled by spaCy's en_core_web_trf, once."""
    path = data / f"teacher-labels/trf/{kind}.jsonl.gz"
    if not path.exists():
        import spacy

        spans = lambda doc: [
            {"start": e.start_char, "end": e.end_char, "type": e.label_} for e in doc.ents
        ]
        docs = spacy.load("en_core_web_trf").pipe(sample_of(data, kind))
        keep(path, docl.json_lines({"text": doc.text, "entities": spans(doc)} for doc in docs))
    return read_lines(path)


def accurate_labels(data, work, kind):
    """The same sample, labelled by docl's `accurate`, once."""
    path = data / f"teacher-labels/accurate/{kind}.txt.gz"
    if not path.exists():
        messages = work / "messages.jsonl"
        items = enumerate(sample_of(data, kind))
        messages.write_text(
            docl.json_lines({"docId": str(i), "text": text, "last": True} for i, text in items)
        )
        keep(
            path,
            docl.deno(
                docl.ROOT / "src/cli/main.ts", "tag", messages, "--model=accurate", "--format=conll"
            ),
        )
    return docl.read_labelled(path, "news")


def taught(work, name, texts):
    """A source with `accurate`'s probabilities, which are found once."""
    # The teacher is slow, so it reads three texts in five. Ready-made tokens often come with their
    # hyphens split off, so one of the three does too.
    documents = docl.tokenise(texts[::5], "feed-split")
    documents += docl.tokenise(texts[1::5] + texts[2::5], "feed")
    forms, path = work / "forms.jsonl", work / f"{name}.probabilities"
    if not path.exists():
        forms.write_text(docl.json_lines([s["forms"] for s in one] for one in documents if one))
        docl.deno(docl.HERE / "teach.ts", forms, path)
    probabilities = torch.frombuffer(bytearray(path.read_bytes()), dtype=torch.uint8)
    return Source(name, with_platforms(documents), taught=probabilities)


def keep(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(gzip.compress(text.encode()))


def with_doubts(documents, second_opinions):
    """Marks as unsure the capitalised words to which spaCy gives another of the three main types."""
    others = {tuple(s["forms"]): s["mentions"] for document in second_opinions for s in document}
    for sentence in (sentence for document in documents for sentence in document):
        forms = sentence["forms"]
        types = {at: m["type"] for m in sentence["mentions"] for at in range(m["start"], m["end"])}
        sentence["unsure"] = [
            (at, at + 1)
            for m in others.get(tuple(forms), [])
            for at in range(m["start"], m["end"])
            if m["type"] in AS_FOUR
            and types.get(at) != AS_FOUR[m["type"]]
            and forms[at][0].isupper()
            and forms[at] != "The"
        ]
    return documents


def with_platforms(documents):
    """Marks a platform's name as an organisation, wherever it is not part of a longer name."""
    platforms = set(samples.platforms())
    for sentence in (sentence for document in documents for sentence in document):
        forms = sentence["forms"]
        is_name = lambda at: 0 < at < len(forms) and forms[at][0].isupper()
        sentence["known"] = [
            (at, "ORG")
            for at, form in enumerate(forms)
            if form in platforms and not is_name(at - 1) and not is_name(at + 1)
        ]
    return documents


def cut_otherwise(documents):
    """The sentences whose names another tokeniser would cut, so cut: users may give ready tokens."""
    cut = []
    for sentence in (sentence for document in documents for sentence in document):
        named = {
            at
            for m in sentence["mentions"]
            if m["type"] != "MISC"
            for at in range(m["start"], m["end"])
        }
        forms, places = [], []
        for at, form in enumerate(sentence["forms"]):
            places.append(len(forms))
            # An abbreviation that ends its sentence has no stop of its own to give.
            is_cut = at in named and at < len(sentence["forms"]) - 1
            forms += filter(None, OTHER_CUTS.split(form)) if is_cut else [form]
        places.append(len(forms))
        if len(forms) > len(sentence["forms"]):
            mentions = [
                {**m, "start": places[m["start"]], "end": places[m["end"]]}
                for m in sentence["mentions"]
            ]
            unsure = [(places[start], places[end]) for start, end in sentence.get("unsure", [])]
            cut.append([{"forms": forms, "mentions": mentions, "unsure": unsure}])
    return cut


def written_and_listed(work, labelled, types, tokeniser):
    """Model-written documents, whose numbers are left to the teacher, and tokenised names by type."""
    lists = samples.listed(work)
    documents = docl.tokenise_labelled(samples.written(WRITTEN, lists, labelled, types), tokeniser)
    documents = [document for document in documents if not any(s.get("misfits") for s in document)]
    for sentence in (sentence for document in documents for sentence in document):
        sentence["unsure"] = [
            (at, at + 1) for at, form in enumerate(sentence["forms"]) if form.isdigit()
        ]
    names = {
        types[kind]: [name[0]["forms"] for name in docl.tokenise(some, tokeniser) if len(name) == 1]
        for kind, some in lists.items()
    }
    return documents, {types["person"]: [], **names}


def fast(data, work):
    labelled = lambda path: docl.read_labelled(data / path, "feed")
    trf = {kind: trf_labels(data, kind) for kind in TEXTS}
    types = {"person": "PER", "org": "ORG", "place": "LOC"}
    written, names = written_and_listed(work, sum(trf.values(), []), types, "feed")
    sources = [Source("conll", labelled("conll2003/train.txt")), Source("written", written)]
    for kind in TEXTS:
        second_opinions = docl.tokenise_labelled(trf[kind], "news")
        silver = with_doubts(accurate_labels(data, work, kind), second_opinions)
        sources.append(Source(kind, with_platforms(silver)))
    documents = [document for source in sources for document in source.documents]
    sources += [
        Source("cut otherwise", cut_otherwise(documents)),
        taught(work, "reuters", read_reuters(data / "reuters")),
        Source("conll dev", labelled("conll2003/dev.txt"), FOUR_TYPES),
        Source("finer dev", labelled("finer-ord/dev.txt"), ("PER", "ORG", "LOC")),
        Source("pud", labelled("uner-pud/en_pud-ud-test.iob2"), ("PER", "ORG", "LOC")),
    ]
    return build(sources, FOUR_TYPES, names)


def open_model(data, work):
    sources, seen = [], []
    tokenised = lambda items: docl.tokenise_labelled(items, "feed-split")
    for kind, (_, share) in TEXTS.items():
        items = sorted(
            trf_labels(data, kind), key=lambda item: hashlib.sha256(item["text"].encode()).digest()
        )
        if share == 1:
            test, dev = items[:TEST_DOCUMENTS], items[TEST_DOCUMENTS:][:DEV_DOCUMENTS]
            items = items[TEST_DOCUMENTS + DEV_DOCUMENTS :]
            (work / f"{kind}-test.jsonl").write_text(docl.json_lines(test))
            (work / f"{kind}-dev.jsonl").write_text(docl.json_lines(dev))
            sources.append(Source(f"{kind} dev", tokenised(dev), ONTONOTES))
        seen += items
        sources.append(Source(kind, tokenised(items)))
    types = {"person": "PERSON", "org": "ORG", "place": "GPE"}
    written, names = written_and_listed(work, seen, types, "feed-split")
    return build([*sources, Source("written", written)], ONTONOTES, names)
