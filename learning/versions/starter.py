from django.conf import settings

from fissura.accounts.models import Project
from learning.engine.starter import STARTER_PATH
from learning.versions.activating import activate
from learning.versions.adding import add_candidate
from learning.versions.models import Origin


def install_starter(project: Project) -> None:
    """Make the starter model a new project's first, active version."""
    if settings.STARTER_MODEL:
        activate(add_candidate(project, STARTER_PATH, Origin.STARTER))
