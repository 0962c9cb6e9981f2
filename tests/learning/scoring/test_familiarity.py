from django.template import Context, Template

from fissura.progress import silent
from learning.approval.deciding import approve
from learning.scoring import familiarity
from learning.scoring.familiarity import flag_unfamiliar_surveys, is_unfamiliar
from learning.scoring.requesting import score_here
from learning.training.requesting import train_here
from tests.support.factories import make_frames, make_survey
from tests.support.learning import road_frames


def notice(survey):
    template = Template("{% load learning %}{% unfamiliar_notice survey %}")
    return template.render(Context({"survey": survey})).strip()


def test_only_the_survey_that_looks_unlike_the_training_frames_is_flagged(
    project, annotator, monkeypatch
):
    home, alike, unlike = (make_survey(project, name) for name in ("Home", "Alike", "Unlike"))
    road_frames(project, 12, labelled_by=annotator, survey=home)
    road_frames(project, 5, survey=alike)
    make_frames(project, 5, survey=unlike)
    score_here(project, silent)
    assert is_unfamiliar(alike), "the starter has learnt from no road of this project"

    version = train_here(project, silent, steps=10)
    approve(version.reports.get(), None, "")
    assert not is_unfamiliar(unlike), "flags of the model before no longer count"
    score_here(project, silent)
    assert [is_unfamiliar(survey) for survey in (home, alike, unlike)] == [False, False, True]
    assert "Teach it first" in notice(unlike)
    assert notice(alike) == ""

    monkeypatch.setattr(familiarity, "ENOUGH_LESSONS", 12)
    home.frames.update(survey=unlike)
    flag_unfamiliar_surveys(version)
    assert not is_unfamiliar(unlike)
