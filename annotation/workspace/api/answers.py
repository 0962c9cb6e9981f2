"""Sending work back. Each of these is safe to repeat."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.labels.submitting import Answer
from annotation.workspace.answering import skip_frame, submit_answer
from annotation.workspace.api import requests, responses
from annotation.workspace.api.base import WorkspaceView
from annotation.workspace.drafts import discard_draft, save_draft

# Made once, since making a serializer takes longer than using it.
_SUBMIT, _RECEIPT = requests.SubmitSerializer(), responses.ReceiptSerializer()


class Submit(WorkspaceView):
    @extend_schema(request=requests.SubmitSerializer, responses=responses.ReceiptSerializer)
    def post(self, request: Request, **kwargs: str) -> Response:
        """Label the frame. No shapes means intact. A conflict keeps both versions."""
        frame, fields = self.get_object(), _SUBMIT.run_validation(request.data)
        fields["assignment"] = fields["assignment"] and self.own_assignment(
            frame, fields["assignment"]
        )
        revision = submit_answer(frame, self.user, Answer(**fields))
        return Response(_RECEIPT.to_representation(revision))


class Skip(WorkspaceView):
    @extend_schema(request=requests.SkipSerializer, responses={204: None})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Leave the frame to other people."""
        frame, fields = self.get_object(), self.valid(requests.SkipSerializer)
        assignment = self.own_assignment(frame, fields["assignment"])
        skip_frame(assignment, self.user, fields["reason"])
        return Response(status=204)


class Draft(WorkspaceView):
    @extend_schema(request=requests.DrawingSerializer, responses={204: None})
    def put(self, request: Request, **kwargs: str) -> Response:
        """Keep an unfinished drawing. It comes back with the frame's task."""
        frame, fields = self.get_object(), self.valid(requests.DrawingSerializer)
        fields["assignment"] = fields["assignment"] and self.own_assignment(
            frame, fields["assignment"]
        )
        save_draft(frame, self.user, **fields)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, **kwargs: str) -> Response:
        discard_draft(self.get_object().pk, self.user)
        return Response(status=204)
