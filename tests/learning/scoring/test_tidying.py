from datetime import timedelta

from django.core.files.storage import default_storage

from annotation.predictions.models import Prediction
from fissura.progress import silent
from learning.scoring import tidying
from learning.scoring.requesting import score_here
from learning.scoring.schedule import tidy_scores
from learning.scoring.sweeps import sweep_of
from tests.support.factories import label, make_frames
from tests.support.learning import make_active


def test_map_files_go_once_nothing_refers_to_them(project, annotator, monkeypatch):
    files = []
    for _ in range(2):
        [frame] = make_frames(project, 1, role="test")
        score_here(project, silent)
        files.append(Prediction.objects.get(pk=frame.pk).map_file)
    label(frame, annotator)
    make_active(project)
    score_here(project, silent)
    assert all(map(default_storage.exists, files)), "young files may be about to be referred to"

    monkeypatch.setattr(tidying, "GRACE", timedelta(0))
    tidy_scores()
    assert list(map(default_storage.exists, files)) == [False, True]
    assert all(default_storage.exists(each.map_file) for each in Prediction.objects.all())


def test_a_frame_that_lacks_a_score_is_noticed(project):
    make_frames(project, 2)
    score_here(project, silent)
    tidy_scores()
    assert sweep_of(project).finished
    Prediction.objects.first().delete()
    tidy_scores()
    assert not sweep_of(project).finished
