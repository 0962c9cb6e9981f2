"""One import, from files to frames and labels. Run again, it adds only what is missing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from annotation.classes.lookup import name_key
from annotation.formats.drawings import IGNORE, INTACT, Entry
from annotation.formats.files import File
from annotation.imports.contents import Contents, sort_contents
from annotation.imports.frames import Known, compare_known, known_frames, take_in
from annotation.imports.labelling import Recorder, match_labels
from annotation.imports.laying_out import last_stretch, lay_out, locate, save_layout
from annotation.imports.manifest import Place, read_manifests
from annotation.imports.matching import Matcher
from annotation.imports.models import BatchState, ImportBatch
from annotation.imports.options import ImportOptions
from annotation.imports.placing import Arrival, place_arrivals
from annotation.imports.scratch import scratch_folder
from annotation.imports.summary import Summary
from annotation.imports.surveys import checked_settings, read_description
from annotation.imports.threads import CHUNK
from annotation.imports.uploads import assemble_uploads
from annotation.roads.models import Frame, Survey
from annotation.stretches.assigning import assign_roles
from fissura.accounts.models import Project
from fissura.errors import InputError
from fissura.progress import Progress


def import_batch(batch: ImportBatch, dry_run: bool, progress: Progress) -> Summary:
    options = ImportOptions(**batch.options)
    roots = settings.IMPORT_ROOTS if batch.created_by_id else None
    with scratch_folder() as scratch:
        path = Path(options.path) if options.path else assemble_uploads(batch, scratch, progress)
        contents = sort_contents(path, options, scratch, roots, progress)
        run = _Run(batch, options, contents, Summary(dry_run), progress)
        run.add_frames(scratch)
        run.add_labels()
    return run.summary


class _Run:
    def __init__(
        self,
        batch: ImportBatch,
        options: ImportOptions,
        contents: Contents,
        summary: Summary,
        progress: Progress,
    ) -> None:
        self.batch, self.options, self.contents = batch, options, contents
        self.summary, self.progress = summary, progress
        self.survey = _survey(batch, options, contents)
        self.added: dict[str, Frame] = {}
        self.changed: set[str] = set()
        summary.survey, summary.formats = self.survey.name, list(contents.labels)
        summary.manifest = ", ".join(file.name for file in contents.manifests)
        summary.problems = contents.pile.problems

    def add_frames(self, scratch: Path) -> None:
        images = self.contents.images
        known, places = known_frames(self.survey, images), self._places()
        self._note_moves(known, places)
        arrivals = locate(images, places, self.progress) if len(images) > len(known) else []
        is_addition = bool(self.survey.pk) and self.survey.frames.all()[len(known) :].exists()
        place_arrivals(arrivals, self.survey.name, self.options.section_metres, is_addition)
        frames = self._plan([a for a in arrivals if a.file.name not in known])
        old = [file for file in images if file.name in known]
        self.changed = compare_known(old, known, self.summary, self.progress)
        self.added = take_in(
            frames,
            lambda path: self.options.link and not path.is_relative_to(scratch),
            self.summary,
            self.progress,
        )

    def _places(self) -> dict[str, Place]:
        contents = self.contents
        if not contents.manifests:
            return contents.video_places
        matcher = Matcher(file.name for file in contents.images)
        listed = read_manifests(contents.manifests, matcher, contents.pile)
        places = contents.video_places | listed
        for file in contents.images:
            if file.name not in places:
                contents.pile.report("unmatched", file.name, "The manifest has no row for it.")
        return places

    def _note_moves(self, known: dict[str, Known], places: dict[str, Place]) -> None:
        for path in sorted(known.keys() & places.keys()):
            was, now = known[path], places[path]
            if now.section not in ("", was.section) or now.station_m not in (None, was.station_m):
                reason = "It keeps its section and station. To move it, undo its import first."
                self.contents.pile.report("conflict", path, reason)

    def _plan(self, arrivals: list[Arrival]) -> list[tuple[Frame, File]]:
        project = self.batch.project
        if not self.summary.dry_run and (arrivals or self.survey.pk):
            self._start(arrivals)
        while True:  # planning takes too long to hold a lock, so it is repeated if overtaken
            planned_after = last_stretch(project)
            pairs = lay_out(project, self.survey, arrivals)
            frames = [frame for frame, _ in pairs]
            stretches = assign_roles(project, frames)
            if self.summary.dry_run or save_layout(project, frames, stretches, planned_after):
                break
        for frame in frames:
            frame.batch = self.batch
        return pairs

    @transaction.atomic
    def _start(self, arrivals: Sequence[Arrival]) -> None:
        if not self.survey.pk:
            times = (arrival.place.taken_at for arrival in arrivals if arrival.place.taken_at)
            self.survey.date = self.survey.date or timezone.localdate(min(times, default=None))
            project = Project.objects.select_for_update(no_key=True).get(pk=self.batch.project_id)
            self.survey = project.surveys.filter(name=self.survey.name).first() or self.survey
            self.survey.save()
        self.batch.survey, self.batch.state = self.survey, BatchState.STARTED
        self.batch.save(update_fields=["survey", "state"])

    def add_labels(self) -> None:
        entries = [entry for found in self.contents.labels.values() for entry in found]
        if not entries:
            return
        paths = {file.name for file in self.contents.images}
        if self.survey.pk:
            paths.update(self.survey.frames.values_list("path", flat=True).iterator())
        self._note_classes(entries)
        by_path = match_labels(entries, Matcher(sorted(paths)), self.summary)
        frames = self._earlier([path for path in by_path if path not in self.added]) | self.added
        labelled = []
        for path, found in by_path.items():
            if path in frames and path not in self.changed:
                labelled.append((frames[path], found))
            else:
                self.summary.labels_unmatched += 1
                self.contents.pile.report("unmatched", found[0].source, f"{path} was rejected.")
        Recorder(self.batch, self.options, self.summary).record(labelled, self.progress)

    def _earlier(self, paths: list[str]) -> dict[str, Frame]:
        return {
            frame.path: frame
            for start in range(0, len(paths) if self.survey.pk else 0, CHUNK)
            for frame in self.survey.frames.filter(path__in=paths[start : start + CHUNK])
        }

    def _note_classes(self, entries: list[Entry]) -> None:
        found = {name: None for entry in entries for name in entry.classes}
        self.summary.classes_found = [name for name in found if name not in (IGNORE, INTACT)]
        declared = set(map(name_key, found))
        for name in self.options.class_map:
            if name_key(name) not in declared:
                self.contents.pile.report("note", name, "No label file has this class to rename.")


def _survey(batch: ImportBatch, options: ImportOptions, contents: Contents) -> Survey:
    """The survey to add to; unsaved if it is new."""
    if batch.survey and batch.state == BatchState.STARTED:
        return batch.survey  # whatever it has been renamed to since
    given = {"name": options.survey, "date": options.date}
    described: dict[str, Any] = {"name": contents.pile.name[:200] or "Survey"}
    described |= read_description(contents.description, contents.pile)
    described |= checked_settings({key: value for key, value in given.items() if value}, "Survey")
    found = batch.project.surveys.filter(name=described["name"]).first()
    if not (found or contents.images):
        latest = batch.project.surveys.order_by("-pk")[:10]
        names = ", ".join(f"“{survey}”" for survey in latest) or "none yet"
        raise InputError(
            f"These are labels without images, and there is no survey “{described['name']}”. "
            f"Name the survey that holds their frames. The project has {names}."
        )
    return found or Survey(project=batch.project, **described)
