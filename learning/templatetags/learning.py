"""What other subjects' pages show of learning, without importing it."""

from typing import Any

from django import template

from annotation.roads.models import Survey
from fissura.accounts.models import Project
from learning.scoring.familiarity import unfamiliar_surveys
from learning.status import status_of
from learning.versions.lookup import active_version
from learning.versions.models import Origin

register = template.Library()


@register.inclusion_tag("models/card.html", takes_context=True)
def model_card(context: template.Context) -> dict[str, Any]:
    project = context["project"]
    return {"project": project, "status": status_of(project, context["request"].role)}


@register.inclusion_tag("models/unfamiliar.html")
def unfamiliar_notice(subject: Project | Survey) -> dict[str, Any]:
    """Says where the active model may do badly: on all of a project, or on some surveys."""
    project = subject.project if isinstance(subject, Survey) else subject
    active = active_version(project)
    if active and active.origin != Origin.TRAINED:
        return {"project": project, "untaught": project.frames.exists() and active}
    surveys = [each for each in unfamiliar_surveys(project) if subject in (project, each)]
    return {"project": project, "unfamiliar": surveys}
