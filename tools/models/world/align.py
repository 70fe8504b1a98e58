"""Turns the teacher's IOB2 probabilities at character offsets into BIOES ones for docl's tokens."""

from bisect import bisect_left

import torch

from corpus import BEGIN, END, INSIDE, SINGLE, batches, legal_transitions

OUTSIDE = [255, 0, 0, 0, 0, 0, 0]
# The teacher now and then starts a name with I.
STRAY_START = 0.1


def token_rows(document, sentence, marks):
    """A row for each token, or None if the teacher did not read all of them."""
    text, rows = document["text"], []
    for start, end in zip(sentence["starts"], sentence["ends"]):
        within = marks[bisect_left(marks, (start,)) : bisect_left(marks, (end,))]
        words = [row for at, row in within if text[at].isalnum()] or [row for _, row in within]
        if words:
            # A compound such as "US-Präsident" is a name only as far as all its words are.
            first, outside = words[0], max(row[0] for row in words)
            rows.append(
                [outside] + [p * (255 - outside) / max(1, 255 - first[0]) for p in first[1:]]
            )
        elif any(first <= start < last for first, last in document["nameless"]):
            rows.append(OUTSIDE)
        else:
            return None
    return rows


def marginals(iob, lengths):
    """[N, 1 + 2 types] to [N, 1 + 4 types]: each label's probability over the legal sequences."""
    own = torch.zeros(len(iob), 2 * iob.shape[1] - 1)
    own[:, 0] = iob[:, 0]
    own[:, 1 + BEGIN :: 4] = own[:, 1 + SINGLE :: 4] = iob[:, 1::2] + STRAY_START * iob[:, 2::2]
    own[:, 1 + INSIDE :: 4] = own[:, 1 + END :: 4] = iob[:, 2::2]
    own += 0.01
    legal, result = legal_transitions(own.shape[1]).float(), torch.empty_like(own)
    scaled = lambda values: values / values.sum(-1, keepdim=True)
    for places, mask in batches(lengths, 200_000):
        # Padding reads as a sure O, which closes the last name.
        steps = torch.where(mask[..., None], own[places], torch.eye(own.shape[1])[0]).unbind(1)
        forward, backward = [scaled(steps[0] * legal[0])], [legal[:, 0].expand_as(steps[0])]
        for step, other in zip(steps[1:], steps[:0:-1]):
            forward.append(scaled(forward[-1] @ legal * step))
            backward.append(scaled((backward[-1] * other) @ legal.T))
        both = torch.stack(forward, 1) * torch.stack(backward[::-1], 1)
        result[places[mask]] = scaled(both[mask])
    return result


def aligned(labelled, tokenised):
    """The documents' labelled sentences, and their tokens' probabilities in 255ths."""
    documents, rows = [], []
    for document, sentences in zip(labelled, tokenised):
        marks = sorted(zip(document["offsets"], document["probabilities"]))
        documents.append([])
        for sentence in sentences:
            if own := token_rows(document, sentence, marks):
                documents[-1].append({"forms": sentence["forms"]})
                rows += own
    lengths = torch.tensor([len(s["forms"]) for document in documents for s in document])
    return documents, marginals(torch.tensor(rows).float(), lengths).mul(255).round().byte()
