"""Large frames go through the network in tiles that overlap by its reach, which leaves no seams."""

import torch
from torch import Tensor

from learning.engine.network import Network

TILE = 2048


def tiled_features(network: Network, grey: Tensor) -> Tensor:
    """The features that one pass over N × 1 × rows × columns of bytes would give."""
    rows, columns = (_spans(network, side - 2 * network.margin) for side in grey.shape[2:])
    if len(rows) == len(columns) == 1:
        return network.features(grey.float())
    bands = [
        torch.cat(
            [
                network.features(grey[..., top, left].float())[..., kept_rows, kept_columns]
                for left, kept_columns in columns
            ],
            dim=3,
        )
        for top, kept_rows in rows
    ]
    return torch.cat(bands, dim=2)


def _spans(network: Network, length: int) -> list[tuple[slice, slice]]:
    """Along one axis: the pixels that each tile reads, and the cells of its output that count."""
    spans = []
    step = TILE if length > TILE + 2 * network.reach else length
    for start in range(0, length, step):
        end = min(start + step, length)
        first, last = max(start - network.reach, 0), min(end + network.reach, length)
        kept = slice((start - first) // network.stride, (end - first) // network.stride)
        spans.append((slice(first, last + 2 * network.margin), kept))
    return spans
