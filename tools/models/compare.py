"""Scores docl's models and spaCy's on a labelled file's people, organisations and places.

    python tools/models/compare.py test.txt fast open en_core_web_sm en_core_web_trf

All get the file's own tokens and sentences, a document at a time. OntoNotes' PERSON counts as PER,
and its GPE, LOC and FAC as LOC. Every span, gold ones too, loses a first "the" and a last "'s".
"""

import json
import sys
import tempfile

import docl

TYPES = {"PER": "PER", "PERSON": "PER", "ORG": "ORG", "LOC": "LOC", "GPE": "LOC", "FAC": "LOC"}


def by_docl(model, documents):
    """Yields the document, sentence, first token, end and type of each entity."""
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        for d, document in enumerate(documents):
            for s, sentence in enumerate(document):
                last = s == len(document) - 1
                print(
                    json.dumps(
                        {"docId": str(d), "seq": s, "tokens": sentence["forms"], "last": last}
                    ),
                    file=file,
                )
        file.flush()
        events = docl.deno(
            docl.ROOT / "src/cli/main.ts",
            "tag",
            file.name,
            f"--model={model}",
            "--offsets=codepoint",
        )
    for event in map(json.loads, events.strip().split("\n")):
        for entity in event["entities"]:
            d, s = int(event["docId"]), entity["seq"]
            text = " ".join(documents[d][s]["forms"])
            yield (
                d,
                s,
                text[: entity["start"]].count(" "),
                text[: entity["end"]].count(" ") + 1,
                entity["type"],
            )


def by_spacy(model, documents):
    import spacy
    from spacy.tokens import Doc

    nlp = spacy.load(model, exclude=["parser", "tagger", "lemmatizer", "attribute_ruler"])
    for d, document in enumerate(documents):
        places = [
            (s, at) for s, sentence in enumerate(document) for at in range(len(sentence["forms"]))
        ]
        words = [document[s]["forms"][at] for s, at in places]
        for entity in nlp(Doc(nlp.vocab, words, sent_starts=[at == 0 for _, at in places])).ents:
            s, at = places[entity.start]
            yield d, s, at, at + len(entity), entity.label_


def trimmed(spans, documents):
    kept = set()
    for d, s, start, end, kind in spans:
        forms = documents[d][s]["forms"]
        start += end - start > 1 and forms[start].lower() == "the"
        end -= end - start > 1 and forms[end - 1 : end] in (["'s"], ["'"])
        if kind in TYPES:
            kept.add((d, s, start, end, TYPES[kind]))
    return kept


def main(path, *models):
    documents = docl.read_labelled(path, "news")
    sentences = (
        (d, s, sentence)
        for d, document in enumerate(documents)
        for s, sentence in enumerate(document)
    )
    gold = trimmed(
        (
            (d, s, m["start"], m["end"], m["type"])
            for d, s, one in sentences
            for m in one["mentions"]
        ),
        documents,
    )
    print("| Model | PER | ORG | LOC | All |\n| --- | --: | --: | --: | --: |")
    for model in models:
        found = trimmed(
            (by_spacy if model.startswith("en_") else by_docl)(model, documents), documents
        )
        cells = []
        for kinds in (["PER"], ["ORG"], ["LOC"], ["PER", "ORG", "LOC"]):
            right, ours, theirs = (
                sum(span[-1] in kinds for span in some) for some in (gold & found, found, gold)
            )
            cells.append(f"{200 * right / (ours + theirs):.1f}")
        print(f"| `{model}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
