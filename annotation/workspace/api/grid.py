from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.workspace.api import requests, responses
from annotation.workspace.api.base import WorkspaceView
from annotation.workspace.patches import take_patches


class ClaimPatches(WorkspaceView):
    @extend_schema(
        request=requests.PatchClaimSerializer, responses=responses.PatchSerializer(many=True)
    )
    def post(self, request: Request, **kwargs: str) -> Response:
        """Lease suspected patches. Answer each with a submit that has its region and class."""
        patches = take_patches(self.project, self.user, **self.valid(requests.PatchClaimSerializer))
        return Response(responses.PatchSerializer(patches, many=True).data)
