"""Tokenised text as flat tensors, and the BIOES labels over it.

N tokens, S sentences, D documents, F word forms, L labels. Label 0 is O, and type t owns 4t + 1 to
4t + 4, as in src/network/labels.ts.
"""

from collections import Counter
from dataclasses import dataclass
from types import SimpleNamespace

import torch

import docl

BEGIN, INSIDE, END, SINGLE = range(4)
UNLABELLED = -1
LONGEST_ROW = 128
LONGEST_FORM = 34
FREQUENT_WORDS = 6000
RARE_CHARACTER = 60
COMMON_WORD = 300
# Rows of the casing table.
LOWER_CASE, CAPITALS, TITLE = 3, 4, 5


@dataclass
class Source:
    name: str
    documents: list
    # For a dev set, the types that count.
    scored: tuple = ()
    # The teacher's probabilities [tokens, L], in 255ths. A token's label comes before them.
    taught: torch.Tensor | None = None


def capitalise(form):
    return form[:1].upper() + form[1:]


RECASINGS = [str.upper, str.lower, capitalise, lambda f: capitalise(f) if len(f) > 3 else f]


def encode(sentence, types):
    """A sentence's labels: its `mentions` if it has any, less `unsure` ranges, plus `known` words."""
    labels = [0 if "mentions" in sentence else UNLABELLED] * len(sentence["forms"])
    for mention in sentence.get("mentions", []):
        start, end, first = mention["start"], mention["end"], 1 + 4 * types.index(mention["type"])
        labels[start:end] = [first + INSIDE] * (end - start)
        labels[start] = first + BEGIN
        labels[end - 1] = first + (SINGLE if end - start == 1 else END)
    for start, end in sentence.get("unsure", []):
        labels[start:end] = [UNLABELLED] * (end - start)
    for at, kind in sentence.get("known", []):
        labels[at] = 1 + 4 * types.index(kind) + SINGLE
    return labels


def build(
    sources, types, names, vectors=docl.ENGLISH_VECTORS, frequent_words=FREQUENT_WORDS, signs=False
):
    """`names` lists, by type, the tokenised names that training may swap in. With `signs`, the
    character CNN also knows characters outside ASCII."""
    ids, counts = {}, Counter()
    id_of = lambda form: ids.setdefault(form, len(ids))
    forms, gold, taught, lengths, sentences, source_of = [], [], [], [], [], []
    for index, source in enumerate(sources):
        first = len(forms)
        for document in filter(None, source.documents):
            before = len(lengths)
            for sentence in document:
                words = sentence["forms"]
                forms += map(id_of, words)
                gold += encode(sentence, types)
                lengths += (
                    min(LONGEST_ROW, len(words) - at) for at in range(0, len(words), LONGEST_ROW)
                )
                if not source.scored:
                    counts.update(words)
            sentences.append(len(lengths) - before)
            source_of.append(index)
        none = torch.zeros(len(forms) - first, 1 + 4 * len(types), dtype=torch.uint8)
        taught.append(none if source.taught is None else source.taught.view_as(none))
    listed = {kind: [[*map(id_of, name)] for name in some] for kind, some in names.items()}
    originals = list(ids)
    recased = [[id_of(recase(form)) for form in originals] for recase in RECASINGS]

    letters = Counter()
    for form, count in counts.items():
        for char in set(form.lower() + form.upper()):
            letters[char] += count
    # Latin letters with accents are left out, so that they read as their plain letters.
    characters = sorted(
        c for c, count in letters.items() if count >= RARE_CHARACTER and (c.isascii() or signs)
    )
    keys, rows, casings, spelled = zip(*docl.features(vectors, characters, list(ids)))
    by_key = Counter()
    for form, count in counts.items():
        by_key[keys[ids[form]]] += count
    frequent = sorted(key for key, _ in by_key.most_common(frequent_words))
    offsets, words = {key: i + 1 for i, key in enumerate(frequent)}, {}
    spelled = [chars[:LONGEST_FORM] for chars in spelled]
    pieces = max(map(len, rows))

    tensor = lambda values, dtype=torch.int32: torch.tensor(values, dtype=dtype)
    return {
        "types": types,
        "vectors": str(vectors),
        "sources": [{"name": source.name, "scored": source.scored} for source in sources],
        "originals": originals,
        "names": listed,
        "characters": characters,
        "frequent": frequent,
        "forms": tensor(forms),  # [N]
        "gold": tensor(gold, torch.int8),  # [N]
        "taught": torch.cat(taught),  # [N, L]
        "lengths": tensor(lengths),  # [S]
        "sentences": tensor(sentences),  # [D]
        "source_of": tensor(source_of),  # [D]
        "recased": tensor(recased),  # [recasings, original forms]
        "word": tensor([words.setdefault(key, len(words)) for key in keys]),  # [F]
        "offset": tensor([offsets.get(key, 0) for key in keys]),  # [F]
        "vector": tensor([own + [0] * (pieces - len(own)) for own in rows]),  # [F, pieces]
        "casing": tensor(casings, torch.int8),  # [F]
        "letters": tensor([len(chars) for chars in spelled], torch.int8),  # [F]
        "spelled": tensor([c + [0] * (LONGEST_FORM - len(c)) for c in spelled], torch.uint8),
    }


def opened(built, recipe):
    """The recipe's `weights` say, by a source's name, how often an epoch reads each of its documents."""
    widened = lambda value: value.long() if torch.is_tensor(value) else value
    weights = recipe["weights"]
    corpus = SimpleNamespace(
        **{name: value if name == "taught" else widened(value) for name, value in built.items()},
        weights=[0 if source["scored"] else weights[source["name"]] for source in built["sources"]],
    )
    # For each form: whether it may be a name, and its kind among the forms that a swapped name may
    # start with, or −1. A name gives way to one of its kind.
    if recipe.get("lowerCaseNames"):
        uses = corpus.word[corpus.forms].bincount(minlength=len(corpus.word))[corpus.word]
        corpus.namelike = (corpus.casing >= LOWER_CASE) & (uses < COMMON_WORD)
        is_word = (corpus.casing == LOWER_CASE) | (corpus.casing == TITLE)
        corpus.initial = (is_word & (corpus.letters > 6)).long()
    else:
        corpus.namelike = corpus.casing >= CAPITALS
        corpus.initial = (corpus.casing > CAPITALS).long() - 1
    return corpus


def starts_of(lengths):
    return lengths.cumsum(0) - lengths


def ranges(starts, lengths):
    """Each range's indices, end to end."""
    shift = (starts - starts_of(lengths)).repeat_interleave(lengths)
    return shift + torch.arange(len(shift))


def draw(corpus):
    """Documents in random order, each as often as its source's weight says."""
    often = torch.tensor(corpus.weights).float()[corpus.source_of]
    chosen = torch.repeat_interleave((often + torch.rand_like(often)).long())
    return chosen[torch.randperm(len(chosen))]


def text_of(corpus, documents):
    """`tokens` are places in the corpus, and `document` is each sentence's place in `documents`."""
    counts = corpus.sentences[documents]
    sentences = ranges(starts_of(corpus.sentences)[documents], counts)
    lengths = corpus.lengths[sentences]
    tokens = ranges(starts_of(corpus.lengths)[sentences], lengths)
    document = torch.repeat_interleave(counts)
    return SimpleNamespace(
        tokens=tokens, forms=corpus.forms[tokens], lengths=lengths, document=document
    )


def words_in_documents(corpus, text):
    """For each token, a number that it shares with the other occurrences of its word in its document."""
    return (
        text.document.repeat_interleave(text.lengths) * len(corpus.word) + corpus.word[text.forms]
    )


def dev_sets(corpus):
    for index, source in enumerate(corpus.sources):
        if source["scored"]:
            yield source, text_of(corpus, (corpus.source_of == index).nonzero()[:, 0])


def batches(lengths, size, starts=None, shuffle=False):
    """Rows of like length, as `places` [B, T] of their tokens and a `mask` that is off in padding."""
    starts = starts_of(lengths) if starts is None else starts
    order = (lengths + torch.rand(len(lengths)) * shuffle).argsort(descending=True)
    ordered, cuts, at = lengths[order].tolist(), [], 0
    while at < len(ordered):
        cuts.append((at, at + max(1, size // ordered[at])))
        at = cuts[-1][1]
    for cut in torch.randperm(len(cuts)).tolist() if shuffle else range(len(cuts)):
        rows = order[slice(*cuts[cut])]
        steps = torch.arange(ordered[cuts[cut][0]])
        mask = steps < lengths[rows, None]
        yield starts[rows, None] + steps * mask, mask


def roles_of(labels):
    return torch.where(labels <= 0, SINGLE, (labels - 1) % 4)


def types_of(labels):
    """−1 for O."""
    return (labels - 1) // 4


def legal_transitions(labels):
    """[from, to]"""
    every = torch.arange(labels)
    role, kind = roles_of(every), types_of(every)
    opens, continues = role <= INSIDE, (role == INSIDE) | (role == END)
    return torch.where(continues, opens[:, None] & (kind[:, None] == kind), ~opens[:, None])


def decode(probabilities, lengths):
    """Viterbi under BIOES's legal transitions: [N, L] to [N]."""
    every = torch.arange(probabilities.shape[1])
    links = torch.where(legal_transitions(len(every)), 0.0, -1e9)
    labels = torch.zeros(len(probabilities), dtype=torch.long)
    for places, mask in batches(lengths, 400_000):
        own = (probabilities[places].float() + 1e-6).log()
        scores, trail = own[:, 0] + links[0], []
        for step in range(1, places.shape[1]):
            best, came_from = (scores[:, :, None] + links).max(1)
            inside = mask[:, step, None]
            scores = torch.where(inside, best + own[:, step], scores)
            trail.append(torch.where(inside, came_from, every))
        path = [(scores + links[:, 0]).argmax(1, keepdim=True)]
        for came_from in reversed(trail):
            path.append(came_from.gather(1, path[-1]))
        labels[places[mask]] = torch.cat(path[::-1], 1)[mask]
    return labels


def mentions_of(labels):
    """Starts, lengths and types, for a legal sequence."""
    role, named = roles_of(labels), labels > 0
    starts = (named & ((role == BEGIN) | (role == SINGLE))).nonzero()[:, 0]
    ends = (named & (role >= END)).nonzero()[:, 0] + 1
    return starts, ends - starts, types_of(labels[starts])


def f1(corpus, source, text, probabilities):
    scored = {corpus.types.index(kind) for kind in source["scored"]}
    spans = lambda labels: {
        m for m in zip(*(v.tolist() for v in mentions_of(labels))) if m[2] in scored
    }
    gold, found = spans(corpus.gold[text.tokens]), spans(decode(probabilities, text.lengths))
    return round(200 * len(gold & found) / max(1, len(gold) + len(found)), 2)
