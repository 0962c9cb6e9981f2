from django.template import RequestContext, Template

from fissura.accounts.models import Role
from learning.training.models import plan_of
from learning.versions.lookup import active_version
from tests.support.learning import make_candidate, make_report

MODELS = "/p/default/models/"


def test_with_too_few_labels_there_is_no_figure_and_the_expert_can_still_approve(
    project, expert, client_for
):
    report, client = make_report(project), client_for(expert)
    page = client.get(f"{MODELS}2/").text
    assert "Too few labels to tell" in page
    assert "Precision" not in page
    form = {"report": report.pk, "comment": "<b>Looks right</b>"}
    client.post(f"{MODELS}2/approve/", form, format="multipart")
    assert active_version(project) == report.version
    assert "&lt;b&gt;Looks right" in client.get(f"{MODELS}decisions/").text


def test_a_candidate_cannot_be_approved_before_it_is_compared(project, expert, client_for):
    other, client = make_report(project), client_for(expert)
    make_candidate(project)
    assert "/approve/" not in client.get(f"{MODELS}3/").text
    client.post(f"{MODELS}3/approve/", {"report": other.pk}, format="multipart")
    assert active_version(project).number == 1
    client.post(f"{MODELS}3/compare/")
    assert 'data-live="reload"' in client.get(f"{MODELS}3/").text


def test_a_failed_round_is_explained(project, expert, client_for):
    project.jobs.create(kind="train", state="failed", error="No distress is labelled yet.")
    assert "No distress is labelled yet." in client_for(expert).get(MODELS).text


def test_settings_are_saved(project, expert, client_for):
    form = {"labels_per_round": 7, "network": "rcd", "steps": ""}
    client_for(expert).post(f"{MODELS}settings/", form, format="multipart")
    plan = plan_of(project)
    assert (plan.automatic, plan.labels_per_round, plan.network) == (False, 7, "rcd")


def test_the_overview_card_names_the_active_model_and_what_waits(project, expert, rf):
    make_candidate(project)
    request = rf.get("/")
    request.user, request.project, request.role = expert, project, Role.EXPERT
    card = Template("{% load learning %}{% model_card %}").render(RequestContext(request))
    assert all(text in card for text in ("Model 1", "20 more labels", "Model 2 waits"))
