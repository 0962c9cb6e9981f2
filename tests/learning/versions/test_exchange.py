import pickle

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fissura.accounts.projects import create_project
from learning.engine.card import ModelClass
from learning.versions.files import images_seen
from learning.versions.loading import load_version
from learning.versions.lookup import active_version, versions_of
from tests.support.learning import make_candidate, run_queued_jobs, starter_variant


def upload(client, data, project="default"):
    file = SimpleUploadedFile("model.safetensors", data)
    return client.post(f"/api/projects/{project}/models/", {"file": file}, format="multipart")


def test_a_model_passes_to_another_project_as_a_candidate(project, expert, client_for):
    source, client = make_candidate(project, trained_on=["abc"]), client_for(expert)
    other = create_project("Other")
    other.memberships.create(user=expert, role="expert")
    other.classes.filter(name="crack").update(name="Crack")
    other.classes.filter(name="pothole").update(name="sinkhole")

    exported = client.get(f"/api/projects/default/models/{source.number}/file/")
    assert "default-model-2.safetensors" in exported["Content-Disposition"]
    answer = upload(client, exported.getvalue(), "other").json()

    assert (answer["state"], answer["origin"], answer["number"]) == ("candidate", "imported", 2)
    arrived = versions_of(other).get(number=2)
    assert arrived.class_ids == [c.pk for c in other.classes.exclude(name="sinkhole")]
    assert [c.name for c in load_version(arrived).card.classes][:2] == ["Crack", "inlaid patch"]
    assert images_seen(arrived) == {"abc"}
    assert [job.result["verdict"] for job in run_queued_jobs()] == ["too_few"]
    assert active_version(other).number == 1


@pytest.mark.parametrize("data", [b"", b"not a model", pickle.dumps({"weights": [1]})])
def test_other_files_are_refused(project, expert, client_for, data):
    assert upload(client_for(expert), data).status_code == 400
    assert versions_of(project).count() == 1


def test_a_model_for_other_classes_is_refused_with_their_names(
    project, expert, client_for, tmp_path
):
    path = starter_variant(tmp_path / "model", classes=(ModelClass("rust", True),))
    answer = upload(client_for(expert), path.read_bytes())
    assert answer.status_code == 400
    assert "(rust)" in answer.text


def test_weights_that_do_not_fit_can_never_be_approved(project, expert, client_for, tmp_path):
    client = client_for(expert)
    path = starter_variant(tmp_path / "model", classes=(ModelClass("crack", True),))
    assert upload(client, path.read_bytes()).status_code == 201
    run_queued_jobs()
    report = client.get("/api/projects/default/models/2/report/").json()
    assert report["verdict"] == "unusable"
    answer = client.post("/api/projects/default/models/2/approve/", {"report": report["id"]})
    assert (answer.status_code, active_version(project).number) == (400, 1)
