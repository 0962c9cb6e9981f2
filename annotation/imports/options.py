from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from fissura.errors import InputError

NO_LABELS = "none"


@dataclass(frozen=True)
class ImportOptions:
    """What the command, the page and the API can ask for. It is stored as JSON with the batch."""

    path: str = ""  # empty for files that were uploaded
    survey: str = ""  # by default from survey.json, else the folder's name
    date: str = ""  # ISO; by default from survey.json, else the earliest frame, else today
    manifest: str = ""
    labels: str = ""  # a path, or NO_LABELS; by default those among the images
    class_map: dict[str, str] = field(default_factory=dict)
    empty: Literal["unlabelled", "intact"] = "unlabelled"
    drawn_on: Literal["", "upright", "stored"] = ""  # for photos with an EXIF orientation
    encoding: str = ""  # a key of CODE_PAGES, for text that is not Unicode
    suggested: bool = False
    link: bool = False
    track: str = ""
    every_seconds: float | None = None
    every_metres: float | None = None
    section_metres: float = 1000

    def __post_init__(self) -> None:
        if self.every_seconds and self.every_metres:
            raise InputError("Sample videos by time or by distance, not both.")


def parse_renames(renames: Iterable[str]) -> dict[str, str]:
    class_map: dict[str, str] = {}
    for rename in renames:
        old, _, new = (part.strip() for part in rename.rpartition("="))
        if not (old and new):
            raise InputError(f"Write a renaming as OLD=NEW, not as “{rename}”.")
        if class_map.setdefault(old, new) != new:
            raise InputError(f"“{old}” is renamed twice.")
    return class_map
