"""Varies training text, so that a model leans on neither casing nor the names that it has seen."""

import torch

from corpus import (
    BEGIN,
    END,
    INSIDE,
    SINGLE,
    TITLE,
    mentions_of,
    ranges,
    roles_of,
    starts_of,
    types_of,
    words_in_documents,
)

# Indices into corpus.RECASINGS. Lower case is the hardest, so it is drawn most.
RECASING_DRAWS = [0, 0, 0, 1, 1, 1, 1, 1, 2, 3]


class Swapper:
    """Replaces names by others of their type, drawn from the corpus and from its lists."""

    def __init__(self, corpus, labels, sure):
        """`labels` [N] is a legal sequence, and `sure` [N] marks tokens whose names may be drawn."""
        self.corpus, self.labels = corpus, labels
        starts, lengths, kinds = mentions_of(labels)
        kept = sure[starts] & sure[starts + lengths - 1] & (lengths <= 6)
        kept &= corpus.initial[corpus.forms[starts]] >= 0
        forms, found = corpus.forms.tolist(), [set() for _ in corpus.types]
        for start, length, kind in zip(
            *(values[kept].tolist() for values in (starts, lengths, kinds))
        ):
            found[kind].add(tuple(forms[start : start + length]))
        # A name gives way to one of one word, or of several, as it has itself.
        pools, initial = [], corpus.initial.tolist()
        for kind, names in zip(corpus.types, found):
            names = sorted(names) + corpus.names[kind] if kind in corpus.names else []
            key = lambda name: 2 * max(0, initial[name[0]]) + (len(name) > 1)
            pools += [[name for name in names if key(name) == pool] for pool in range(4)]
        self.sizes = torch.tensor([len(pool) for pool in pools])
        self.lengths = torch.tensor([len(name) for pool in pools for name in pool])
        self.forms = torch.tensor([form for pool in pools for name in pool for form in name])

    def swap(self, text, share):
        """A new name's `tokens` are N plus their labels: the targets end with a row for each label."""
        corpus = self.corpus
        starts, lengths, kinds = mentions_of(self.labels[text.tokens])
        initial = corpus.initial[text.forms[starts]]
        pools = 4 * kinds + 2 * initial.clamp(min=0) + (lengths > 1)
        chance = torch.rand(2, len(starts))
        chosen = (chance[0] < share) & (self.sizes[pools] > 0)
        chosen &= initial >= 0
        starts, lengths, kinds, pools = (
            starts[chosen],
            lengths[chosen],
            kinds[chosen],
            pools[chosen],
        )
        names = (
            starts_of(self.sizes)[pools] + (chance[1, chosen].double() * self.sizes[pools]).long()
        )
        new = self.lengths[names]

        copies = torch.ones_like(text.forms)
        copies[ranges(starts, lengths)] = 0
        copies[starts] = new
        sentence = torch.repeat_interleave(text.lengths)
        text.lengths = torch.zeros_like(text.lengths).index_add(0, sentence, copies)
        text.forms, text.tokens = (v.repeat_interleave(copies) for v in (text.forms, text.tokens))
        starts = starts_of(copies)[starts]
        places, first = ranges(starts, new), len(corpus.forms) + 1 + 4 * kinds
        text.forms[places] = self.forms[ranges(starts_of(self.lengths)[names], new)]
        text.tokens[places] = (first + INSIDE).repeat_interleave(new)
        text.tokens[starts] = first + BEGIN
        text.tokens[starts + new - 1] = first + torch.where(new == 1, SINGLE, END)


def recase(corpus, text, share, unit):
    """`unit` [S] numbers the runs of sentences that take one casing."""
    count = int(unit.max()) + 1
    ways = torch.tensor(RECASING_DRAWS)
    way = ways[torch.randint(len(ways), (count,))]
    chosen = torch.rand(count) < share
    unit = unit.repeat_interleave(text.lengths)
    text.forms = torch.where(chosen[unit], corpus.recased[way[unit], text.forms], text.forms)


def hidden_words(corpus, text, share):
    """Marks possible names to be read as unknown: each one throughout its document, or nowhere."""
    unique, inverse = words_in_documents(corpus, text).unique(return_inverse=True)
    chance = torch.rand(len(unique))[inverse]
    return chance < torch.where(corpus.namelike[text.forms], share, share / 10)


def rename(corpus, text, labels, share):
    """Gives a person's or an organisation's word another name throughout its document, often a
    place's. Its bare mentions then get wrong drafts that only the memory can put right."""
    kind = types_of(labels[text.tokens])
    renamed = [i for i, name in enumerate(corpus.types) if name in ("PER", "PERSON", "ORG")]
    _, word, counts = words_in_documents(corpus, text).unique(
        return_inverse=True, return_counts=True
    )
    over_word = lambda values, how: torch.zeros_like(counts).scatter_reduce(
        0, word, values, how, include_self=False
    )[word]
    role, is_title = roles_of(labels[text.tokens]), corpus.casing[text.forms] == TITLE
    chosen = (over_word(kind, "amin") == over_word(kind, "amax")) & torch.isin(
        kind, kind.new_tensor(renamed)
    )
    # The word stands both in a longer name and alone.
    chosen &= (over_word(role, "amin") < SINGLE) & (over_word(role, "amax") == SINGLE) & is_title
    chosen &= (torch.rand(len(counts)) < share)[word]
    named = [
        i for i, name in enumerate(corpus.types) if name in ("PER", "PERSON", "ORG", "LOC", "GPE")
    ]
    names = text.forms[torch.isin(kind, kind.new_tensor(named)) & (role == SINGLE) & is_title]
    names, often = names.unique(return_counts=True)
    drawn = names[torch.multinomial(often.float().sqrt(), len(counts), replacement=True)]
    text.forms = torch.where(chosen, drawn[word], text.forms)
