from annotation.labels.withdrawing import withdraw
from learning.versions.loading import load_version
from learning.versions.lookup import active_version, versions_of
from learning.versions.models import Version
from learning.versions.sources import taught_by_withdrawn
from tests.support.factories import label, make_frames
from tests.support.learning import make_candidate


def test_the_starter_is_active_from_the_start_and_queues_no_work(project):
    starter = active_version(project)
    assert (starter.number, starter.origin) == (1, "starter")
    assert starter.class_ids == [each.pk for each in project.classes.all()]
    assert not project.jobs.exists()


def test_channels_follow_classes_through_renames_and_archiving(project):
    crack, pothole, patch = project.classes.all()[:3]
    for label_class, name in ((crack, "x"), (pothole, "crack"), (crack, "pothole")):
        project.classes.filter(pk=label_class.pk).update(name=name)
    project.classes.filter(pk=patch.pk).update(archived=True)
    classes = load_version(active_version(project)).card.classes
    assert [each[:2] for each in classes[:3]] == [
        ("pothole", True),
        ("crack", True),
        ("inlaid patch", False),
    ]


def test_only_the_newest_candidate_waits(project):
    for _ in range(3):
        make_candidate(project)
    states = versions_of(project).order_by("number").values_list("state", flat=True)
    assert list(states) == ["approved", "superseded", "superseded", "candidate"]


def test_a_withdrawn_label_marks_the_model_that_saw_it_and_its_descendants(project, annotator):
    revision = label(make_frames(project, 1)[0], annotator)
    taught, child, _unrelated = (make_candidate(project) for _ in range(3))
    taught.lessons.create(revision=revision)
    Version.objects.filter(pk=child.pk).update(parent=taught)
    assert taught_by_withdrawn(project) == set()
    withdraw(project.revisions.all())
    assert taught_by_withdrawn(project) == {taught.pk, child.pk}
