from uuid import uuid4

import pytest

from tests.support.factories import make_frames, make_scorer, predict


class Api:
    """The workspace's API, as one person."""

    def __init__(self, client, project):
        self.client, self.project = client, project
        self.base = f"/api/projects/{project.slug}/workspace/"

    def post(self, path, **body):
        return self.client.post(f"{self.base}{path}/", body)

    def get(self, frame, action, **query):
        return self.client.get(f"{self.base}frames/{frame.pk}/{action}/", query)

    def claim(self, **body):
        return self.post("claim", **body).json()

    def patches(self, **body):
        return self.post("patches", **body).json()

    def trace(self, frame, start, end):
        return self.post(f"frames/{frame.pk}/trace", start=start, end=end)

    def save_draft(self, task, shapes):
        body = {"shapes": shapes, "assignment": task["assignment"]}
        return self.client.put(f"{self.base}frames/{task['frame']['id']}/draft/", body)

    def submit(self, task, shapes=(), **body):
        given = {name: task[name] for name in ("assignment", "class_ids") if name in task}
        body = {"key": str(uuid4()), "shapes": shapes, **given, **body}
        return self.post(f"frames/{task['frame']['id']}/submit", **body)


@pytest.fixture
def api_for(client_for, project):
    return lambda user: Api(client_for(user), project)


@pytest.fixture
def api(api_for, annotator):
    return api_for(annotator)


@pytest.fixture
def scorer(project):
    return make_scorer(project)


@pytest.fixture
def frames(project, scorer):
    """Four frames in the queue's order, each with one suggested crack."""
    made = make_frames(project, 4)
    for place, frame in enumerate(made):
        predict(scorer, frame, teach=0.9 - place / 10)
    return made
