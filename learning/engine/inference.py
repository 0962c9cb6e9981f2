"""Run a model over many pictures: decoding runs ahead in threads, and equal sizes share a batch."""

import copy
import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from annotation.geometry.masks import Mask
from annotation.images.decode import Pixels
from fissura.errors import InputError
from learning.engine.examples import Picture, padded_to, shrunk
from learning.engine.grid import cells_in_region
from learning.engine.model import Model
from learning.engine.network import best_device, placed
from learning.engine.prediction import Prediction
from learning.engine.prefetch import prefetched
from learning.engine.summarise import summarise
from learning.engine.tiling import tiled_features

# A CPU is fastest while a batch fits its cache; a GPU wants far more at once.
BATCH_PIXELS = {"cpu": 1_000_000, "cuda": 48_000_000}
MOST_DECODERS = 16


class _Frame(NamedTuple):
    pixels: Pixels  # as the network takes them
    inside: Mask  # the cells of the region of interest
    cell: int
    width: int
    height: int


def predict(model: Model, pictures: Iterable[Picture]) -> Iterator[Prediction | InputError]:
    """One result per picture, in order. A picture that cannot be read yields its error."""
    runner = _Runner(model)
    batch: list[_Frame] = []
    for frame in prefetched(runner.read, pictures, runner.decoders):
        if batch and not runner.fits(frame, batch):
            yield from runner.run(batch)
            batch = []
        if isinstance(frame, InputError):
            yield frame
        else:
            batch.append(frame)
    if batch:
        yield from runner.run(batch)


class _Runner:
    def __init__(self, model: Model) -> None:
        self.device = best_device()
        self.on_gpu = self.device.type == "cuda"
        self.distress = model.card.distress_indices
        network = copy.deepcopy(model.network).eval()
        network.fold()
        self.network = placed(network, self.device)
        self.batch_pixels = BATCH_PIXELS[self.device.type]
        self.decoders = min(os.cpu_count() or 1, MOST_DECODERS) if self.on_gpu else 1

    def read(self, picture: Picture) -> _Frame | InputError:
        try:
            pixels = picture.read()
        except InputError as error:
            return error
        height, width = pixels.shape
        cell = self.network.stride * picture.shrink
        padded = padded_to(shrunk(pixels, picture.shrink), self.network.stride, self.network.margin)
        return _Frame(
            padded, cells_in_region(picture.region, width, height, cell), cell, width, height
        )

    def fits(self, frame: _Frame | InputError, batch: list[_Frame]) -> bool:
        return (
            isinstance(frame, _Frame)
            and frame.pixels.shape == batch[0].pixels.shape
            and frame.pixels.size * (len(batch) + 1) <= self.batch_pixels
        )

    def run(self, batch: list[_Frame]) -> list[Prediction]:
        try:
            return self._predict(batch)
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
        # Out here the failed attempt's tensors are free again.
        half = len(batch) // 2
        self.batch_pixels = min(self.batch_pixels, half * batch[0].pixels.size)
        return self.run(batch[:half]) + self.run(batch[half:])

    @torch.inference_mode()
    def _predict(self, batch: list[_Frame]) -> list[Prediction]:
        with torch.autocast("cuda", enabled=self.on_gpu):
            features = tiled_features(self.network, self._upload(batch)).float()
        inside = torch.from_numpy(np.stack([frame.inside for frame in batch])).to(features)
        maps = self.network.head(features).sigmoid().nan_to_num() * inside[:, None]
        summaries = summarise(
            features.flatten(2),
            maps.flatten(2),
            inside.flatten(1),
            self.network.head,
            self.distress,
        )
        return [
            Prediction(own, own[self.distress].max(axis=0), f.cell, f.width, f.height, summary)
            for f, own, summary in zip(
                batch, maps.contiguous().cpu().numpy(), summaries, strict=True
            )
        ]

    def _upload(self, batch: list[_Frame]) -> Tensor:
        shape = len(batch), *batch[0].pixels.shape
        staged = torch.empty(shape, dtype=torch.uint8, pin_memory=self.on_gpu)
        np.stack([frame.pixels for frame in batch], out=staged.numpy())
        return staged.to(self.device, non_blocking=True)[:, None]
