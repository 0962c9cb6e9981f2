"""What an export holds, and what it could not."""

from dataclasses import dataclass, field

from annotation.exports.options import ExportOptions
from annotation.formats.datasets import Item


@dataclass
class Outcome:
    format: str
    cannot_hold: str
    frames: int = 0
    shapes: int = 0
    intact: int = 0
    with_ignored_regions: int = 0
    for_some_classes: int = 0
    partial_left_out: int = 0
    unreadable: list[str] = field(default_factory=list)

    def count(self, item: Item, is_for_some_classes: bool) -> None:
        self.shapes += len(item.shapes)
        self.intact += not item.shapes
        self.with_ignored_regions += bool(item.ignored)
        self.for_some_classes += is_for_some_classes

    @property
    def headline(self) -> str:
        return f"{self.frames:,} frames with {self.shapes:,} shapes; {self.intact:,} intact."

    @property
    def remarks(self) -> list[str]:
        counted = [
            (self.with_ignored_regions, "Frames with regions to ignore, given in coverage.jsonl"),
            (self.for_some_classes, "Frames labelled for only some classes, as in coverage.jsonl"),
            (
                self.partial_left_out,
                "Frames left out as labelled in part (masks and cvat hold them)",
            ),
            (len(self.unreadable), "Frames left out as their image cannot be read"),
        ]
        return [self.cannot_hold, *(f"{text}: {count:,}." for count, text in counted if count)]


def read_me(options: ExportOptions, outcome: Outcome) -> str:
    what = {
        "confirmed": "Confirmed labels. A frame without shapes is intact.",
        "in_review": "Labels that wait for review. A frame without shapes is intact.",
        "unlabelled": "Unlabelled frames. Nothing is known about them, so they have no labels.",
    }[options.state]
    lines = [
        f"Exported by Fissura in the format “{options.format}”.",
        "A model's predictions. They are not labels." if options.predictions else what,
        outcome.headline,
        *outcome.remarks,
        "manifest.csv gives each frame's road, section and station.",
        *(f"Not readable: {path}" for path in outcome.unreadable),
    ]
    return "\n".join(lines) + "\n"
