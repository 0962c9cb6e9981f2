import pytest
from django.core.files.storage import default_storage

from fissura.errors import InputError
from fissura.jobs.models import Job
from fissura.progress import silent
from learning.approval.deciding import approve
from learning.engine.provenance import fingerprint
from learning.training import material
from learning.training.material import gather_material
from learning.training.models import Plan
from learning.training.requesting import request_training, train_here
from learning.versions.files import images_seen
from learning.versions.lookup import active_version, versions_of
from learning.versions.sources import new_label_count, sources_of
from tests.support.factories import label
from tests.support.learning import lose_both_copies, road_frames, run_queued_jobs


def quickly(project, **options):
    return train_here(project, silent, steps=10, **options)


def frames_seen(version):
    return set(version.lessons.values_list("revision__frame", flat=True))


def test_a_round_learns_only_confirmed_labels_of_training_frames(project, annotator):
    starter = active_version(project)
    taught = road_frames(project, 3, labelled_by=annotator)
    for role in ("test", "calibrate", "gap"):
        road_frames(project, 1, labelled_by=annotator, role=role)
    label(road_frames(project, 1)[0], annotator, question="Is this a crack?")

    version = quickly(project)

    assert frames_seen(version) == {frame.pk for frame in taught}
    assert images_seen(version) == images_seen(starter) | {fingerprint(f.sha256) for f in taught}
    assert (version.state, version.parent, version.labelled_frames) == ("candidate", starter, 3)
    assert active_version(project) == starter


def test_the_next_round_continues_and_replays(project, annotator, expert):
    old = road_frames(project, 3, labelled_by=annotator)
    first = quickly(project, from_scratch=True)
    assert first.parent is None
    assert images_seen(first) == {fingerprint(frame.sha256) for frame in old}
    approve(first.reports.get(), expert, "")
    new = road_frames(project, 2, labelled_by=expert)
    label(old[0], annotator, parent_key=old[0].revisions.get().key)

    gathered = gather_material(project, first, seed=0)
    assert set(gathered.new.frames) == {*new, old[0]}
    assert set(gathered.replay.frames) == set(old[1:])

    second = quickly(project)
    assert (second.parent, new_label_count(second)) == (first, 3)
    assert [(s.author, s.labels) for s in sources_of(second)] == [(annotator, 4), (expert, 2)]


def test_the_material_has_a_ceiling_and_reads_no_shapes(
    project, annotator, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(material, "MOST_NEW", 4)
    road_frames(project, 9, labelled_by=annotator)
    with django_assert_max_num_queries(6) as captured:
        gathered = gather_material(project, None, seed=1)
    assert (len(gathered.new), gathered.labelled_frames) == (4, 9)
    assert not any("shapes" in query["sql"] for query in captured.captured_queries)
    assert set(gather_material(project, None, seed=2).new.frames) != set(gathered.new.frames)


def test_thresholds_are_chosen_on_blind_labels_only(project, annotator):
    [blind] = road_frames(project, 1, labelled_by=annotator, role="calibrate")
    [helped] = road_frames(project, 1, role="calibrate")
    label(helped, annotator, scorer_id=active_version(project).pk)
    assert gather_material(project, None, seed=0).calibration.frames == [blind]


def test_a_missing_image_is_left_out_of_what_it_saw(project, annotator):
    lost, kept = road_frames(project, 2, labelled_by=annotator)
    default_storage.delete(lost.file)
    assert frames_seen(quickly(project)) == {kept.pk}


def test_another_network_starts_from_scratch(project, annotator):
    road_frames(project, 1, labelled_by=annotator)
    Plan.objects.create(project=project, network="rcd")
    version = quickly(project)
    assert (version.network, version.parent) == ("rcd", None)


def test_a_round_goes_on_without_an_active_model_that_is_broken(project, annotator):
    road_frames(project, 1, labelled_by=annotator)
    lose_both_copies(active_version(project))
    version = quickly(project)
    assert (version.parent, version.reports.get().verdict) == (None, "alone")


def test_a_repeated_job_makes_no_second_candidate(project, annotator):
    road_frames(project, 2, labelled_by=annotator)
    Plan.objects.create(project=project, steps=10)
    job = request_training(project)
    run_queued_jobs()
    Job.objects.filter(pk=job.pk).update(state="queued")
    [again] = run_queued_jobs()
    assert (again.state, again.result["model"]) == ("done", 2)
    assert versions_of(project).count() == 2


def test_without_labels_or_distress_there_is_a_message_and_no_candidate(project, annotator):
    with pytest.raises(InputError, match="No training frame has a confirmed label"):
        quickly(project)
    road_frames(project, 2, labelled_by=annotator, damaged=False)
    with pytest.raises(InputError, match="No distress"):
        quickly(project)
    assert versions_of(project).count() == 1
