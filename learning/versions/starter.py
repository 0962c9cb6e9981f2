from fissura.accounts.models import Project


def install_starter(project: Project) -> None:
    """Make the starter model a new project's first, active version."""
