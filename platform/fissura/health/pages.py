"""For load balancers and orchestrators. Anyone may ask, so causes go to the log alone."""

import logging

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from fissura.health import probes

logger = logging.getLogger(__name__)


@login_not_required
@require_safe
@never_cache
def live(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"live": True})


@login_not_required
@require_safe
@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    problems = {"database": probes.database_problem(), "broker": probes.broker_problem()}
    for problem in filter(None, problems.values()):
        logger.warning(problem)
    is_ready = problems["database"] is None  # labelling goes on without the broker
    body = {"ready": is_ready} | {name: problem is None for name, problem in problems.items()}
    return JsonResponse(body, status=200 if is_ready else 503)
