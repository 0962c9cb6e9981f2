"""Which images a model and its ancestors trained on. The list travels inside the model's file."""

from collections.abc import Iterable
from pathlib import Path

from safetensors import safe_open
from safetensors.numpy import load, save

METADATA_KEY = "fissura-trained-on"
FINGERPRINT_LENGTH = 16


def fingerprint(sha256: str) -> str:
    """Enough of an image file's hash to recognise it."""
    return sha256[:FINGERPRINT_LENGTH]


def trained_on(path: Path) -> set[str]:
    return set(_metadata(path).get(METADATA_KEY, "").split())


def record_trained_on(path: Path, fingerprints: Iterable[str]) -> None:
    metadata = _metadata(path) | {METADATA_KEY: " ".join(sorted(fingerprints))}
    path.write_bytes(save(load(path.read_bytes()), metadata))


def _metadata(path: Path) -> dict[str, str]:
    with safe_open(path, framework="numpy") as file:
        return file.metadata() or {}
