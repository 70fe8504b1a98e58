"""Trains both stages of the network on the labels, and on the teacher's probabilities."""

import itertools
from types import SimpleNamespace

import torch
import torch.nn.functional as F

from corpus import (
    batches,
    decode,
    dev_sets,
    draw,
    f1,
    starts_of,
    text_of,
    types_of,
    words_in_documents,
)
from network import Draft, Refine, exported
from optimiser import Optimiser
from vary import Swapper, hidden_words, recase, rename

MEMORY = 10
LOWER = 1
# Drafting costs more than refining does, so each lot of drafts is learnt from more than once.
PASSES = 2


def targets_of(corpus):
    """[N + L, L]: each token's label or the teacher's probabilities, then a row for each label."""
    sure = torch.eye(corpus.taught.shape[1]).half()
    targets = torch.cat([corpus.taught.half() / 255, sure])
    known = (corpus.gold >= 0).nonzero()[:, 0]
    targets[known] = sure[corpus.gold[known]]
    # A token with neither keeps a row of zeros, and so has no loss.
    return targets.div_(targets.sum(1, keepdim=True).clamp(min=1e-3))


def loss_of(logits, targets, mask, size):
    """Every token weighs the same, however full its batch of `size` is."""
    return -(targets * logits.float().log_softmax(-1)).sum(-1).mul(mask).sum() / size


def train_draft(corpus, targets, labels, draft, recipe):
    trained = torch.tensor(corpus.weights) > 0
    sure = (
        trained[corpus.source_of]
        .repeat_interleave(corpus.sentences)
        .repeat_interleave(corpus.lengths)
    )
    swapper = Swapper(corpus, labels, sure & (targets[: len(labels)].amax(1) > 0.95))
    optimiser, size = Optimiser(draft, recipe), recipe["batchTokens"]
    while optimiser.done < 1:
        text = text_of(corpus, draw(corpus))
        swapper.swap(text, recipe["swapping"])
        recase(corpus, text, recipe["recasing"], torch.arange(len(text.lengths)))
        hidden = hidden_words(corpus, text, recipe["hiddenWords"])
        print(f"Stage 1: {optimiser.steps} steps, {optimiser.done:.0%}", flush=True)
        for places, mask in batches(text.lengths, size, shuffle=True):
            with torch.autocast("cpu", torch.bfloat16, enabled=recipe["bfloat16"]):
                _, logits = draft(draft.embed(text.forms[places], hidden[places]), mask)
            optimiser.step(loss_of(logits, targets[text.tokens[places]], mask, size))
            if optimiser.done == 1:
                break
    return draft.state_dict()


@torch.no_grad()
def drafts_of(corpus, draft, text, hidden):
    """Stage 1 over a text, and the first other occurrences that each token reads: `slots` [N, M]."""
    count = len(text.forms)
    widths = draft.width, draft.output.in_features, draft.output.out_features
    x, keys, drafts = (torch.empty(count, width) for width in widths)
    for places, mask in batches(text.lengths, 100_000):
        inputs, own = draft.embed(text.forms[places], hidden[places]), places[mask]
        states, logits = draft(inputs, mask)
        x[own], keys[own], drafts[own] = inputs[mask], states[mask], logits[mask].softmax(-1)

    pairs, order = words_in_documents(corpus, text).sort(stable=True)
    _, group, sizes = pairs.unique_consecutive(return_inverse=True, return_counts=True)
    first = starts_of(sizes)[group, None]
    rank = torch.arange(count)[:, None] - first
    others = torch.arange(MEMORY)
    others = others + (others >= rank)
    back = order.argsort()
    slots = order[(first + others).clamp(max=count - 1)][back]
    return SimpleNamespace(
        x=x, keys=keys, drafts=drafts, slots=slots, filled=(others < sizes[group, None])[back]
    )


def gate(state, threshold):
    kind = types_of(state.drafts.argmax(1))
    read = kind[state.slots]
    disagrees = (kind >= 0) & (state.filled & (read >= 0) & (read != kind[:, None])).any(1)
    return disagrees | (torch.special.entr(state.drafts).sum(1) > threshold)


def refined(refine, state, text, is_open, reach, size, shuffle=False):
    """Stage 2's logits over the stretches around open tokens, as src/labelling/rows.ts cuts them."""
    sentence = torch.repeat_interleave(text.lengths)
    near = is_open.clone()
    for distance in range(1, reach + 1):
        same = sentence[distance:] == sentence[:-distance]
        near[distance:] |= is_open[:-distance] & same
        near[:-distance] |= is_open[distance:] & same
    joined = near[1:] & near[:-1] & (sentence[1:] == sentence[:-1])
    starts = (near & ~F.pad(joined, (1, 0))).nonzero()[:, 0]
    ends = (near & ~F.pad(joined, (0, 1))).nonzero()[:, 0] + 1
    for places, mask in batches(ends - starts, size, starts, shuffle):
        slots = state.slots[places]
        memory = state.keys[slots], state.drafts[slots], state.filled[places]
        yield (
            places,
            mask & is_open[places],
            refine(state.x[places], state.drafts[places], *memory, mask),
        )


def train_refine(corpus, targets, labels, draft, refine, recipe):
    optimiser, size = Optimiser(refine, recipe), recipe["batchTokens"]
    while optimiser.done < 1:
        documents = draw(corpus)
        text = text_of(corpus, documents[: recipe["documents"]])
        if recipe["renaming"]:
            rename(corpus, text, labels, recipe["renaming"])
        recase(corpus, text, recipe["recasing"], text.document)
        # Hidden words make the drafts of training text about as wrong as those of new text.
        state = drafts_of(corpus, draft, text, hidden_words(corpus, text, recipe["hiddenWords"]))
        is_open = gate(state, recipe["threshold"])
        rows = (
            refined(refine, state, text, is_open, draft.config["reach"], size, True)
            for _ in range(PASSES)
        )
        for places, mask, logits in itertools.chain.from_iterable(rows):
            optimiser.step(loss_of(logits, targets[text.tokens[places]], mask, size))
            if optimiser.done == 1:
                break


@torch.no_grad()
def scores(corpus, draft, refine, thresholds):
    """For each dev set, F1 and the percentage of tokens refined: with the gate shut, then at each Γ."""
    results = {}
    for source, text in dev_sets(corpus):
        for casing, forms in [
            ("", text.forms),
            (", lower case", corpus.recased[LOWER, text.forms]),
        ]:
            text.forms = forms
            state = drafts_of(corpus, draft, text, torch.zeros_like(forms))
            row = results[source["name"] + casing] = {
                "drafts": f1(corpus, source, text, state.drafts)
            }
            for threshold in thresholds:
                final, is_open = state.drafts.clone(), gate(state, threshold)
                for places, mask, logits in refined(
                    refine, state, text, is_open, draft.config["reach"], 20_000
                ):
                    final[places[mask]] = logits[mask].softmax(-1)
                row[threshold] = [
                    f1(corpus, source, text, final),
                    round(100 * is_open.float().mean().item(), 1),
                ]
    return results


def distil(corpus, vectors, recipe, keep):
    """The weights under docl's names, and a report. `keep` stores stage 1 for a later run."""
    targets, config = targets_of(corpus), recipe["network"]
    draft = Draft(corpus, vectors, config)
    refine = Refine(draft, config, recipe["refine"]["dropout"])
    labels = decode(targets[: len(corpus.forms)], corpus.lengths)
    draft.load_state_dict(
        keep(lambda: train_draft(corpus, targets, labels, draft, recipe["draft"]))
    )
    torch.manual_seed(recipe["seed"])
    train_refine(corpus, targets, labels, draft.eval(), refine, recipe["refine"])
    report = {"dev": scores(corpus, draft, refine.eval(), recipe["thresholds"])}
    stages = {"draft": draft.exported(), "refine": exported(refine)}
    return {
        f"{stage}.{name}": value.detach().contiguous()
        for stage, weights in stages.items()
        for name, value in weights.items()
    }, report
