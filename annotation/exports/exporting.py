"""Streams frames and their labels into one of the formats."""

import csv
from collections.abc import Iterator
from contextlib import closing
from io import TextIOWrapper
from typing import IO, Any

import orjson
from django.db.models import QuerySet

from annotation.exports.answers import Answer, labelled_answers, predicted_answers
from annotation.exports.describing import Outcome, read_me
from annotation.exports.naming import Namer
from annotation.exports.options import ExportOptions
from annotation.exports.selecting import FrameRow, in_chunks, select_frames, split_by_section
from annotation.exports.targets import Subfolder
from annotation.formats import coverage
from annotation.formats.datasets import Dataset, Item, Target
from annotation.formats.registry import WRITERS
from annotation.geometry.shapes import Shape
from annotation.images.browser import for_browser
from annotation.imports.surveys import SurveySettingsSerializer
from annotation.roads.models import Frame, FrameState
from annotation.roads.pictures import frame_bytes
from annotation.statistics.spreadsheets import as_text
from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.progress import Progress

_PLACE = (
    *("survey", "road", "section", "direction", "station_m"),
    *("lane", "latitude", "longitude", "time"),
)
_SUFFIXES = {"image/jpeg": (".jpg", ".jpeg"), "image/png": (".png",)}


def export_frames(
    project: Project, options: ExportOptions, target: Target, progress: Progress
) -> Outcome:
    frames = select_frames(project, options)
    total = frames.count()
    if not total:
        which = (
            "has a prediction"
            if options.predictions
            else f"is {FrameState(options.state).label.lower()}"
        )
        raise InputError(f"There is nothing to export: no frame of this selection {which}.")
    parts = split_by_section(frames, options.test_share) if options.test_share else {"": frames}
    with closing(Namer()) as namer:
        exporter = _Exporter(project, options, namer, total, progress)
        for prefix, part in parts.items():
            exporter.write(Subfolder(target, prefix) if prefix else target, part)
    if options.survey is not None:
        described = SurveySettingsSerializer(project.surveys.get(pk=options.survey)).data
        settings = {key: value for key, value in described.items() if key not in ("id", "name")}
        target.write("survey.json", orjson.dumps(settings, option=orjson.OPT_INDENT_2))
    target.write("README.txt", read_me(options, exporter.outcome).encode())
    return exporter.outcome


class _Exporter:
    def __init__(
        self, project: Project, options: ExportOptions, namer: Namer, total: int, progress: Progress
    ) -> None:
        self.options, self.namer, self.total, self.progress = options, namer, total, progress
        self.writer = WRITERS[options.format]
        self.outcome = Outcome(options.format, cannot_hold=self.writer.cannot_hold)
        self.done = 0
        # Classes are only ever added, so a class keeps its place in this list for good.
        self.classes = dict(project.classes.order_by("pk").values_list("pk", "name"))
        self.indexes = {class_id: index for index, class_id in enumerate(self.classes)}
        self.surveys = dict(project.surveys.values_list("pk", "name"))
        sections = project.sections.values_list("pk", "road__name", "name", "direction")
        self.sections = {pk: names for pk, *names in sections}

    def write(self, target: Target, frames: QuerySet[Frame]) -> None:
        with target.stream("manifest.csv") as table, target.stream(coverage.FILE_NAME) as covered:
            text = TextIOWrapper(table, "utf-8-sig", newline="")
            items = self._items(frames, target, csv.writer(text), covered)
            names = list(self.classes.values())
            self.writer.write(Dataset(target, names, items, bool(self.options.test_share)))
            text.detach()

    def _items(
        self, frames: QuerySet[Frame], target: Target, manifest: Any, covered: IO[bytes]
    ) -> Iterator[Item]:
        manifest.writerow(["file", *_PLACE])
        for frame, answer in self._answered(frames):
            file = self._file(frame, target)
            if file is None:
                continue
            place = self._place(frame)
            manifest.writerow(map(as_text, [file, *place.values()]))
            self.outcome.frames += 1
            if answer:
                item = self._item(frame, file, place, answer.label.shapes)
                names = [self.classes[class_id] for class_id in answer.label.class_ids]
                source = (
                    "model"
                    if self.options.predictions
                    else "assisted"
                    if answer.suggested
                    else "people"
                )
                covered.write(
                    coverage.line_for(item, frame.path, names, answer.label.region, source)
                )
                self.outcome.count(item, len(names) < len(self.classes))
                yield item

    def _answered(self, frames: QuerySet[Frame]) -> Iterator[tuple[FrameRow, Answer | None]]:
        options = self.options
        wants_none = options.state == FrameState.UNLABELLED and not options.predictions
        for chunk in in_chunks(frames):
            answers = (
                predicted_answers(chunk)
                if options.predictions
                else labelled_answers(chunk, options.state)
            )
            for frame in chunk:
                self.progress(self.done, self.total, "Writing")
                self.done += 1
                answer = answers.get(frame.id)
                if answer and answer.label.region is not None and not self.writer.holds_ignored:
                    self.outcome.partial_left_out += 1  # the rest of it would pass for intact
                elif answer or wants_none:
                    yield frame, answer

    def _file(self, frame: FrameRow, target: Target) -> str | None:
        """The image's name in the export; None if the image is wanted and cannot be read."""
        stem, suffix = self.namer.stem(frame.id, frame.path), f".{frame.path.rpartition('.')[2]}"
        if not self.options.images:
            return stem + suffix
        try:
            data, content_type = for_browser(frame_bytes(Frame(path=frame.path, file=frame.file)))
        except InputError:
            self.outcome.unreadable.append(frame.path)
            return None
        fitting = _SUFFIXES[content_type]
        file = stem + (suffix if suffix.lower() in fitting else fitting[0])
        target.write(f"{self.writer.image_folder}/{file}", data)
        return file

    def _place(self, frame: FrameRow) -> dict[str, Any]:
        values = (
            *(self.surveys[frame.survey_id], *self.sections[frame.section_id], frame.station_m),
            *(frame.lane, frame.latitude, frame.longitude),
            frame.taken_at and frame.taken_at.isoformat(),
        )
        return dict(zip(_PLACE, values, strict=True))

    def _item(self, frame: FrameRow, file: str, place: dict[str, Any], shapes: list[Shape]) -> Item:
        drawn: list[Shape] = [
            {**shape, "class_id": self.indexes[shape["class_id"]]}
            for shape in shapes
            if shape["class_id"] is not None
        ]
        ignored = [shape for shape in shapes if shape["class_id"] is None]
        return Item(frame.id, file, frame.width, frame.height, drawn, ignored, place)
