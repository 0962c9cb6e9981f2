import pytest

from annotation.geometry.shapes import box
from annotation.review.deciding import confirm
from annotation.review.doubts import note_doubts, open_doubts
from tests.support.factories import class_id, label, make_frames, make_scorer, predict
from tests.support.labelling import correct, crack

PREDICTED = [64, 64, 128, 96]


@pytest.fixture
def doubts_of(project, annotator):
    scorer = make_scorer(project)

    def label_and_score(shapes, distress=0.9, role="train", roi=None, **answer):
        [frame] = make_frames(project, 1, role=role)
        project.surveys.update(roi=roi)
        label(frame, annotator, shapes, **answer)
        predict(scorer, frame, distress=distress)
        note_doubts(scorer, [frame.pk])
        return list(open_doubts(project).filter(revision__frame=frame))

    return label_and_score


def test_distress_that_the_label_lacks_or_invents_is_doubted(project, doubts_of):
    [weak], [strong] = doubts_of([], distress=0.8), doubts_of([], distress=1)
    [invented] = doubts_of(crack(project, 200), distress=0.1)
    assert (weak.sees_more, strong.sees_more, invented.sees_more) == (True, True, False)
    assert list(open_doubts(project))[-1] == weak


def test_no_doubt_without_a_contradiction(project, doubts_of):
    assert doubts_of([box(PREDICTED, class_id(project))]) == []
    assert doubts_of([], distress=0.6) == []
    assert doubts_of([box(PREDICTED, None)]) == []
    assert doubts_of([], class_ids=[class_id(project, "pothole")]) == []
    assert doubts_of(crack(project, 200, "bleeding"), distress=0.1) == []  # unknown to the model


def test_only_the_region_of_interest_is_compared(project, doubts_of):
    left, right = ([[x, 0], [0.5, 0], [0.5, 1], [x, 1]] for x in (0, 1))
    assert doubts_of(crack(project, 200), distress=0.1, roi=left) == []
    assert doubts_of([], distress=1, roi=right) == []
    assert len(doubts_of(crack(project, 200), distress=0.1, roi=right)) == 1
    assert len(doubts_of([], distress=1, roi=left)) == 1


def test_held_out_labels_are_never_doubted(doubts_of):
    assert doubts_of([], role="test") == doubts_of([], role="calibrate") == []


def test_a_doubt_ends_with_a_review_a_correction_or_a_new_model(project, expert, doubts_of):
    [reviewed], [corrected], [left] = (doubts_of([]) for _ in range(3))
    confirm(reviewed.revision, expert)
    note_doubts(reviewed.scorer, [reviewed.revision.frame_id])
    correct(corrected.revision, expert, crack(project))
    assert list(open_doubts(project)) == [left]
    make_scorer(project)
    assert not open_doubts(project).exists()
