"""What the CHEMDNER model learns from: its abstracts, and word vectors made for them.

A word's vector has three parts: its English vector, one learnt from the abstracts, and what lists of
chemicals and drugs say of it. The test set is not read.
"""

import bz2
import io
import math
import pickle
import re
from collections import Counter

import torch
import torch.nn.functional as F
from safetensors import safe_open

import docl
from corpus import Source, build
from network import read_vectors
from samples import packaged

TYPE, TOKENISER = "CHEMICAL", "chemical"
PUBCHEM = "chemicals/Identifiers/chemical identifiers pubchem large.tsv"
DRUGS = "drug_named_entity_recognition/drug_ner_dictionary.pkl.bz2"
WORD = re.compile(r"[^\W\d_]+")
# A rarer word has no learnt vector, so that training meets unknown words as often as new text does.
MIN_ABSTRACTS = 3
LEARNT_DIMS, LISTED_DIMS = 96, 16
# Each neighbour counts once by its place, and once as a word of the window.
PLACES, WINDOW = 2, 5


class DataOnly(pickle.Unpickler):
    def find_class(self, module, name):
        raise pickle.UnpicklingError(f"{module}.{name} is not plain data")


def split_development(data, work):
    """The abstracts whose id ends in 0 are held out for choices, and the others are learnt from."""
    for kind in ["abstracts", "annotations"]:
        with open(data / f"chemdner/development.{kind}.txt", encoding="utf-8") as file:
            lines = list(file)
        for name, is_held in [("more", False), ("held", True)]:
            kept = (line for line in lines if line.split("\t")[0].endswith("0") == is_held)
            (work / f"{name}.{kind}.txt").write_text("".join(kept), "utf-8")
    return work / "more.abstracts.txt", work / "held.abstracts.txt"


def listed_names(work):
    """In lower case: compounds' usual names, all their synonyms, and the names of drugs."""
    rows = [row.split("\t") for row in packaged(work, "chemicals", PUBCHEM).decode().splitlines()]
    file = io.BytesIO(bz2.decompress(packaged(work, "drug_named_entity_recognition", DRUGS)))
    drugs = DataOnly(file).load()["drug_variant_to_canonical"]
    return (
        {row[8].lower() for row in rows},
        {name.lower() for row in rows for name in row[7:]},
        {name.lower() for name in drugs},
        {name.lower() for names in drugs.values() for name in names},
    )


def listed_vectors(lists):
    """For each list: whether the word is a name in it, and how often it starts, ends or is in one."""
    counts = [Counter() for _ in range(LISTED_DIMS)]
    for at, names in enumerate(lists):
        whole, first, last, anywhere = counts[4 * at : 4 * at + 4]
        for name in names:
            words = WORD.findall(name)
            if words == [name]:
                whole[name] = 12
            elif words:
                first[words[0]] += 1
                last[words[-1]] += 1
                anywhere.update(words)
    words = sorted({word for count in counts for word in count if len(word) < 40})
    rows = [[min(3, math.log1p(count[word])) for count in counts] for word in words]
    return words, torch.tensor(rows)


def learnt_vectors(documents):
    """The SVD of positive pointwise mutual information, which suits a small corpus (Levy et al., 2015)."""
    texts = [[form.lower() for sentence in one for form in sentence["forms"]] for one in documents]
    counts = Counter(word for text in texts for word in set(text))
    words = sorted(word for word, count in counts.items() if count >= MIN_ABSTRACTS)
    ids = {word: at for at, word in enumerate(words)}
    size, pairs = len(words) + 1, []
    text = torch.tensor([ids.get(word, len(words)) for one in texts for word in one])
    for distance in [*range(-WINDOW, 0), *range(1, WINDOW + 1)]:
        tables = [0, PLACES + distance + (distance < 0)] if abs(distance) <= PLACES else [0]
        pairs += [(table * size + text.roll(distance)) * size + text for table in tables]
    pairs, together = torch.cat(pairs).unique(return_counts=True)
    word, context, together = pairs % size, pairs // size, together.float()
    smoothed = context.bincount(together) ** 0.75
    information = together / word.bincount(together)[word] / (smoothed / smoothed.sum())[context]
    matrix = torch.sparse_coo_tensor(torch.stack([word, context]), information.log().relu())
    left, values, _ = torch.svd_lowrank(matrix, 2 * LEARNT_DIMS, niter=3)
    vectors = (left * values.sqrt())[:-1, 1 : LEARNT_DIMS + 1]
    return words, F.normalize(vectors) * math.sqrt(LEARNT_DIMS)


def write_vectors(documents, lists, path):
    with safe_open(docl.ENGLISH_VECTORS, "pt") as file:
        english = bytes(file.get_tensor("words").tolist()).decode().split("\n")[:-1]
    parts = [
        (english, read_vectors(docl.ENGLISH_VECTORS)[1:]),
        learnt_vectors(documents),
        listed_vectors(lists),
    ]
    words, columns = sorted({word for some, _ in parts for word in some}), []
    for some, vectors in parts:
        rows = {word: row for row, word in enumerate(some)}
        row_of = lambda word: rows.get(word, rows.get(word.lower(), rows.get(word.title(), -1)))
        columns.append(F.pad(vectors, (0, 0, 0, 1))[[*map(row_of, words)]])
    docl.pack(path, torch.cat(columns, 1), {"words": words})


def chemdner(data, work, recipe):
    more, held = split_development(data, work)
    trained = [
        document
        for path in [data / "chemdner/training.abstracts.txt", more]
        for document in docl.read_labelled(path, TOKENISER)
    ]
    lists, vectors = listed_names(work), work / "vectors.safetensors"
    write_vectors(trained, lists, vectors)
    usual = sorted(name for name in lists[0] | lists[3] if 5 < len(name) < 30 and name.isalpha())
    dev = Source("held", docl.read_labelled(held, TOKENISER), (TYPE,))
    names = {TYPE: [[name] for name in usual[::2]]}
    sources = [Source("train", trained), dev]
    return build(sources, [TYPE], names, vectors, recipe["frequentWords"], signs=True)
