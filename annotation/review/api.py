from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.labels.models import Revision
from annotation.queue.skipped import leave_out
from annotation.review import serializers
from annotation.review.deciding import decide
from annotation.review.doubts import open_doubts
from annotation.review.inbox import MOST_AT_ONCE, inbox_of
from annotation.review.models import Doubt, Review, ReviewPolicy
from annotation.review.quality import quality_by_person
from annotation.review.withdrawal import start_withdrawal
from annotation.roads.models import Frame
from fissura.accounts.models import Role
from fissura.api.filters import IdFilter
from fissura.api.views import M, ProjectView
from fissura.jobs.api import JobSerializer


class ExpertView(ProjectView[M]):
    read_role = write_role = Role.EXPERT


class InboxDetail(ExpertView[Revision]):
    serializer_class = serializers.InboxSerializer

    def get(self, request: Request, **kwargs: str) -> Response:
        """What you should look at today, most important first."""
        return Response(self.get_serializer(inbox_of(self.project, self.user)).data)


class Decision(ExpertView[Revision]):
    queryset = Revision.objects.all()
    serializer_class = serializers.DecisionSerializer

    @extend_schema(responses={201: serializers.ReviewSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Confirm a label, set it aside or send it back. To correct it, submit a new label."""
        review = decide(self.get_object(), self.user, **self.valid(self.serializer_class))
        return Response(serializers.ReviewSerializer(review).data, status=201)


class ReviewFilter(filters.FilterSet):  # type: ignore[misc]
    frame = IdFilter("revision__frame")
    revision = IdFilter()

    class Meta:
        model = Review
        fields = ["verdict"]


class ReviewList(ProjectView[Review], generics.ListAPIView[Review]):
    read_role = Role.ANNOTATOR
    queryset = Review.objects.all()
    serializer_class = serializers.ReviewSerializer
    filterset_class = ReviewFilter


class LeaveOut(ExpertView[Frame]):
    queryset = Frame.objects.all()

    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Take a frame that nobody can judge out of the queue. It stays unlabelled."""
        leave_out(self.get_object())
        return Response(status=204)


class PolicyDetail(ProjectView[ReviewPolicy], generics.RetrieveUpdateAPIView[ReviewPolicy]):
    read_role = Role.EXPERT
    serializer_class = serializers.PolicySerializer

    def get_object(self) -> ReviewPolicy:
        return ReviewPolicy.of(self.project.pk)


class QualityList(ExpertView[Revision]):
    queryset = Revision.objects.none()  # only for the schema
    pagination_class = None

    @extend_schema(responses=serializers.PersonQualitySerializer(many=True))
    def get(self, request: Request, **kwargs: str) -> Response:
        """Speed, accuracy and agreement for each person."""
        people = quality_by_person(self.project)
        return Response(serializers.PersonQualitySerializer(people, many=True).data)


class DoubtList(ExpertView[Doubt]):
    queryset = Doubt.objects.none()  # only for the schema
    pagination_class = None

    @extend_schema(responses=serializers.DoubtSerializer(many=True))
    def get(self, request: Request, **kwargs: str) -> Response:
        """The confirmed labels that the active model contradicts most strongly."""
        doubts = open_doubts(self.project).select_related("revision").defer("revision__shapes")
        return Response(serializers.DoubtSerializer(doubts[:MOST_AT_ONCE], many=True).data)


class Withdrawal(ExpertView[Revision]):
    serializer_class = serializers.WithdrawalSerializer

    @extend_schema(responses={202: JobSerializer})
    def post(self, request: Request, **kwargs: str) -> Response:
        """Withdraw one person's labels, or put them back."""
        job = start_withdrawal(self.project, self.user, **self.valid(self.serializer_class))
        return Response(JobSerializer(job).data, status=202)
