"""Whatever happens to frames and labels, the figures equal a count made from nothing."""

import random
import threading
from collections import Counter, defaultdict
from contextlib import suppress

import numpy as np
import pytest
from django.db import connection, transaction
from PIL import Image

from annotation.geometry.raster import Window
from annotation.geometry.truth import truth
from annotation.imports.options import ImportOptions
from annotation.imports.starting import import_here
from annotation.imports.undoing import undo_batch
from annotation.labels.models import WAITING, Revision
from annotation.labels.reading import confirmed_labels
from annotation.labels.withdrawing import reinstate, withdraw
from annotation.review.deciding import confirm, send_back
from annotation.roads.models import Frame
from annotation.statistics.census import read_census
from annotation.statistics.changes import note_changed, note_survey_changed
from annotation.statistics.counting import catching_up, rounds
from annotation.statistics.counting.catching_up import catch_up
from annotation.statistics.models import Change, Measure, Tally
from annotation.statistics.scope import EVERY
from fissura.errors import InputError
from fissura.progress import silent
from learning.inspection.snapshot import take_snapshot
from tests.annotation.statistics.support import TOP_DOWN, figures, mark, only, top_down_frames
from tests.support.factories import (
    label,
    make_frames,
    make_scorer,
    make_section,
    make_survey,
    predict,
)

CLASSES = ("crack", "pothole", "alligator")


class World:
    """Each public method is something that can happen."""

    def __init__(self, project, people, folder, seed):
        self.project, self.people, self.folder = project, people, folder
        self.chance = random.Random(seed)
        self.scorer = make_scorer(project)
        self.child = project.classes.create(name="alligator", colour="#000000")
        self.sections = [make_section(project, name) for name in "NS"]
        for survey in (make_survey(project, "A", **TOP_DOWN), make_survey(project, "B")):
            top_down_frames(project, [0, 1.5, 498.5, 499.7], survey)

    def _any(self, rows):
        rows = list(rows.order_by("pk"))
        return self.chance.choice(rows) if rows else None

    def _corners(self):
        x, y = self.chance.randrange(40), self.chance.randrange(40)
        return x, y, x + self.chance.randint(1, 90), y + self.chance.randint(1, 90)

    def answer(self):
        chance, frame = self.chance, self._any(self.project.frames)
        names = chance.sample(CLASSES, chance.randint(1, 3))
        drawn = chance.choices([*names, None], k=chance.randrange(4))
        last = frame.revisions.order_by("pk").last()
        label(
            frame,
            chance.choice(self.people),
            [mark(self.project, name, self._corners()) for name in drawn],
            class_ids=[found.pk for found in self.project.classes.filter(name__in=names)],
            region=[mark(self.project, None, self._corners())] if chance.random() < 0.2 else None,
            parent_key=last.key if last and chance.random() < 0.8 else None,
            question="?" if chance.random() < 0.2 else "",
            seconds=chance.randint(1, 9),
        )

    def review(self):
        if waiting := self._any(Revision.objects.filter(status__in=WAITING)):
            with suppress(InputError):  # not every label can be sent back
                self.chance.choice([confirm, send_back])(waiting, self.people[0], "Because.")

    def take_back(self):
        if revision := self._any(Revision.objects):
            action = reinstate if revision.status == "withdrawn" else withdraw
            action(Revision.objects.filter(pk=revision.pk))

    def score(self):
        predict(self.scorer, self._any(self.project.frames), distress=self.chance.random())

    @transaction.atomic
    def move(self):
        frame, station = self._any(self.project.frames), self.chance.choice([1, 499, 500, 1200])
        note_changed([frame.pk])
        place = {"section": self.chance.choice(self.sections), "lane": self.chance.choice("12")}
        Frame.objects.filter(pk=frame.pk).update(
            position=station, station_m=station, stretch=None, **place
        )
        note_changed([frame.pk])

    def import_again(self):
        for name in ("images", "masks"):
            (self.folder / name).mkdir(exist_ok=True, parents=True)
        (self.folder / "masks/classes.csv").write_text(
            "value,class\n0,intact\n1,crack\n2,pothole\n"
        )
        for number in range(3):
            Image.new("L", (160, 160), 60 + number).save(self.folder / f"images/{number}.png")
            mask = np.zeros((160, 160), np.uint8)
            mask[: self.chance.randint(1, 50), :20] = self.chance.randrange(3)
            Image.fromarray(mask).save(self.folder / f"masks/{number}.png")
        import_here(self.project, ImportOptions(path=str(self.folder)), progress=silent)

    def undo_import(self):
        if batch := self._any(self.project.imports.exclude(state="undone")):
            undo_batch(batch, silent)

    def change_settings(self):
        parent = self.chance.choice([None, self.project.classes.get(name="crack")])
        self.project.classes.filter(pk=self.child.pk).update(parent=parent)
        self.project.surveys.filter(name="A").update(mm_per_pixel=self.chance.choice([2, 10, 30]))


def plain_count(project):
    """Frame by frame, with nothing stored."""
    classes = list(project.classes.filter(name__in=CLASSES))
    counts = defaultdict(Counter)
    for frame in project.frames.all():
        count = counts[frame.section_id, frame.survey_id]
        count.update(frames=1, confirmed=frame.state == "confirmed")
        count.update(in_review=frame.state == "in_review")
        count.update(seconds=sum(revision.seconds for revision in frame.revisions.all()))
        if frame.state == "unlabelled" and hasattr(frame, "prediction"):
            count.update(scored=1, predicted_damaged=frame.prediction.distress >= 0.5)
        labels, window = confirmed_labels([frame.pk])[frame.pk], Window(0, 0, 400, 200)
        present = truth(labels, [found.pk for found in classes], window).present
        count.update(damaged=int(present.any()))
        for found in classes:
            pixels = present[[found.pk in (c.pk, c.parent_id) for c in classes]].any(axis=0)
            count.update({found.name: int(pixels.any()), f"{found.name} px": int(pixels.sum())})
    return {place: +count for place, count in counts.items()}


def reported(project):
    names = (
        "frames",
        "confirmed",
        "in_review",
        "seconds",
        "scored",
        "predicted_damaged",
        "damaged",
    )
    return {
        (row["section_id"], row["survey_id"]): +Counter(
            {name: row[name] or 0 for name in names}
            | row["frames_by_class"]
            | {f"{name} px": pixels for name, pixels in row["pixels_by_class"].items()}
        )
        for row in figures(project, survey=EVERY)
    }


def by_frame(census):
    entries = zip(np.nan_to_num(census.scores, nan=-1), census.findings, strict=True)
    return dict(zip(census.ids.tolist(), entries, strict=True))


def stored():
    rows = Tally.objects.values_list(
        "section", "survey", "part", "lane", "to_m", "figures", "cells"
    )
    return {row[:4]: (row[4], bytes(row[5]), bytes(row[6])) for row in rows}


@pytest.mark.parametrize("seed", range(5))
def test_figures_stay_exact(project, expert, annotator, tmp_path, seed):
    world = World(project, [expert, annotator], tmp_path / "survey", seed)
    events = [world.answer] * 8 + [world.review, world.take_back, world.move] * 2
    events += [world.score, world.import_again, world.undo_import, world.change_settings]
    for event in world.chance.sample(events * 2, 2 * len(events)):
        event()
        if world.chance.random() < 0.3:  # so that changes also pile up between readings
            assert reported(project) == plain_count(project), event.__name__
    assert reported(project) == plain_count(project)

    for survey in project.surveys.all():
        assert by_frame(read_census(survey)[0]) == by_frame(take_snapshot(survey).census)

    kept_up = stored()
    Tally.objects.all().delete()
    Measure.objects.all().delete()
    for survey in project.surveys.all():
        note_survey_changed(survey.pk)
    catch_up(project.pk)
    assert stored() == kept_up


def test_a_slow_count_cannot_overwrite_a_newer_one(project, expert, monkeypatch):
    [frame] = make_frames(project, 1)
    store = rounds._store

    def be_overtaken(*counted):
        monkeypatch.setattr(rounds, "_store", store)
        label(frame, expert)
        catch_up(project.pk)
        store(*counted)

    monkeypatch.setattr(rounds, "_store", be_overtaken)
    assert only(project)["intact"] == 1


def test_a_count_that_runs_out_of_time_goes_on_where_it_stopped(project, expert):
    for frame in make_frames(project, 3):
        label(frame, expert)
    assert [bool(catch_up(project.pk, seconds=0)) for _ in range(3)] == [True, True, False]
    assert only(project)["intact"] == 3


@pytest.mark.django_db(transaction=True)
def test_people_label_one_section_while_others_read(project, expert):
    frames, failures = make_frames(project, 24), []

    def work(own):
        try:
            for frame in own:
                label(frame, expert, [mark(project, "crack")])
                mine = own.index(frame) + 1
                assert only(project)["frames_by_class"]["crack"] >= mine
        except Exception as error:
            failures.append(error)
        finally:
            connection.close()

    threads = [threading.Thread(target=work, args=[frames[n::4]]) for n in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert failures == []
    assert reported(project) == plain_count(project)


@pytest.mark.parametrize("still_scoring", [False, True])
def test_the_worker_counts_scores_only_briefly_while_more_arrive(
    project, monkeypatch, still_scoring
):
    scorer = make_scorer(project)
    frames = [make_frames(project, 1, section=make_section(project, name))[0] for name in "ABC"]
    catch_up(project.pk)
    for frame in frames[:2]:
        predict(scorer, frame)

    def count_one(*arguments):
        rounds.count_some(*arguments)
        if still_scoring:
            predict(scorer, frames[2])

    monkeypatch.setattr(rounds, "_CHANGES_PER_ROUND", 1)
    monkeypatch.setattr(catching_up, "_SECONDS_WHILE_SCORING", 0)
    monkeypatch.setattr(catching_up, "count_some", count_one)
    catching_up.catch_up_everywhere()
    assert Change.objects.count() == (2 if still_scoring else 0)
