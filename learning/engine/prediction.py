from typing import NamedTuple

import cv2
import numpy as np

from annotation.images.decode import Pixels
from learning.engine.summary import Floats, Summary


class Prediction(NamedTuple):
    """What a model says about one frame. Cells start at its corner; the last may overhang."""

    maps: Floats  # class × row × column
    distress: Floats  # row × column: the likeliest distress class of each cell
    cell: int  # in frame pixels
    width: int
    height: int
    summary: Summary

    def full_size(self, class_index: int | None = None) -> Pixels:
        """The probability of a class, or of any distress, as 0 to 255 for each frame pixel."""
        cells = self.distress if class_index is None else self.maps[class_index]
        grey = (cells * 255).round().astype(np.uint8)
        grown = cv2.resize(grey, None, fx=self.cell, fy=self.cell, interpolation=cv2.INTER_LINEAR)
        return np.asarray(grown, dtype=np.uint8)[: self.height, : self.width]
