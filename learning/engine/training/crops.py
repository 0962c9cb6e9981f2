"""Keep sheets in two flat buffers, from which a whole batch of crops is cut in one step."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from learning.engine.grid import counts
from learning.engine.patches import PATCH
from learning.engine.training.sheets import BLOCK, UNKNOWN, Sheet

SPOT = 8  # blocks between the places that a crop can be centred on
BORDER = 4  # blocks of unknown around a sheet, so that even a small one is seen shifted
DISTRESS_SHARE = 0.4
FEWEST_SPOTS = 100  # a class with fewer gets a smaller part, or it would be learnt by heart


class Layout(NamedTuple):
    """Where a sheet lies in the buffers. Rows and columns count blocks."""

    first_pixel: int
    first_mark: int
    rows: int
    columns: int


class Stock:
    """The sheets of one run."""

    def __init__(self, classes: int, crop: int, margin: int, most_pixels: int) -> None:
        self.crop, self.margin = crop, margin
        # Pages that are never written take no memory.
        self.pixels = np.empty(most_pixels, np.uint8)
        self.marks = np.empty((classes, most_pixels // BLOCK**2), np.uint8)
        self.used_pixels = self.used_marks = 0
        self.layouts: list[Layout] = []
        self.spots: list[NDArray[np.int32]] = []  # sheet, block row, block column
        self.shows: list[NDArray[np.bool_]] = []  # spot × class

    def fill(self, sheets: Iterable[Sheet], up_to_pixels: int) -> int:
        """Add sheets while they fit, and return how many spots the stock has then."""
        for sheet in map(self._bordered, sheets):
            if self.used_pixels + sheet.pixels.size > up_to_pixels:
                break
            self._add(sheet)
        return sum(map(len, self.spots))

    def _bordered(self, sheet: Sheet) -> Sheet:
        below, right = (
            max(BORDER, self.crop // BLOCK - side - BORDER) for side in sheet.marks.shape[1:]
        )
        marks = np.pad(
            sheet.marks, [(0, 0), (BORDER, below), (BORDER, right)], constant_values=UNKNOWN
        )
        near, below, right = (blocks * BLOCK + self.margin for blocks in (BORDER, below, right))
        pixels = cv2.copyMakeBorder(sheet.pixels, near, below, near, right, cv2.BORDER_REFLECT)
        return Sheet(np.asarray(pixels, dtype=np.uint8), marks)

    def _add(self, sheet: Sheet) -> None:
        classes, rows, columns = sheet.marks.shape
        labelled = sheet.marks[:, BORDER:, BORDER:]
        known = labelled != UNKNOWN
        row, column = np.nonzero(counts(known.any(axis=0), SPOT))
        shows = [counts(plane, SPOT)[row, column] > 0 for plane in known & (labelled > 0)]
        index = np.full_like(row, len(self.layouts))
        spots = np.stack([index, row * SPOT + BORDER, column * SPOT + BORDER], axis=1)
        self.spots.append(spots.astype(np.int32))
        self.shows.append(np.stack(shows, axis=1))
        self.layouts.append(Layout(self.used_pixels, self.used_marks, rows, columns))
        self.pixels[self.used_pixels :][: sheet.pixels.size] = sheet.pixels.ravel()
        self.marks[:, self.used_marks :][:, : rows * columns] = sheet.marks.reshape(classes, -1)
        self.used_pixels += sheet.pixels.size
        self.used_marks += rows * columns


def fitting_crop(sheets: Sequence[Sheet], largest: int) -> int:
    """No larger than most of the sheets, so that small photos are not mostly padding."""
    sides = sorted(min(sheet.pixels.shape) for sheet in sheets) or [largest]
    return min(max(sides[len(sides) // 2] // PATCH * PATCH, PATCH), largest)


def spot_weights(shows: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Chances that add up to 1: part for any road, and part for distress, alike for each class."""
    favour = (shows / shows.sum(axis=0).clip(min=FEWEST_SPOTS)).max(axis=1)
    anywhere = np.full(len(shows), 1 / len(shows))
    if not favour.any():
        return anywhere
    return np.asarray(favour / favour.sum() * DISTRESS_SHARE + anywhere * (1 - DISTRESS_SHARE))


class Crops:
    """Draws batches from a stock, on the device that trains."""

    def __init__(self, stock: Stock, weights: NDArray[np.float64], device: torch.device) -> None:
        self.crop, self.margin, self.device = stock.crop, stock.margin, device
        self.pixels = torch.from_numpy(stock.pixels[: stock.used_pixels]).to(device)
        self.marks = torch.from_numpy(stock.marks[:, : stock.used_marks]).to(device)
        self.layouts = torch.tensor(stock.layouts, device=device)
        self.spots = torch.from_numpy(np.concatenate(stock.spots)).to(device)
        self.chances = torch.from_numpy(weights.cumsum() / weights.sum()).to(device)

    def draw(self, count: int) -> tuple[Tensor, Tensor]:
        """Pixels, N × 1 × rows × columns, and their marks, N × class × blocks × blocks."""
        lots = torch.rand(count, dtype=torch.float64, device=self.device)
        spots = self.spots[torch.searchsorted(self.chances[:-1], lots)]
        layouts = self.layouts[spots[:, 0]]
        blocks = self.crop // BLOCK
        # The spot lands anywhere in the crop but its very edge.
        shifts = torch.randint(blocks - SPOT + 1, (count, 2), device=self.device)
        corners = (spots[:, 1:] - shifts).clamp(min=0).minimum(layouts[:, 2:] - blocks)
        first_pixel, first_mark, _, columns = layouts.T
        pitch, side = columns * BLOCK + 2 * self.margin, self.crop + 2 * self.margin
        pixels = _squares(self.pixels, first_pixel, pitch, corners * BLOCK, side)
        marks = _squares(self.marks, first_mark, columns, corners, blocks)
        return pixels[:, None], marks.transpose(0, 1)


def _squares(buffer: Tensor, first: Tensor, pitch: Tensor, corners: Tensor, side: int) -> Tensor:
    rows = corners[:, :1] + torch.arange(side, device=buffer.device)
    starts = first[:, None] + rows * pitch[:, None] + corners[:, 1:]
    return buffer.unfold(-1, side, 1)[..., starts, :]
