"""Rank frames before there is a model: distress is dark, connected and unlike its surroundings."""

import cv2
import numpy as np

from learning.engine.examples import Picture, padded_to, shrunk
from learning.engine.grid import cells_in_region
from learning.engine.summary import Summary

CELL = 32
MOST_PIXELS = 4_000_000
QUANTILES = (0.1, 0.5, 0.9, 1.0)


def summarise_without_model(picture: Picture) -> Summary:
    pixels = picture.read()
    height, width = pixels.shape
    shrink = max(picture.shrink, int(np.ceil(np.sqrt(pixels.size / MOST_PIXELS))))
    grey = padded_to(shrunk(pixels, shrink), CELL).astype(np.float32)
    inside = cells_in_region(picture.region, width, height, CELL * shrink)
    smooth = cv2.GaussianBlur(grey, (0, 0), 1.5)
    closed = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    planes = [((closed - smooth) / (closed + 8)) ** 2, np.abs(grey - smooth) / (smooth + 8)]
    dark, grain = (
        cv2.resize(plane, inside.shape[::-1], interpolation=cv2.INTER_AREA)[inside]
        if inside.any()
        else np.zeros(1)
        for plane in planes
    )
    evidence = float(np.sort(np.sqrt(dark) / (grain + 0.01))[-4:].mean())
    score = evidence / (1 + evidence)
    embedding = np.log(np.quantile([np.sqrt(dark), grain], QUANTILES, axis=1) + 0.005).ravel()
    return Summary(
        score, score, score, score, np.empty(0, np.float32), embedding.astype(np.float32)
    )
