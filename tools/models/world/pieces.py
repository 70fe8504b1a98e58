"""Vectors for word pieces: the encoder's own embeddings, cut down by PCA."""

import math
import unicodedata

import torch
from transformers import AutoModel, AutoTokenizer

import docl

from .lexicon import CLASSES, LEVELS


def is_latin(piece):
    return all(ord(char) < 0x250 or "LATIN" in unicodedata.name(char, "") for char in piece)


def class_vectors(dims, generator):
    """A random direction for each level of each kind. A class has the sum of those that it reaches."""
    vectors, classes = torch.zeros(CLASSES, dims), torch.arange(CLASSES)
    for at, count in enumerate(LEVELS):
        steps = torch.randn(count, dims, generator=generator)
        steps[0] = 0
        vectors += steps.cumsum(0)[classes // math.prod(LEVELS[:at]) % count]
    return vectors


def write_vectors(encoder, dims, classes, path):
    generator = torch.Generator().manual_seed(1)
    tokeniser = AutoTokenizer.from_pretrained(encoder)
    # [CLS], [unused1] and their like
    is_special = lambda piece: len(piece) > 1 and piece[0] in "[<"
    vocabulary = sorted(tokeniser.get_vocab().items(), key=lambda item: item[1])
    pieces, rows = zip(
        *(item for item in vocabulary if is_latin(item[0]) and not is_special(item[0]))
    )
    table = AutoModel.from_pretrained(encoder, num_hidden_layers=0).get_input_embeddings()
    vectors = torch.nn.functional.normalize(table.weight.data[list(rows)])
    vectors -= vectors.mean(0)
    variances, axes = (values[..., -dims:] for values in torch.linalg.eigh(vectors.T @ vectors))
    # Half whitened, then turned at random, so that 4 bits serve every dimension equally well.
    turn = torch.linalg.qr(torch.randn(dims, dims, generator=generator)).Q
    vectors = vectors @ (axes * variances**-0.25 @ turn)
    vectors = torch.cat([class_vectors(dims, generator), vectors])
    pieces = [f"[class {number}]" for number in range(CLASSES)] + list(pieces)
    docl.pack(path, vectors, {"pieces": pieces, "classes": list(classes.items())})
