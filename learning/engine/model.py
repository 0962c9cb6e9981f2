"""A trained network with its card, kept as one safetensors file."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import nn

from fissura.errors import InputError
from learning.engine.card import Card, ModelClass, read_card
from learning.engine.examples import LabelClass
from learning.engine.network import Network, build_network

RARE_LOGIT = -3.0  # where a new class starts, since most road is intact


@dataclass(frozen=True)
class Model:
    card: Card
    network: Network

    def save(self, path: Path) -> None:
        weights = {k: v.cpu().contiguous() for k, v in self.network.state_dict().items()}
        path.write_bytes(save(weights, metadata=self.card.to_metadata()))

    def adapted(
        self, classes: Sequence[LabelClass], renamed: Mapping[str, str] | None = None
    ) -> "Model":
        """This model with only the classes that a project has, named as the project names them."""
        by_name = {each.name.casefold(): each for each in classes}
        renamed = renamed or {}
        rows, kept = [], []
        # A renamed class comes first, since another may have had its new name.
        for row, own in sorted(
            enumerate(self.card.classes), key=lambda c: c[1].name not in renamed
        ):
            if match := by_name.pop(renamed.get(own.name, own.name).casefold(), None):
                rows.append(row)
                kept.append(ModelClass(match.name, match.is_distress, own.threshold))
        if not any(each.is_distress for each in kept):
            names = ", ".join(each.name for each in self.card.classes)
            raise InputError(f"The project has none of the model's distress classes ({names}).")
        in_order = tuple(each for _, each in sorted(zip(rows, kept, strict=True)))
        return Model(replace(self.card, classes=in_order), with_head(self.network, sorted(rows)))


def with_head(network: Network, rows: Sequence[int | None]) -> Network:
    """A copy whose classes are the given rows of the present head. None starts a new class."""
    head = nn.Conv2d(network.head.in_channels, len(rows), 1)
    assert head.bias is not None
    assert network.head.bias is not None
    with torch.no_grad():
        head.bias.fill_(RARE_LOGIT)
        for index, row in enumerate(rows):
            if row is not None:
                head.weight[index] = network.head.weight[row]
                head.bias[index] = network.head.bias[row]
    changed = copy.deepcopy(network)
    changed.head = head
    return changed


def is_finite(network: Network) -> bool:
    return all(bool(value.isfinite().all()) for value in network.state_dict().values())


def load_model(path: Path) -> Model:
    card = read_card(path)
    network = build_network(card.network, len(card.classes), card.options)
    try:
        network.load_state_dict(load_file(path))
    except (SafetensorError, RuntimeError) as error:
        raise InputError("The model's weights do not fit the network that it names.") from error
    if not is_finite(network):
        raise InputError("The model's weights are not all finite numbers.")
    return Model(card, network.eval())
