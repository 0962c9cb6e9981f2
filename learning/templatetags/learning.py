"""What other subjects' pages show of learning, without importing it."""

from typing import Any

from django import template

from annotation.roads.models import Survey
from learning.scoring.familiarity import is_unfamiliar, unfamiliar_surveys
from learning.status import status_of

register = template.Library()


@register.inclusion_tag("models/card.html", takes_context=True)
def model_card(context: template.Context) -> dict[str, Any]:
    project = context["project"]
    return {
        "project": project,
        "status": status_of(project, context["request"].role),
        "unfamiliar": unfamiliar_surveys(project),
    }


@register.inclusion_tag("models/unfamiliar.html")
def unfamiliar_notice(survey: Survey) -> dict[str, Any]:
    return {"project": survey.project, "unfamiliar": [survey] if is_unfamiliar(survey) else []}
