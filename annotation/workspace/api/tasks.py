"""Getting frames to work on."""

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.queue.leases import held_by, release, renew
from annotation.workspace.api import requests, responses
from annotation.workspace.api.base import WorkspaceView
from annotation.workspace.holding import outdated, resume, take
from annotation.workspace.tasks import (
    claimed_task,
    opened_task,
    resumed_task,
    review_task,
)
from fissura.accounts.models import Role

# Made once, since making a serializer takes longer than using it.
_CLAIM, _TASK = requests.ClaimSerializer(), responses.TaskSerializer()


class Claim(WorkspaceView):
    @extend_schema(request=requests.ClaimSerializer, responses=responses.TaskSerializer(many=True))
    def post(self, request: Request, **kwargs: str) -> Response:
        """Lease the next frames of the queue. The list is short when the queue runs out."""
        asked = _CLAIM.run_validation(request.data)
        survey = asked["survey"] and get_object_or_404(self.project.surveys, pk=asked["survey"])
        held = resume(self.project, self.user, survey) if asked["resume"] else []
        taken = take(self.project, self.user, survey, max(0, asked["count"] - len(held)))
        tasks = [resumed_task(each, self.user) for each in held]
        tasks += [claimed_task(each, self.user) for each in taken]
        return Response([_TASK.to_representation(task) for task in tasks])


class Leases(WorkspaceView):
    @extend_schema(request=requests.LeasesSerializer, responses=responses.HeldSerializer)
    def post(self, request: Request, **kwargs: str) -> Response:
        """Renew some assignments, and hand others back."""
        asked = self.valid(requests.LeasesSerializer)
        release(self.project, self.user, asked["release"])
        held = renew(self.project, self.user, asked["renew"])
        stale = outdated(held_by(self.project, self.user).filter(pk__in=held))
        return Response({"held": held, "outdated": stale})


class FrameTask(WorkspaceView):
    @extend_schema(responses=responses.TaskSerializer)
    def get(self, request: Request, **kwargs: str) -> Response:
        """One frame, to label or to correct outside the queue."""
        return Response(_TASK.to_representation(opened_task(self.get_object(), self.user)))


class ReviewTask(WorkspaceView):
    read_role = Role.EXPERT

    @extend_schema(responses=responses.TaskSerializer)
    def get(self, request: Request, pk: int, **kwargs: str) -> Response:
        """A whole-frame revision, for an expert to correct."""
        revision = get_object_or_404(self.project.revisions, pk=pk, region__isnull=True)
        return Response(_TASK.to_representation(review_task(revision, self.user)))
