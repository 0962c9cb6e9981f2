"""Two surveys of the invented roads, written as folders that `fissura import` reads."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from annotation.synthetic.canvas import LANE_M, WIDTH_M, Canvas
from annotation.synthetic.damage import CLASSES, Damage
from annotation.synthetic.frames import photograph
from annotation.synthetic.network import ROADS, damages
from fissura.progress import Progress, silent

STEP_M = 2  # a frame shows 2.25 m, so neighbours overlap
_SPEED_M_PER_S = 14
_COLUMNS = ("file", "road", "section", "station_m", "lane", "latitude", "longitude", "time")


class Demo(NamedTuple):
    last_year: Path  # with masks
    this_year: Path  # unlabelled
    answers: Path  # this year's masks, outside its folder so that an import does not find them


@dataclass(frozen=True)
class _Shot:
    road: str
    section: str
    station: int
    position: tuple[float, float]
    time: datetime
    grain: int
    damages: list[Damage]

    @property
    def stem(self) -> str:
        return f"{self.section}_{self.station:04}"


def write_demo(
    folder: Path,
    seed: int = 0,
    width: int = 1024,
    frames_per_section: int | None = None,
    progress: Progress = silent,
) -> Demo:
    demo = Demo(folder / "last-year", folder / "this-year", folder / "this-year-answers")
    today = datetime.now(UTC).replace(hour=9, minute=30, second=0, microsecond=0)
    surveys = (
        (demo.last_year, demo.last_year / "masks", today.replace(today.year - 1, day=1), False),
        (demo.this_year, demo.answers, today.replace(day=1), True),
    )
    for root, masks, start, a_year_on in surveys:
        shots = list(_drive(seed, start, frames_per_section, a_year_on=a_year_on))
        _write_frames(root / "images", masks, shots, width, 2 * seed + a_year_on, progress)
        _write_csv(masks / "classes.csv", ("value", "class"), enumerate(("intact", *CLASSES)))
        _write_csv(root / "manifest.csv", _COLUMNS, map(_manifest_row, shots))
        _describe(root / "survey.json", start, width)
    return demo


def _drive(seed: int, start: datetime, limit: int | None, *, a_year_on: bool) -> Iterator[_Shot]:
    for road_number, road in enumerate(ROADS):
        driven = 0
        for number, section in enumerate(road.sections):
            grain = seed * 100 + road_number * 10 + number
            found = damages(section, grain, a_year_on=a_year_on)
            for station in range(0, section.length, STEP_M)[:limit]:
                metres = driven + station
                time = start + timedelta(minutes=5 * road_number, seconds=metres / _SPEED_M_PER_S)
                position = road.position(metres)
                yield _Shot(road.name, section.name, station, position, time, grain, found)
            driven += section.length


def _write_frames(
    images: Path, masks: Path, shots: list[_Shot], width: int, day: int, progress: Progress
) -> None:
    def write(shot: _Shot) -> None:
        canvas = Canvas.blank(width, width * 9 // 16, shot.station, shot.grain)
        frame = photograph(canvas, shot.damages, day)
        Image.fromarray(frame.pixels).save(images / f"{shot.stem}.jpg", quality=85)
        Image.fromarray(frame.mask).save(masks / f"{shot.stem}.png", compress_level=1)

    images.mkdir(parents=True, exist_ok=True)
    masks.mkdir(exist_ok=True)
    with ThreadPoolExecutor(4) as pool:
        for done, _ in enumerate(pool.map(write, shots), start=1):
            progress(done, len(shots), f"Generating the survey of {shots[0].time.year}")


def _manifest_row(shot: _Shot) -> Sequence[object]:
    latitude, longitude = (f"{degrees:.7f}" for degrees in shot.position)
    time = shot.time.isoformat(timespec="milliseconds")
    return f"{shot.stem}.jpg", shot.road, shot.section, shot.station, 1, latitude, longitude, time


def _write_csv(path: Path, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])


def _describe(path: Path, start: datetime, width: int) -> None:
    survey = {
        "name": f"Demo {start.year}",
        "date": start.date().isoformat(),
        "synthetic": True,
        "view": "top_down",
        "mm_per_pixel": 1000 * WIDTH_M / width,
        "lane_left": LANE_M[0] / WIDTH_M,
        "lane_right": LANE_M[1] / WIDTH_M,
    }
    path.write_text(json.dumps(survey, indent=2) + "\n", encoding="utf-8")
