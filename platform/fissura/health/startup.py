import logging

from django.conf import settings

from fissura.errors import InputError
from fissura.health import probes

logger = logging.getLogger(__name__)


def check_before_serving() -> None:
    """Refuse to start if nothing could work, and warn of what only holds some work up."""
    if problem := probes.assets_problem() or probes.storage_problem():
        raise InputError(problem)
    if settings.REDIS_URL and (problem := probes.broker_problem()):
        logger.warning(problem)
    for root in settings.IMPORT_ROOTS:
        if not root.is_dir():
            logger.warning("FISSURA_IMPORT_ROOTS names %s, which is not a folder.", root)
