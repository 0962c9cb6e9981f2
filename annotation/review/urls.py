from django.urls import path

from annotation.review import api as views
from annotation.review import pages as page_views

pages = [
    path("review/", page_views.review, name="review"),
    path("review/labels/<int:pk>/", page_views.decide_on, name="review-decide"),
    path("review/frames/<int:pk>/leave-out/", page_views.leave_frame_out, name="review-leave-out"),
    path("quality/", page_views.quality, name="quality"),
    path("quality/policy/", page_views.save_policy, name="quality-policy"),
    path("quality/withdraw/", page_views.withdraw_labels, name="quality-withdraw"),
]
api = [
    path("inbox/", views.InboxDetail.as_view(), name="api-inbox"),
    path("reviews/", views.ReviewList.as_view(), name="api-reviews"),
    path("revisions/<int:pk>/review/", views.Decision.as_view(), name="api-revision-review"),
    path("frames/<int:pk>/leave-out/", views.LeaveOut.as_view(), name="api-frame-leave-out"),
    path("review-policy/", views.PolicyDetail.as_view(), name="api-review-policy"),
    path("quality/", views.QualityList.as_view(), name="api-quality"),
    path("doubts/", views.DoubtList.as_view(), name="api-doubts"),
    path("withdrawals/", views.Withdrawal.as_view(), name="api-withdrawals"),
]
