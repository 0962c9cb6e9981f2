"""Records imported labels. They never replace an earlier answer: both go to review."""

from collections import defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from annotation.classes.lookup import classes_by_name, ensure_class, name_key
from annotation.classes.models import LabelClass
from annotation.formats.drawings import IGNORE, Entry
from annotation.formats.files import Problem
from annotation.imports.fitting import Canvas
from annotation.imports.matching import Matcher
from annotation.imports.merging import Merged, Merger
from annotation.imports.models import ImportBatch
from annotation.imports.options import ImportOptions
from annotation.imports.summary import Summary
from annotation.imports.threads import in_chunks
from annotation.labels.models import Revision, Status
from annotation.labels.state import lock_frames, refresh_frames
from annotation.roads.models import Frame
from fissura.errors import InputError
from fissura.progress import Progress

_NOT_DISTRESS = {"street inventory", "manhole", "manhole cover", "drain", "road marking"}
_STANDING = (Status.CONFIRMED, Status.PENDING, Status.CONFLICT)


def match_labels(
    entries: Iterable[Entry], matcher: Matcher, summary: Summary
) -> dict[str, list[Entry]]:
    by_path = defaultdict(list)
    for entry in entries:
        try:
            by_path[matcher.find(entry.images, entry.source)].append(entry)
        except InputError as error:
            summary.problems.append(Problem("unmatched", entry.source, str(error)))
            summary.labels_unmatched += 1
    return by_path


class Recorder:
    def __init__(self, batch: ImportBatch, options: ImportOptions, summary: Summary) -> None:
        self.batch, self.options, self.summary = batch, options, summary
        self.classes = classes_by_name(batch.project)

    def record(self, labelled: list[tuple[Frame, list[Entry]]], progress: Progress) -> None:
        merger = Merger(self.options)

        def merge(pair: tuple[Frame, list[Entry]]) -> Merged:
            frame, entries = pair
            canvas = Canvas((frame.width, frame.height), frame.orientation)
            return merger.merge(frame.path, canvas, entries)

        for chunk in in_chunks(merge, labelled, progress, "Reading labels"):
            made = (self._revision(frame, merged) for (frame, _), merged in chunk)
            revisions = [revision for revision in made if revision]
            if self.summary.dry_run:
                self._settle(revisions)
                continue
            with transaction.atomic():
                frames = lock_frames([revision.frame_id for revision in revisions])
                if fresh := self._settle(revisions):
                    Revision.objects.bulk_create(fresh)
                    refresh_frames(frames)

    def _revision(self, frame: Frame, merged: Merged) -> Revision | None:
        self.summary.problems += merged.problems
        if not merged.has_shapes:
            if not merged.is_whole:
                return None
            if not merged.classes:
                self.summary.left_empty += 1
                return None
        ids = {key: self._class(name).pk for key, name in merged.classes.items()}
        return Revision(
            project=self.batch.project,
            frame=frame,
            batch=self.batch,
            shapes=[
                {**shape, "class_id": None if name == IGNORE else ids[name_key(name)]}
                for name, shape in merged.marks
            ],
            class_ids=sorted(ids.values()),
            region=merged.region,
            blind=not (merged.suggested or self.options.suggested),
        )

    def _class(self, name: str) -> LabelClass:
        key = name_key(name)
        if key not in self.classes:
            self.summary.classes_created.append(name)
            if self.summary.dry_run:
                self.classes[key] = LabelClass(pk=-len(self.classes) - 1, name=name)
            else:
                self.classes[key], created = ensure_class(self.batch.project, name)
                if created and key in _NOT_DISTRESS:
                    LabelClass.objects.filter(pk=self.classes[key].pk).update(is_distress=False)
        return self.classes[key]

    def _settle(self, revisions: list[Revision]) -> list[Revision]:
        """Give each a status, and drop those that their frame already has."""
        earlier = defaultdict(list)
        frame_ids = [revision.frame.pk for revision in revisions if revision.frame.pk]
        for old in Revision.objects.filter(frame__in=frame_ids).exclude(status=Status.WITHDRAWN):
            earlier[old.frame_id].append(old)
        fresh = []
        for new in revisions:
            olds = earlier[new.frame.pk]
            if any(_says_the_same(old, new) for old in olds):
                self.summary.labels_known += 1
                continue
            if any(_competes(old, new) for old in olds):
                new.status = Status.CONFLICT
                self.summary.labels_in_conflict += 1
                reason = "It has another label already, which stands until a review decides."
                self.summary.problems.append(Problem("conflict", new.frame.path, reason))
            else:
                new.status, new.confirmed_at = Status.CONFIRMED, timezone.now()
                self._count(new)
            fresh.append(new)
        return fresh

    def _count(self, revision: Revision) -> None:
        names = {found.pk: found.name for found in self.classes.values()}
        drawn = [names[shape["class_id"]] for shape in revision.shapes if shape["class_id"]]
        self.summary.labels_added += 1
        self.summary.intact += not drawn and not revision.is_partial
        self.summary.shapes_by_class.update(drawn)
        self.summary.frames_by_class.update(set(drawn))


def _says_the_same(old: Revision, new: Revision) -> bool:
    is_alike = (old.shapes, old.region) == (new.shapes, new.region)
    return is_alike and set(new.class_ids) <= set(old.class_ids)


def _competes(old: Revision, new: Revision) -> bool:
    return old.status in _STANDING and not set(old.class_ids).isdisjoint(new.class_ids)
