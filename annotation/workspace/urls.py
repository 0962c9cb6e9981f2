from django.urls import path

from annotation.workspace import pages as views
from annotation.workspace.api import aids, answers, grid, tasks

pages = [
    path("workspace/", views.workspace, name="workspace"),
    path("grid/", views.grid, name="grid"),
]
api = [
    path("workspace/claim/", tasks.Claim.as_view()),
    path("workspace/patches/", grid.ClaimPatches.as_view()),
    path("workspace/leases/", tasks.Leases.as_view()),
    path("workspace/revisions/<int:pk>/task/", tasks.ReviewTask.as_view()),
    path("workspace/frames/<int:pk>/task/", tasks.FrameTask.as_view()),
    path("workspace/frames/<int:pk>/submit/", answers.Submit.as_view()),
    path("workspace/frames/<int:pk>/skip/", answers.Skip.as_view()),
    path("workspace/frames/<int:pk>/draft/", answers.Draft.as_view()),
    path("workspace/frames/<int:pk>/suggestions/", aids.Suggestions.as_view()),
    path("workspace/frames/<int:pk>/heat/", aids.Heat.as_view()),
    path("workspace/frames/<int:pk>/trace/", aids.Trace.as_view()),
    path("workspace/frames/<int:pk>/neighbours/", aids.Neighbours.as_view()),
]
