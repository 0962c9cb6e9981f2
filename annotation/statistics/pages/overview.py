import math
from datetime import date, timedelta
from typing import Any, NamedTuple

import numpy as np
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from annotation.queue.models import Steering
from annotation.review.inbox import waiting_count
from annotation.statistics.columns import BY_NAME, GENERAL, WORK, class_columns
from annotation.statistics.figures import Kind
from annotation.statistics.ledger import Ledger, load_ledger
from annotation.statistics.pages.support import Links, figures_page
from annotation.statistics.pages.tables import Row, table_rows
from annotation.statistics.records import classes_in
from annotation.statistics.scope import EVERY, Scope
from annotation.statistics.sheet import Rows
from fissura.accounts.models import Project
from fissura.jobs.models import JobState
from fissura.web.pages import ProjectRequest

DAYS = 30
SHORTLIST = 5
SURVEYS_LISTED = 6
SURVEYS_IN_BALANCE = 3
_SHOWN = [column for column in GENERAL if column.group != WORK]


class Day(NamedTuple):
    date: date
    labels: int
    height: float  # in per cent of the chart


@figures_page
def overview(request: ProjectRequest) -> HttpResponse:
    project = request.project
    every = load_ledger(Scope(project, EVERY))
    if not every:
        return render(request, "statistics/overview.html")
    links = Links(Scope(project))
    surveys = every.by_survey()
    surveys = surveys.take(range(len(surveys))[::-1])  # newest first
    latest = every.latest()
    context = {
        "sections": len(latest),
        "figures": table_rows(latest.total(), _SHOWN, links)[0].by_name,
        "surveys": table_rows(surveys, _SHOWN, links)[:SURVEYS_LISTED],
        "survey_count": len(surveys),
        "worst": _highest(every, every.last_rows(Kind.CONFIRMED), "damaged_share_at_least", links),
        "next": _highest(every, np.arange(len(every)), "predicted_damaged", links),
        **_per_day(surveys),
        **_class_balance(project, surveys, links),
        **_waiting(project, surveys),
    }
    return render(request, "statistics/overview.html", context)


def _highest(ledger: Ledger, among: Rows, name: str, links: Links) -> list[Row]:
    values = BY_NAME[name].formula(ledger)
    highest = among[np.argsort(-values[among], kind="stable")[:SHORTLIST]]
    return table_rows(ledger.take(highest[values[highest] > 0].tolist()), _SHOWN, links)


def _per_day(ledger: Ledger) -> dict[str, Any]:
    answers = ledger.sheet.by_subject(Kind.ANSWERS_ON)
    dates = [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(DAYS))]
    counts = [int(answers.get(day.toordinal(), 0)) for day in dates]
    step = 10 ** max(len(str(max(counts))) - 1, 1)
    top = max(math.ceil(max(counts) / step), 1) * step
    days = [Day(day, n, 100 * n / top) for day, n in zip(dates, counts, strict=True)]
    return {"days": days, "days_top": top, "days_total": sum(counts)}


def _class_balance(project: Project, surveys: Ledger, links: Links) -> dict[str, Any]:
    labelled = surveys.take(
        np.flatnonzero(surveys.sheet.of(Kind.CONFIRMED))[:SURVEYS_IN_BALANCE].tolist()
    )
    classes = classes_in(project, labelled)
    columns = [class_columns(found)[0] for found in classes]
    rows = table_rows(labelled, columns, links)
    return {
        "balance_surveys": [row.survey for row in rows],
        "balance": [(found, [row.cells[n] for row in rows]) for n, found in enumerate(classes)],
        "balance_top": max((cell.value or 0 for row in rows for cell in row.cells), default=0) or 1,
    }


def _waiting(project: Project, surveys: Ledger) -> dict[str, int]:
    sheet = surveys.sheet
    unlabelled = sheet.of(Kind.FRAMES) - sheet.of(Kind.CONFIRMED) - sheet.of(Kind.IN_REVIEW)
    is_open = [not surveys.surveys[line.survey_id or 0].cleared_through for line in surveys.lines]
    paused = Steering.objects.filter(section__project=project, mode=Steering.Mode.PAUSED)
    last_week = timezone.now() - timedelta(days=7)
    failed = project.jobs.filter(state=JobState.FAILED, finished_at__gt=last_week)
    return {
        "unlabelled": int(unlabelled[is_open].sum()),
        "to_review": waiting_count(project),
        "paused": paused.count(),
        "failed_jobs": sum(
            not job.params.get("dry_run") for job in failed.only("params", "project")
        ),
    }
