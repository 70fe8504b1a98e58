"""Muon (Jordan et al., 2024) for the hidden matrices, and AdamW for the other weights."""

import torch

MOMENTUM = 0.95
WARM_UP_STEPS = 200


def orthogonalised(matrix):
    """Five Newton-Schulz steps. PyTorch's own Muon takes them in bfloat16, which most CPUs lack."""
    tall = matrix.shape[0] > matrix.shape[1]
    x = (matrix.T if tall else matrix) / (matrix.norm() + 1e-9)
    for _ in range(5):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.T if tall else x


class Optimiser:
    def __init__(self, module, recipe):
        self.recipe, self.steps, self.all = recipe, 0, list(module.parameters())
        is_hidden = lambda name: (
            recipe["muon"] and name.startswith(("lstms", "form")) and "bias" not in name
        )
        named = list(module.named_parameters())
        self.hidden = [(value, torch.zeros_like(value)) for name, value in named if is_hidden(name)]
        others = [value for name, value in named if not is_hidden(name)]
        self.adam = torch.optim.AdamW(
            others, betas=(0.9, 0.99), weight_decay=recipe["weightDecay"], fused=True
        )

    @property
    def done(self):
        return self.steps / self.recipe["steps"]

    def step(self, loss):
        """The rate warms up, holds for a fifth of the run, and falls to 0 at its end."""
        self.steps += 1
        rate = self.recipe["learningRate"] * min(
            self.steps / WARM_UP_STEPS, 1, (1 - self.done) / 0.8
        )
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.all, 0.5)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        with torch.no_grad():
            for value, momentum in self.hidden:
                momentum.lerp_(value.grad, 1 - MOMENTUM)
                update = orthogonalised(value.grad.lerp(momentum, MOMENTUM))
                # This scale gives the update the size of AdamW's, so that one rate serves both.
                value.mul_(1 - rate * self.recipe["weightDecay"]).sub_(
                    update, alpha=0.2 * rate * max(value.shape) ** 0.5
                )
        for value in self.all:
            value.grad = None
