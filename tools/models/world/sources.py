"""What `world` learns from: gold labels, its teacher's, English ones, and model-written text."""

import random
import re

import torch

import docl
import samples
from corpus import Source, build, decode, mentions_of
from sources import cut_otherwise, read_lines

from . import teacher
from .align import aligned
from .gold import GOLD, TYPES, contract, english_documents, gold_documents
from .labels import label
from .lexicon import word_classes
from .pieces import write_vectors

AGENCIES = "dpa|AFP|AP|Reuters|APA|SDA|epd|EFE|Europa Press|Notimex|ANSA|Adnkronos|AGI|LaPresse|ANP|Belga|Lusa|Folhapress|Agência Brasil|Getty Images|EPA|Imago|Keystone".split(
    "|"
)
WRITTEN = 5000
# The treebank's sentences are in order, but its extracts are not marked.
PORTUGUESE_DOCUMENT = 6
# Of these files, the first documents are held out to compare students with their teacher.
HELD_OUT = {"es-ancora": 25, "it-wikinews": 50, "nl-alpino-cdb": 50}


def read_back(path, documents):
    """Writes documents of (words, tags) as columns, and gives them as docl reads them."""
    block = lambda sentence: "".join(f"{word}\t{tag}\n" for word, tag in zip(*sentence)) + "\n"
    path.write_text(
        "".join("-DOCSTART-\tO\n\n" + "".join(map(block, one)) for one in documents), "utf-8"
    )
    return docl.read_labelled(path, "feed")


def gold_sources(data, work):
    for language in GOLD:
        for part, scored in [("train", ()), ("dev", TYPES)]:
            variants = {language: gold_documents(data, language, part)}
            if language == "pt":
                every = sum(variants["pt"], [])
                starts = range(0, len(every), PORTUGUESE_DOCUMENT)
                split = [every[at : at + PORTUGUESE_DOCUMENT] for at in starts]
                variants = {"pt": [[contract(*s) for s in one] for one in split], "pt-split": split}
            for name, documents in variants.items():
                path = work / f"{name}-{part}.txt"
                yield Source(f"{name} {part}", read_back(path, documents), scored)


def with_mentions(documents, taught):
    sentences = [sentence for document in documents for sentence in document]
    for sentence, own in zip(sentences, taught.split([len(s["forms"]) for s in sentences])):
        found = mentions_of(decode(own / 255, torch.tensor([len(own)])))
        sentence["mentions"] = [
            {"start": start, "end": start + length, "type": TYPES[kind]}
            for start, length, kind in zip(*(values.tolist() for values in found))
        ]
    return documents


def taught_sources(labels, tokeniser):
    for name, labelled in labels.items():
        tokenised = docl.tokenise([one["text"] for one in labelled], tokeniser, name[:2])
        if held := HELD_OUT.get(name, 0):
            documents = with_mentions(*aligned(labelled[:held], tokenised[:held]))
            yield Source(f"{name} dev", documents, TYPES)
        documents, taught = aligned(labelled[held:], tokenised[held:])
        yield Source(name, documents, taught=taught)


def known_names(data):
    """Well-known people, organisations and football teams, under their shorter names too."""
    names = {"person": set(), "org": set(), "team": set()}
    plain = re.compile(r"[A-ZÀ-Þ][\w&'.-]*( [\w&'.-]+){0,4}", re.U)
    for row in read_lines(data / "knowledge/people-and-organisations.jsonl.gz"):
        sources = set(row["sources"])
        if row["kind"] == "person":
            if (
                sources & {"bhht", "event_links", "wikitrivia"}
                and int(row.get("born", 1900)) > 1850
            ):
                names["person"].add(row["name"])
        elif "reep" in sources:
            if len(sources) > 2 and "national" not in row["name"]:
                names["team"].add(row["name"])
        elif sources & {"event_links", "wikitrivia", "tickers"}:
            labels = [name for some in row.get("labels", {}).values() for name in some[:1]]
            names["org"].update([row["name"], samples.LEGAL_FORM.sub("", row["name"]), *labels])
    return {kind: sorted(filter(plain.fullmatch, some)) for kind, some in names.items()}


def written_and_listed(data, work, tokeniser):
    names = known_names(data)
    names["org"] += samples.known_companies()
    names |= {"place": samples.large_cities(work), "outlet": AGENCIES}
    types, rng = {"person": "PER", "org": "ORG", "place": "LOC"}, random.Random(1)
    templates = samples.lines_of("world/templates.txt")
    texts = [samples.fill(rng.choice(templates), names, types, rng) for _ in range(WRITTEN)]
    documents = docl.tokenise_labelled(texts, tokeniser)
    names["org"] += names["team"]
    listed = {
        label: [one[0]["forms"] for one in docl.tokenise(names[kind], tokeniser) if len(one) == 1]
        for kind, label in types.items()
    }
    return [one for one in documents if not any(s.get("misfits") for s in one)], listed


def teacher_labels(data, work, recipe):
    if not (work / "labels.pt").exists():
        if not (work / "teacher.pt").exists():
            teacher.save(teacher.train(data, recipe["teacher"]), work / "teacher.pt")
        *_, labels = label(
            teacher.load(recipe["teacher"], work / "teacher.pt"), data, recipe["labels"]
        )
        torch.save(labels, work / "labels.pt")
    return torch.load(work / "labels.pt")


def world(data, work, recipe):
    tokeniser, vectors = recipe["manifest"]["tokeniser"], work / "vectors.safetensors"
    if not vectors.exists():
        write_vectors(
            recipe["teacher"]["encoder"], recipe["wordDims"], word_classes(data, work), vectors
        )
    written, names = written_and_listed(data, work, tokeniser)
    gold = list(gold_sources(data, work))
    trained = [document for source in gold if not source.scored for document in source.documents]
    sources = [
        *gold,
        Source("cut otherwise", cut_otherwise(trained)),
        *taught_sources(teacher_labels(data, work, recipe), tokeniser),
        Source("en", read_back(work / "en.txt", english_documents(data, "articles"))),
        Source("written", written),
    ]
    return build(sources, TYPES, names, vectors, recipe["frequentWords"])
