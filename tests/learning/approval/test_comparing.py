import numpy as np
import pytest
from django.core.files.storage import default_storage
from sklearn import metrics as reference

from annotation.labels.models import ModelSeen, Revision
from annotation.queue.models import PoolEntry
from fissura.progress import silent
from learning.approval.pictures import gallery_of
from learning.approval.reports import current_report, refresh_reports
from learning.engine.evaluation import sampled
from learning.engine.provenance import fingerprint
from learning.training.examples import examples_of, label_classes
from learning.versions.loading import load_version
from learning.versions.lookup import active_version
from tests.support.learning import (
    blind_stretches,
    lose_both_copies,
    make_active,
    make_report,
    road_frames,
    run_queued_jobs,
)


def test_a_better_model_is_called_so_with_figures_that_scikit_learn_confirms(project, annotator):
    make_active(project, sightless=True)
    blind_stretches(project, annotator)
    report = make_report(project)

    assert report.verdict == "better"
    assert "18 frames labelled blind on 6 held-out stretches" in report.reason
    examples, classes = examples_of(project.frames.all()), label_classes(project)
    scores, truth = sampled(load_version(report.version), examples, classes, silent)[None]
    flagged = scores >= report.version.distress_threshold
    own, other = report.figures["overall"]["sides"]
    assert report.gain == report.f1 == pytest.approx(reference.f1_score(truth, flagged))
    assert own["ber"] == pytest.approx(1 - reference.balanced_accuracy_score(truth, flagged))
    assert own["precision"] == pytest.approx(reference.precision_score(truth, flagged))
    assert (own["recall"], other["recall"]) == (np.mean(flagged[truth]), 0)
    assert report.figures["workload"][1] == {
        "frames_per_1000": 0,
        "damaged_frames": 18,
        "missed_frames": 18,
    }
    crack, pothole = report.figures["classes"][:2]
    assert (len(crack["sides"]), pothole["sides"]) == (2, []), "no figure without labels"
    [confusions] = report.figures["confusions"]["rows"]
    assert sum(cell["patches"] for cell in confusions["cells"]) == crack["patches"]
    assert confusions["cells"][0]["patches"] == round(
        crack["sides"][0]["recall"] * crack["patches"]
    )
    assert (len(report.gallery["fixes"]), report.gallery["breaks"]) == (5, [])


def test_a_worse_model_comes_with_warnings_for_its_class_and_road(project, annotator):
    blind_stretches(project, annotator, road="B 7")
    report = make_report(project, sightless=True)
    rows = report.figures["classes"] + report.figures["roads"]
    assert report.verdict == "worse"
    assert [row["name"] for row in rows if row["got_worse"]] == ["crack", "B 7"]


def test_only_blind_test_labels_of_unseen_images_count(project, annotator):
    frames = blind_stretches(project, annotator, each=1)
    make_active(project, trained_on=[fingerprint(frames[0].sha256)])
    Revision.objects.filter(frame=frames[1]).update(blind=False)
    default_storage.delete(frames[2].file)
    road_frames(project, 1, labelled_by=annotator, role="calibrate", blind=True)
    report = make_report(project, sightless=True, trained_on=[fingerprint(frames[3].sha256)])

    assert (report.verdict, report.f1, report.figures) == ("too_few", None, {})
    assert "So far there are 2 on 2. Left out: 2 of" in report.reason


def test_without_blind_labels_it_shows_where_the_models_differ(project):
    shown, audited = road_frames(project, 2)
    road_frames(project, 1, role="test", blind=True)
    report = make_report(project, sightless=True)
    assert report.reason == "There are no blind labels to judge it on yet."
    assert {each["frame"] for each in report.gallery["differences"]} == {shown.pk, audited.pk}

    PoolEntry.objects.filter(pk=audited.pk).update(reserved="audit")
    [strip] = gallery_of(report)["differences"]
    assert (strip.frame, strip.label) == (shown, None)
    assert [bool(pane.shapes) for pane in strip.panes] == [False, True]
    assert [seen.pk for seen in ModelSeen.objects.all()] == [shown.pk]


def test_labelled_frames_show_the_difference_when_no_others_are_left(project, annotator):
    [frame] = road_frames(project, 1, labelled_by=annotator)
    [strip] = gallery_of(make_report(project, sightless=True))["differences"]
    assert strip.frame == frame


def test_a_broken_active_model_does_not_block_its_replacement(project):
    lose_both_copies(active_version(project))
    assert make_active(project).reports.get().verdict == "alone"


def test_a_report_is_redone_as_blind_labels_arrive_but_a_test_is_not_repeated(project, annotator):
    version = make_report(project, sightless=True).version
    for stretches, jobs, verdict in ((1, 0, "too_few"), (5, 1, "worse"), (2, 0, "worse")):
        blind_stretches(project, annotator, stretches)
        refresh_reports()
        assert (len(run_queued_jobs()), current_report(version).verdict) == (jobs, verdict)
