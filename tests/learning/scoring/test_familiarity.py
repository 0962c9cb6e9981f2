from django.template import Context, Template

from fissura.progress import silent
from learning.approval.deciding import approve
from learning.scoring import familiarity
from learning.scoring.familiarity import flag_unfamiliar_surveys, is_unfamiliar
from learning.scoring.models import Unfamiliar
from learning.scoring.requesting import score_here
from learning.training.requesting import train_here
from learning.versions.lookup import active_version
from tests.support.factories import make_frames, make_survey
from tests.support.learning import make_active, road_frames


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
    assert not is_unfamiliar(unlike), "the starter has no training frames to measure against"
    assert "the starter model and was not trained in this project" in notice(alike)

    version = train_here(project, silent, steps=10)
    approve(version.reports.get(), None, "")
    score_here(project, silent)
    assert [is_unfamiliar(survey) for survey in (home, alike, unlike)] == [False, False, True]
    assert "<strong>Unlike</strong> looks unlike" in notice(unlike)
    assert notice(project) == notice(unlike)
    assert notice(alike) == ""

    monkeypatch.setattr(familiarity, "ENOUGH_LESSONS", 12)
    home.frames.update(survey=unlike)
    flag_unfamiliar_surveys(version)
    assert not is_unfamiliar(unlike)


def test_a_flag_ends_with_its_model(project):
    survey = make_survey(project, "Abroad")
    Unfamiliar.objects.create(survey=survey, version=active_version(project))
    assert is_unfamiliar(survey)
    make_active(project)
    assert not is_unfamiliar(survey)
