from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.imports.models import ImportBatch
from annotation.queue.claiming import claim
from annotation.review.deciding import confirm, send_back
from annotation.review.models import ReviewPolicy
from annotation.review.quality import overall, quality_by_person
from annotation.review.withdrawal import run_withdrawal
from fissura.progress import silent
from tests.support.factories import label, make_frames
from tests.support.labelling import answer, correct, crack, set_policy, statuses

URL = "/p/default/quality/"


@pytest.fixture
def post(client_for):
    return lambda user, path, **form: client_for(user).post(URL + path, form, format="multipart")


def test_accuracy_counts_only_labels_that_were_picked_at_random(project, annotator, expert):
    set_policy(project, spot_check_percent=100)
    times = [2, 3, 4, 5, 900]
    labels = [label(make_frames(project, 1)[0], annotator, seconds=s) for s in times]
    confirm(label(make_frames(project, 1)[0], annotator, question="?"), expert)
    confirm(labels[0], expert)
    confirm(labels[1], expert)
    correct(labels[2], expert)  # unchanged
    correct(labels[3], expert, crack(project))
    assert overall(project).accuracy is None
    send_back(labels[4], expert, "Look again.")

    row = quality_by_person(project)[0]
    assert (row.person, row.labels, row.seconds) == (annotator, 3, 4)
    assert (row.checked, row.accuracy, overall(project).accuracy) == (5, 0.6, 0.6)


def test_agreement_counts_for_both_people(project, annotator, expert, client_for):
    set_policy(project, second_opinion_percent=100)
    for frame in make_frames(project, 2):
        label(frame, annotator)
    for shapes in ([], crack(project)):
        answer(claim(project, expert), shapes)
    assert [(row.compared, row.agreement) for row in quality_by_person(project)] == [(2, 0.5)] * 2
    assert "On 2 frames labelled twice" in client_for(expert).get(URL).text


def test_only_an_admin_sets_the_policy(project, expert, admin, post):
    policy = {
        "confirm": "after_review",
        "spot_check_percent": 10,
        "second_opinion_percent": 0,
        "minutes_a_day": 45,
    }
    assert post(expert, "policy/", **policy).status_code == 403
    post(admin, "policy/", **policy | {"spot_check_percent": 101})
    assert ReviewPolicy.of(project.pk).confirm == "on_submit"
    post(admin, "policy/", **policy)
    assert ReviewPolicy.of(project.pk).minutes_a_day == 45


def test_a_withdrawal_takes_only_what_was_asked_for_and_can_be_undone(
    project, annotator, expert, post
):
    old, imported, recent = (label(frame, annotator) for frame in make_frames(project, 3))
    old.created_at -= timedelta(days=9)
    imported.batch = ImportBatch.objects.create(project=project, survey=old.frame.survey)
    old.save()
    imported.save()
    post(expert, "withdraw/", author=annotator.pk, since=timezone.localdate() - timedelta(days=2))
    later = label(make_frames(project, 1)[0], annotator)
    assert run_withdrawal(project.jobs.latest("pk"), silent) == {"labels": 1}
    assert statuses(old, imported, later, recent) == [*["confirmed"] * 3, "withdrawn"]

    post(expert, "withdraw/", author=annotator.pk, undo="on")
    run_withdrawal(project.jobs.latest("pk"), silent)
    assert statuses(recent) == ["confirmed"]


def test_annotators_see_neither_review_nor_quality(annotator, client_for, post):
    pages = [client_for(annotator).get(f"/p/default/{name}/") for name in ("review", "quality")]
    refused = [*pages, post(annotator, "withdraw/", author=annotator.pk)]
    assert [response.status_code for response in refused] == [403] * 3
