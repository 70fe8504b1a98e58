"""src/network/network.ts in PyTorch, for one Transformer layer.

settle.ts checks that docl gives the exported weights the F1 that they have here.
"""

import torch
import torch.nn.functional as F
from safetensors import safe_open
from torch import nn

RESERVED_CHARACTERS, CASINGS, WORD_END = 3, 8, 2
LENGTH_GROUPS = [9, 14, 34]


def read_vectors(path):
    """[1 + words, dims]. Row 0 is for a word that has no vector."""
    with safe_open(path, "pt") as file:
        codes, scales = file.get_tensor("codes"), file.get_tensor("scales")
    values = torch.stack([codes & 15, codes >> 4], -1).flatten(1)
    return F.pad((values - 7.5) * scales[:, None], (0, 0, 1, 0))


class Draft(nn.Module):
    def __init__(self, corpus, vectors, config):
        super().__init__()
        self.corpus, self.vectors, self.config = corpus, vectors, config
        dims, units = vectors.shape[1], config["lstmUnits"]
        self.wordOffsets = nn.Parameter(torch.zeros(len(corpus.frequent) + 1, dims))
        letters = RESERVED_CHARACTERS + len(corpus.characters)
        self.characters = nn.Parameter(torch.randn(letters, config["characterDims"]) / 2)
        for width in config["characterWidths"]:
            filters = nn.Linear(width * config["characterDims"], config["characterFilters"])
            self.add_module(f"filters{width}", filters)
        self.casings = nn.Parameter(torch.randn(CASINGS, config["casingDims"]))
        spelling = config["characterFilters"] * len(config["characterWidths"])
        self.width = dims + spelling + config["casingDims"]
        for layer, width in enumerate(config["formLayers"]):
            self.add_module(f"form{layer}", nn.Linear(self.width, width))
            self.width = width
        self.lstms = nn.ModuleList(
            nn.LSTM(2 * units if at > 1 else self.width, units, batch_first=True)
            for at in range(2 * config["lstmLayers"])
        )
        self.output = nn.Linear(2 * units, 1 + 4 * len(corpus.types))

    def embed(self, forms, hidden):
        """`x` for each of `forms`. A `hidden` one is read as an unknown word."""
        corpus = self.corpus
        unique, inverse = (2 * forms + hidden).unique(return_inverse=True)
        forms, known = unique // 2, 1 - unique % 2
        offsets = F.embedding(corpus.offset[forms] * known, self.wordOffsets)
        rows = corpus.vector[forms] * known[:, None]
        sums = F.embedding_bag(rows, self.vectors, mode="sum", padding_idx=0)
        x = torch.cat(
            [
                sums / rows.count_nonzero(1).clamp(min=1).sqrt()[:, None] + offsets,
                self.spell(forms),
                F.embedding(corpus.casing[forms], self.casings),
            ],
            -1,
        )
        for layer in range(len(self.config["formLayers"])):
            x = F.relu(getattr(self, f"form{layer}")(x))
        return F.embedding(inverse, x)

    def spell(self, forms):
        """The character CNN. Short words go apart from long ones, which saves most of the padding."""
        lengths, order = self.corpus.letters[forms].sort()
        cuts = torch.searchsorted(lengths, torch.tensor(LENGTH_GROUPS), right=True).tolist()
        parts = []
        for start, end, longest in zip([0, *cuts], cuts, LENGTH_GROUPS):
            if start == end:
                continue
            spelled = self.corpus.spelled[forms[order[start:end]], :longest]
            is_past = torch.arange(longest) >= lengths[start:end, None]
            letters = F.embedding(spelled.masked_fill(is_past, WORD_END), self.characters)
            pooled = []
            for width in self.config["characterWidths"]:
                count = longest - width + 1
                windows = torch.cat([letters[:, at : at + count] for at in range(width)], -1)
                past = torch.arange(count) > (lengths[start:end, None] - width).clamp(min=0)
                responses = getattr(self, f"filters{width}")(windows) - 1e4 * past[:, :, None]
                pooled.append(F.max_pool2d(responses.mT[..., None], (count, 1)).flatten(1))
            parts.append(torch.cat(pooled, 1))
        return F.embedding(order.argsort(), torch.cat(parts))

    def forward(self, x, mask):
        """`x` [B, T, D] to `hidden` [B, T, H] and `logits` [B, T, L]."""
        steps = torch.arange(x.shape[1])
        turn = torch.where(mask, mask.sum(1, keepdim=True) - 1 - steps, steps)[:, :, None]
        turned = lambda values: values.gather(1, turn.expand_as(values))
        for forward, backward in zip(self.lstms[::2], self.lstms[1::2]):
            x = self.masked(x, "inputDropout")
            x = torch.cat([forward(x)[0], turned(backward(turned(x))[0])], -1)
        return x, self.output(self.masked(x, "outputDropout"))

    def masked(self, x, rate):
        return x * F.dropout(torch.ones_like(x[:, :1]), self.config[rate], self.training)

    def exported(self):
        weights = {name: value for name, value in exported(self).items() if "lstms" not in name}
        for at, lstm in enumerate(self.lstms):
            name = f"lstm{at // 2}.{'backward' if at % 2 else 'forward'}"
            weights[f"{name}.input"] = lstm.weight_ih_l0.T
            weights[f"{name}.recurrent"] = lstm.weight_hh_l0.T
            weights[f"{name}.bias"] = lstm.bias_ih_l0 + lstm.bias_hh_l0
        return weights


class Attention(nn.Module):
    def __init__(self, width, heads):
        super().__init__()
        for part in ["query", "key", "value", "distance"]:
            setattr(self, part, nn.Parameter(torch.randn(width, width) * width**-0.5))
        self.u, self.v = (nn.Parameter(torch.zeros(heads, 1, 1, width // heads)) for _ in range(2))
        self.output = nn.Linear(width, width)

    def forward(self, asking, answering, mask):
        (_, time, width), heads = asking.shape, len(self.u)
        by_head = lambda x, weight: (x @ weight).unflatten(-1, (heads, -1)).permute(2, 0, 1, 3)
        steps = torch.arange(time)
        rates = 1000 ** (-torch.arange(0, width, 2) / width)
        angles = (steps - steps[:, None])[:, :, None] * rates  # [i, j, width / 2]
        relative = by_head(torch.stack([angles.sin(), angles.cos()], -1).flatten(2), self.distance)
        queries = by_head(asking, self.query)  # [heads, B, T, size]
        scores = (queries + self.u) @ by_head(answering, self.key).mT
        scores = scores + torch.einsum("hbis,hijs->hbij", queries + self.v, relative)
        scores = (scores * (width // heads) ** -0.5).masked_fill(~mask[:, None], -1e9)
        mixed = scores.softmax(-1) @ by_head(answering, self.value)
        return self.output(mixed.permute(1, 2, 0, 3).flatten(2))


class Refine(nn.Module):
    def __init__(self, draft, config, dropout):
        super().__init__()
        width, keys, labels = config["width"], 2 * config["lstmUnits"], draft.output.out_features
        self.drop = nn.Dropout(dropout)
        self.input = nn.Linear(draft.width, width)
        self.labels = nn.Parameter(torch.randn(labels, width) / 2)
        self.layer0 = nn.ModuleDict(
            {
                "attentionNorm": nn.LayerNorm(width),
                "attention": Attention(width, config["heads"]),
                "feedNorm": nn.LayerNorm(width),
                "feedIn": nn.Linear(width, config["feedForward"]),
                "feedOut": nn.Linear(config["feedForward"], width),
            }
        )
        self.memory = nn.Module()
        self.memory.norm = nn.LayerNorm(width)
        self.memory.address = nn.Parameter(torch.randn(width, keys) * width**-0.5)
        self.memory.noContext = nn.Parameter(torch.zeros(keys))
        self.memory.noLabel = nn.Parameter(torch.zeros(width))
        self.fuseContext = nn.Linear(width + keys, width)
        self.fuseLabels = nn.Linear(2 * width, width)
        self.labelAttention = Attention(width, config["heads"])
        self.outputNorm = nn.LayerNorm(width)
        self.output = nn.Linear(2 * width, labels)

    def forward(self, x, drafts, keys, values, filled, mask):
        """`keys` [B, T, M, H] and `values` [B, T, M, L] are the slots read, where `filled`."""
        drop, layer, memory = self.drop, self.layer0, self.memory
        words, labels = drop(self.input(x)), drafts @ self.labels
        query = memory.norm(words)
        scores = (keys * (query @ memory.address)[:, :, None]).sum(-1) * words.shape[-1] ** -0.5
        attention = (scores.masked_fill(~filled, -1e9).softmax(-1) * filled)[..., None]
        alone = ~filled[:, :, :1]
        context = drop((attention * keys).sum(2) + alone * memory.noContext)
        read = drop((attention * values).sum(2) @ self.labels + alone * memory.noLabel)
        words = words + self.fuseContext(torch.cat([query, context], -1))
        labels = labels + self.fuseLabels(torch.cat([labels, read], -1))
        normed = layer.attentionNorm(words)
        labels = labels + drop(self.labelAttention(normed, labels, mask))
        words = words + drop(layer.attention(normed, normed, mask))
        words = words + drop(layer.feedOut(F.relu(layer.feedIn(layer.feedNorm(words)))))
        return self.output(drop(torch.cat([self.outputNorm(words), labels], -1)))


def exported(module):
    """The weights under docl's names, with matrices as [inputs, outputs]."""
    weights = dict(module.named_parameters())
    for name, part in module.named_modules():
        if isinstance(part, nn.Linear):
            weights[f"{name}.weight"] = part.weight.T
        if isinstance(part, nn.LayerNorm):
            weights[f"{name}.gain"] = weights.pop(f"{name}.weight")
    return weights
