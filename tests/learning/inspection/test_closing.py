import csv
from collections import Counter
from io import StringIO

import pytest

from annotation.labels.models import Revision
from annotation.labels.withdrawing import withdraw
from annotation.roads.models import Frame
from fissura.errors import ConflictError
from learning.inspection import pages
from learning.inspection.auditing import look_at, start_audit
from learning.inspection.closing import finish_audit, reopen
from learning.inspection.models import Audit
from tests.learning.inspection.surveys import confirm, inspected_survey
from tests.support.factories import make_frames, make_scorer, make_section


def answered_audit(survey, user, hits=0):
    audit = start_audit(survey, 0.9, user)
    confirm(survey.project, audit.sample[:hits].tolist(), damaged=True)
    confirm(survey.project, audit.sample[hits:].tolist(), damaged=False)
    return audit


def delivered(client, audit):
    url = f"/api/projects/default/audits/{audit.pk}/"
    return client.get(url).json(), client.get(f"{url}frames/").getvalue()


def test_a_clean_audit_closes_the_survey_without_labelling_the_rest(survey, expert):
    audit = finish_audit(answered_audit(survey, expert), expert)
    left = 150 - audit.size
    assert audit.verdict.statement == (
        f"At least 90% of the damaged frames were found, with 95% confidence; "
        f"{left * 100 // 300}% of the frames were never opened."
    )
    cleared = [frame for frame in Frame.objects.select_related("survey") if frame.is_cleared]
    assert len(cleared) == audit.sections[0]["cleared"] == left
    assert not Revision.objects.filter(frame__in=cleared).exists()


def test_an_audit_that_finds_too_much_fails_and_its_finds_count(survey, expert):
    audit = finish_audit(answered_audit(survey, expert, hits=8), expert)
    survey.refresh_from_db()
    assert "not the 90% asked for" in audit.verdict.statement
    standing = look_at(survey, 0.9)
    assert (standing.closing, standing.plan.found, audit.frame_list) == (None, 68, "")


def test_frames_imported_after_the_draw_count_as_missed(survey, expert):
    audit = answered_audit(survey, expert)
    before = look_at(survey, 0.9).verdict_so_far
    make_frames(survey.project, 3)
    after = finish_audit(audit, expert).verdict
    assert (before.passes, after.passes, after.most_missed) == (True, False, before.most_missed + 3)


def test_delivered_figures_never_change(survey, expert, client_for):
    project, client = survey.project, client_for(expert)
    project.sections.update(name="=1+1")
    audit = finish_audit(answered_audit(survey, expert), expert)
    before = delivered(client, audit)
    rows = list(csv.DictReader(StringIO(before[1].decode("utf-8-sig"))))
    assert Counter(row["outcome"] for row in rows) == {
        "damaged": 60,
        "intact": 90 + audit.size,
        "cleared by the model": 150 - audit.size,
    }
    assert Revision.objects.get(pk=rows[0]["revisions"]).frame.path == rows[0]["file"]
    assert (rows[0]["classes"], rows[0]["section"]) == ("crack", "'=1+1")

    make_scorer(project)
    make_frames(project, 1, section=project.sections.get())
    withdraw(Revision.objects.exclude(shapes=[]))
    project.classes.filter(name="crack").update(name="Riss")
    project.sections.update(name="Renamed")
    reopen(survey)
    assert delivered(client, audit) == before


def test_two_experts_cannot_both_finish_an_audit(survey, expert, admin):
    audit = answered_audit(survey, expert)
    stale = Audit.objects.get(pk=audit.pk)
    finish_audit(audit, expert)
    with pytest.raises(ConflictError, match="already been finished"):
        finish_audit(stale, admin)


def test_a_survey_that_was_read_in_full_closes_without_a_sample(project, expert):
    survey = inspected_survey(project, frames=5, damaged=0, intact=5)
    audit = finish_audit(start_audit(survey, 0.9, expert), expert)
    assert (audit.state, audit.size) == ("passed", 0)
    assert audit.verdict.statement.startswith("Every frame was opened")


def test_a_long_record_comes_in_pages_or_whole(project, expert, client_for, monkeypatch):
    monkeypatch.setattr(pages, "SECTIONS_PER_PAGE", 2)
    frames = [make_frames(project, 1, section=make_section(project, name))[0] for name in "ABC"]
    confirm(project, [frame.pk for frame in frames], damaged=False)
    audit = finish_audit(start_audit(frames[0].survey, 0.9, expert), expert)
    url, client = f"/p/default/inspection/audits/{audit.pk}/", client_for(expert)
    for query, names in [("", "AB"), ("?page=2", "C"), ("?whole", "ABC")]:
        assert [row["section"] for row in client.get(url + query).context["page"]] == list(names)
