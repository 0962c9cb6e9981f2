from itertools import combinations

import numpy as np

from annotation.geometry.raster import Window
from annotation.geometry.shapes import bounds
from annotation.geometry.truth import truth
from annotation.labels.reading import confirmed_labels
from annotation.predictions.maps import ProbabilityMap, pack_map
from annotation.predictions.storing import Scored, store_predictions
from tests.support.factories import make_frames, make_scorer, noise_jpeg, predict


def answer(api, patch):
    return api.submit(
        patch, patch["shapes"], region=[patch["region"]], class_ids=[patch["class_id"]]
    )


def test_two_people_never_get_the_same_patches(api, api_for, expert, frames):
    mine, theirs = api.patches(count=2), api_for(expert).patches()
    assert [patch["frame"]["id"] for patch in mine + theirs] == [frame.pk for frame in frames]
    assert api.patches(count=2, resume=True) == mine


def test_an_answer_speaks_of_its_patch_and_class_alone(api, frames, scorer):
    [patch] = api.patches(count=1)
    assert answer(api, patch).json()["status"] == "confirmed"
    frame = frames[0]
    labels = confirmed_labels([frame.pk])[frame.pk]
    present, known = truth(labels, scorer.class_ids, Window(0, 0, frame.width, frame.height))
    assert known.sum(axis=(1, 2)).tolist() == [64 * 64, 0]
    assert present[0, 64:96, 64:128].mean() > 0.7
    assert api.claim()[0]["frame"]["id"] == frame.pk


def test_an_answered_patch_is_not_asked_again_by_a_newer_model(api, project, scorer):
    [frame] = make_frames(project, 1)
    predict(scorer, frame)
    answer(api, *api.patches())
    assert api.patches(resume=True) == []
    predict(make_scorer(project), frame)
    assert api.patches(resume=True) == []


def test_patches_lie_apart_and_inside_a_frame_of_any_size(api, project, scorer):
    chance = np.random.default_rng(1)
    for size in [(40, 30), (130, 70), (333, 201), (641, 97)]:
        [frame] = make_frames(project, 1, image=noise_jpeg(size))
        probabilities = chance.random((2, -(-size[1] // 16), -(-size[0] // 16)), np.float32)
        probabilities[:, -2:, -2:] = 1
        packed = pack_map(ProbabilityMap(probabilities, 16))
        store_predictions(scorer, [Scored(frame.pk, 0.5, 1, 0.5, [], b"", packed)])
        patches = api.patches()
        assert patches
        for one, other in combinations([bounds(patch["region"]) for patch in patches], 2):
            assert max(abs(one[0] - other[0]), abs(one[1] - other[1])) >= 128
        for patch in patches:
            left, top, right, bottom = bounds(patch["region"])
            assert right <= size[0]
            assert bottom <= size[1]
            points = [point for shape in patch["shapes"] for point in shape["points"]]
            assert all(left <= x <= right and top <= y <= bottom for x, y in points)
            assert answer(api, patch).status_code == 200
