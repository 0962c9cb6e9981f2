"""Help with one frame."""

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.roads.models import Frame
from annotation.roads.neighbours import neighbours_of
from annotation.workspace.api import requests, responses
from annotation.workspace.api.base import WorkspaceView
from annotation.workspace.disclosure import Opinion, sight_of
from annotation.workspace.heat import heat_of
from annotation.workspace.suggesting import suggestions_for
from annotation.workspace.tasks import active_class_ids
from annotation.workspace.tracing import trace


class OpinionView(WorkspaceView):
    def opinion_on(self, frame: Frame) -> Opinion:
        if opinion := sight_of(frame, self.user).disclose():
            return opinion
        raise NotFound("No model has anything to show on this frame.")


class Suggestions(OpinionView):
    @extend_schema(
        parameters=[requests.StrictnessSerializer], responses=responses.SuggestionsSerializer
    )
    def get(self, request: Request, **kwargs: str) -> Response:
        """The model's suggestions. A blind frame has none."""
        frame = self.get_object()
        strictness = self.valid(requests.StrictnessSerializer, request.query_params)["strictness"]
        class_ids = active_class_ids(self.project.pk)
        found = suggestions_for(frame, self.opinion_on(frame), class_ids, strictness)
        return Response(responses.SuggestionsSerializer(found).data)


class Heat(OpinionView):
    @extend_schema(responses=responses.HeatSerializer)
    def get(self, request: Request, **kwargs: str) -> Response:
        """The model's probability and uncertainty as heat maps. A blind frame has none."""
        return Response(responses.HeatSerializer(heat_of(self.opinion_on(self.get_object()))).data)


class Trace(WorkspaceView):
    @extend_schema(request=requests.TraceSerializer, responses=responses.LineSerializer)
    def post(self, request: Request, **kwargs: str) -> Response:
        """The line that follows a crack between two points. Refused on a blind frame."""
        points = trace(self.get_object(), self.user, **self.valid(requests.TraceSerializer))
        return Response({"points": points})


class Neighbours(WorkspaceView):
    @extend_schema(responses=responses.NeighbourSerializer(many=True))
    def get(self, request: Request, **kwargs: str) -> Response:
        """The frame among its neighbours along the road."""
        frames = neighbours_of(self.get_object())
        return Response(responses.NeighbourSerializer(frames, many=True).data)
