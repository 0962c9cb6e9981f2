"""How grey values enter a network. Each pixel is coded alone, so frames and patches agree."""

import torch
from torch import Tensor, nn


class Coding(nn.Module):
    """A mixture of normal distributions fitted to the grey histogram of the training data."""

    mean: Tensor
    spread: Tensor

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.channels = channels
        self.register_buffer("mean", torch.linspace(0, 255, channels + 2)[1:-1].view(-1, 1, 1))
        self.register_buffer("spread", torch.full((channels, 1, 1), 40.0))

    def fit(self, grey: Tensor) -> None:
        """Expectation maximisation on the histogram, from the dark, middle and bright values."""
        counts = torch.bincount(grey.flatten().long().clamp(0, 255), minlength=256).float().cpu()
        levels = torch.arange(256.0)
        starts = torch.linspace(0.02, 0.98, self.channels) * counts.sum()
        mean = levels[torch.searchsorted(counts.cumsum(0), starts)][:, None]
        spread, weight = torch.full_like(mean, 30), torch.ones_like(mean)
        for _ in range(50):
            fit = (weight / spread).log() - ((levels - mean) / spread) ** 2 / 2
            owned = fit.softmax(dim=0) * counts
            weight = owned.sum(1, keepdim=True).clamp(min=1e-6)
            mean = (owned * levels).sum(1, keepdim=True) / weight
            spread = ((owned * (levels - mean) ** 2).sum(1, keepdim=True) / weight + 4).sqrt()
        self.mean.copy_(mean[..., None])
        self.spread.copy_(spread[..., None])


class Grey(Coding):
    def __init__(self) -> None:
        super().__init__(channels=1)

    def forward(self, grey: Tensor) -> Tensor:
        return (grey - self.mean) / self.spread


class Topological(Coding):
    """Three inputs a pixel: how well it fits shadow, asphalt and paint."""

    def __init__(self) -> None:
        super().__init__(channels=3)

    def forward(self, grey: Tensor) -> Tensor:
        return 2 * torch.exp(-(((grey - self.mean) / self.spread) ** 2) / 2) - 1


CODINGS: dict[str, type[Grey | Topological]] = {"grey": Grey, "topological": Topological}
