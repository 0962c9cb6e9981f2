from annotation.labels.models import Revision


def test_accepting_correcting_and_marking_intact(workspace, frames):
    workspace.has_shapes(1)
    workspace.press("Enter")
    workspace.shows(frames[1]).press("2")
    workspace.drag((200, 150), (150, 100))
    workspace.press("Enter")
    workspace.shows(frames[2]).submit("n")

    accepted, corrected, intact = Revision.objects.order_by("pk")
    assert [shape["origin"] for shape in accepted.shapes] == ["suggested"]
    assert [shape["kind"] for shape in corrected.shapes] == ["polygon", "box"]
    assert intact.shapes == []
