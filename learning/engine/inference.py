"""Run a model over many pictures: decoding runs ahead in threads, and equal sizes share a batch."""

import copy
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from annotation.geometry.masks import Mask
from annotation.images.decode import Pixels
from fissura.errors import InputError
from fissura.prefetch import prefetched
from learning.engine.examples import Picture, padded_to, shrunk
from learning.engine.grid import cells_in_region
from learning.engine.model import Model
from learning.engine.network import best_device, keep_freed_memory, placed
from learning.engine.prediction import Prediction
from learning.engine.summarise import summarise
from learning.engine.tiling import tiled_features

# A CPU is fastest while a batch fits its cache; a GPU wants far more at once.
BATCH_PIXELS = {"cpu": 1_000_000, "cuda": 48_000_000}
MOST_THREADS = 16
GPU_FEEDERS = 3  # so that one batch is staged and another fetched while a third runs


class _Frame(NamedTuple):
    pixels: Pixels  # as the network takes them
    inside: Mask  # the cells of the region of interest
    cell: int
    width: int
    height: int


def predict(model: Model, pictures: Iterable[Picture]) -> Iterator[Prediction | InputError]:
    """One result per picture, in order. A picture that cannot be read yields its error."""
    keep_freed_memory()
    runner, threads = _Runner(model), torch.get_num_threads()
    decoders = min(os.cpu_count() or 1, MOST_THREADS) if runner.on_gpu else threads // 4 + 1
    workers = GPU_FEEDERS if runner.on_gpu else min(threads, MOST_THREADS)
    batches = runner.batches(prefetched(runner.read, pictures, decoders))
    try:
        for results in prefetched(runner.results, batches, workers, _keep_to_one_core):
            yield from results
    finally:
        torch.set_num_threads(threads)  # the workers' choice is also the default for new threads


def _keep_to_one_core() -> None:
    """The layers are too small to split well, so each core takes whole batches instead."""
    if torch.get_num_threads() > 1:
        torch.set_num_threads(1)


class _Runner:
    def __init__(self, model: Model) -> None:
        self.device = best_device()
        self.on_gpu = self.device.type == "cuda"
        self.distress = model.card.distress_indices
        network = copy.deepcopy(model.network).eval()
        network.fold()
        self.network = placed(network, self.device)
        self.batch_pixels = BATCH_PIXELS[self.device.type]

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

    def batches(self, frames: Iterable[_Frame | InputError]) -> Iterator[list[_Frame] | InputError]:
        batch: list[_Frame] = []
        for frame in frames:
            if batch and not self._fits(frame, batch):
                yield batch
                batch = []
            if isinstance(frame, InputError):
                yield frame
            else:
                batch.append(frame)
        if batch:
            yield batch

    def _fits(self, frame: _Frame | InputError, batch: list[_Frame]) -> bool:
        return (
            isinstance(frame, _Frame)
            and frame.pixels.shape == batch[0].pixels.shape
            and frame.pixels.size * (len(batch) + 1) <= self.batch_pixels
        )

    def results(self, batch: list[_Frame] | InputError) -> Sequence[Prediction | InputError]:
        return [batch] if isinstance(batch, InputError) else self._run(batch)

    def _run(self, batch: list[_Frame]) -> list[Prediction]:
        try:
            return self._predict(batch)
        except torch.OutOfMemoryError:
            if len(batch) == 1:
                raise
        # Out here the failed attempt's tensors are free again.
        half = len(batch) // 2
        self.batch_pixels = min(self.batch_pixels, half * batch[0].pixels.size)
        return self._run(batch[:half]) + self._run(batch[half:])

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
