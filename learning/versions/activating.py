from learning.scoring.sweeps import restart_sweep
from learning.versions.models import State, Version


def activate(version: Version) -> None:
    """Make this the one active model. The caller holds `lock_versions`."""
    scorers = version.project.scorers
    scorers.filter(is_active=True).update(is_active=False)
    scorers.filter(pk=version.pk).update(is_active=True)
    Version.objects.filter(pk=version.pk).update(state=State.APPROVED)
    version.refresh_from_db(fields=["is_active", "state"])
    restart_sweep(version.project)
