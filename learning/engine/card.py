"""What a model file says about itself. Users import such files, so nothing in it is trusted."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from safetensors import SafetensorError, safe_open

from fissura.errors import InputError
from learning.engine.registry import NETWORKS

Options = dict[str, str | float | bool]

METADATA_KEY = "fissura-model-1"
MOST_CLASSES = 200
LONGEST_NAME = 200


class ModelClass(NamedTuple):
    name: str
    is_distress: bool
    threshold: float = 0.5


@dataclass(frozen=True)
class Card:
    network: str
    options: Options
    classes: tuple[ModelClass, ...]
    threshold: float = 0.5  # for distress of any class
    steps: int = 0
    calibrated: bool = False  # whether held-out frames chose the thresholds

    @property
    def distress_indices(self) -> list[int]:
        return [index for index, each in enumerate(self.classes) if each.is_distress]

    def to_metadata(self) -> dict[str, str]:
        return {METADATA_KEY: json.dumps(asdict(self))}


def read_card(path: Path) -> Card:
    try:
        with safe_open(path, framework="numpy") as file:
            metadata = file.metadata() or {}
    except (SafetensorError, OSError) as error:
        raise InputError(f"The model is not a readable safetensors file: {error}.") from error
    if METADATA_KEY not in metadata:
        raise InputError("The file holds weights, but it is not a Fissura model.")
    try:
        fields = json.loads(metadata[METADATA_KEY])
        card = Card(**{**fields, "classes": tuple(ModelClass(*c) for c in fields["classes"])})
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError("The model's description is damaged.") from error
    if not (_has_sound_settings(card) and _has_sound_classes(card)):
        raise InputError("The model's description is damaged.")
    if card.network not in NETWORKS:
        raise InputError(f"The model needs the network “{card.network[:40]}”, which is unknown.")
    return card


def _has_sound_settings(card: Card) -> bool:
    return (
        isinstance(card.network, str)
        and isinstance(card.options, dict)
        and all(isinstance(value, str | int | float) for value in card.options.values())
        and _is_probability(card.threshold)
        and isinstance(card.steps, int)
        and 0 <= card.steps < 2**31
        and isinstance(card.calibrated, bool)
    )


def _has_sound_classes(card: Card) -> bool:
    return (
        len(card.classes) <= MOST_CLASSES
        and all(
            isinstance(name, str)
            and name.isprintable()
            and 0 < len(name) <= LONGEST_NAME
            and isinstance(is_distress, bool)
            and _is_probability(threshold)
            for name, is_distress, threshold in card.classes
        )
        and len({each.name for each in card.classes}) == len(card.classes)
        and bool(card.distress_indices)
    )


def _is_probability(value: object) -> bool:
    return isinstance(value, int | float) and 0 < value <= 1
