import cv2
import numpy as np

from annotation.geometry.masks import Mask
from annotation.images.decode import Pixels

_WIDEST_LINE = 151  # pixels; anything bright and wider is glare or pale asphalt


def paint_mask(grey: Pixels, contrast: float = 1.45) -> Mask:
    """Solid stripes `contrast` times as bright as the road beside them, with their edges."""
    smooth = cv2.blur(grey, (5, 5))
    # Cracks are closed first, or the road between two of them would pass for a bright stripe.
    closed = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    road = cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((1, _WIDEST_LINE), np.uint8))
    solid = cv2.erode((smooth > road * contrast).view(np.uint8), np.ones((3, 3), np.uint8))
    return np.asarray(cv2.dilate(solid, np.ones((7, 7), np.uint8)) > 0)
