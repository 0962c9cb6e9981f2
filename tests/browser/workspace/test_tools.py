import cv2
import numpy as np
import pytest

from annotation.geometry.masks import mask_shape
from annotation.geometry.raster import Window, rasterise
from annotation.labels.models import Revision
from tests.support.factories import class_id, label, make_frames

FRAME = Window(0, 0, 320, 192)


def submitted(workspace):
    workspace.submit()
    return Revision.objects.latest("pk").shapes


def corners(shape):
    return np.rint(shape["points"]).tolist()


def test_each_drawing_tool_makes_its_shape_even_inside_another(workspace, project):
    workspace.press("c", "2")
    workspace.drag((300, 180), (-2, -2))
    workspace.press("l", "]", "]")
    workspace.click((20, 20), (60, 30), (90, 90), (100, 20))
    workspace.press("Control+z", "Control+z", "Control+y", "Enter", "p")
    workspace.click((150, 20), (200, 20), (180, 60), (150, 20))
    workspace.press("i")
    workspace.drag((20, 120), (80, 120), (80, 170), (20, 170))
    workspace.press("l")
    workspace.click((200, 100), (250, 100))  # left open

    box, line, polygon, ignored, open_line = shapes = submitted(workspace)
    assert corners(box) == [[0, 0], [300, 180]]
    assert (corners(line), line["width"]) == ([[20, 20], [60, 30], [90, 90]], 12)
    assert corners(polygon) == [[150, 20], [200, 20], [180, 60]]
    assert (ignored["kind"], len(ignored["points"])) == ("polygon", 4)
    assert corners(open_line) == [[200, 100], [250, 100]]
    pothole = class_id(project, "pothole")
    assert [shape["class_id"] for shape in shapes] == [pothole, pothole, pothole, None, pothole]


def test_selecting_moving_reshaping_and_deleting(workspace, project):
    workspace.drag((150, 20), (200, 60))
    workspace.drag((250, 20), (300, 60))
    workspace.press("x", "p")
    workspace.click((150, 100), (250, 100), (200, 180))
    workspace.press("v")
    workspace.drag((200, 100), (200, 80))  # a new vertex
    workspace.page.keyboard.down("Alt")
    workspace.click((150, 100))
    workspace.page.keyboard.up("Alt")
    workspace.drag((175, 40), (185, 45))
    workspace.drag((210, 65), (140, 10))  # past the opposite corner
    workspace.page.get_by_label("Severity").select_option("high")
    workspace.click((96, 80))
    workspace.press("3", "ArrowRight")

    suggested, box, polygon = submitted(workspace)
    assert (suggested["origin"], suggested["class_id"]) == (
        "edited",
        class_id(project, "inlaid patch"),
    )
    assert (corners(box), box["severity"]) == ([[140, 10], [160, 25]], "high")
    assert corners(polygon) == [[200, 80], [250, 100], [200, 180]]


def test_brush_and_eraser_paint_the_pixels_that_the_server_would(workspace):
    painted, rubbed = [(20, 30), (120, 150), (310, 100)], [(200, 5), (180, 185)]
    workspace.press("c")
    workspace.drag((150, 20), (260, 60))
    workspace.press("r")
    workspace.drag(*painted[:2])
    workspace.drag(*painted[1:])
    workspace.press("e")
    workspace.drag(*rubbed)
    assert workspace.colour_at("marks", 70, 90)[3] > 0
    assert workspace.colour_at("marks", 186, 133)[3] == 0

    def stroke(points):
        return rasterise([{"kind": "polyline", "points": points, "width": 32}], FRAME)

    cut_box, mask = (rasterise([shape], FRAME) for shape in submitted(workspace))
    assert (mask ^ (stroke(painted) & ~stroke(rubbed))).sum() < 30
    assert (cut_box[20:60, 150:260] ^ ~stroke(rubbed)[20:60, 150:260]).sum() < 10


def test_a_submit_in_the_middle_of_a_drag_keeps_what_is_on_screen(workspace, frames):
    workspace.drag((150, 20), (200, 60), release=False)
    assert corners(submitted(workspace)[-1]) == [[150, 20], [200, 60]]
    workspace.shows(frames[1]).page.mouse.move(*workspace.on_screen(250, 100))
    workspace.page.mouse.up()
    assert len(submitted(workspace)) == 1


def test_a_pen_draws_and_a_finger_pans(workspace):
    devtools = workspace.page.context.new_cdp_session(workspace.page)
    for step, point in [("Start", (100, 50)), ("Move", (120, 50)), ("End", None)]:
        touches = [dict(zip("xy", workspace.on_screen(*point), strict=True))] if point else []
        devtools.send("Input.dispatchTouchEvent", {"type": f"touch{step}", "touchPoints": touches})
    for step, point in [("Pressed", (170, 20)), ("Moved", (220, 60)), ("Released", (220, 60))]:
        x, y = workspace.on_screen(*point)
        pen = {"pointerType": "pen", "button": "left", "x": x, "y": y}
        devtools.send("Input.dispatchMouseEvent", {"type": f"mouse{step}", **pen})
    _, box = submitted(workspace)
    assert corners(box) == [[150, 20], [200, 60]]


def test_tracing_follows_a_crack_in_one_undo_step(workspace_for, annotator, project):
    grey = np.full((192, 320), 130, np.uint8)
    cv2.polylines(grey, [np.array([[30, 100], [160, 40], [290, 100]])], False, (50,), 2)
    [frame] = make_frames(project, 1, image=cv2.imencode(".png", grey)[1].tobytes())
    workspace = workspace_for(annotator).open().shows(frame)
    workspace.press("t")

    def saves_a_bent_line(request):
        return request.method == "PUT" and len(request.post_data_json["shapes"][0]["points"]) > 2

    with workspace.page.expect_request(saves_a_bent_line):
        workspace.click((30, 100), (290, 100))
    workspace.press("Control+z")
    workspace.has_shapes(0)
    workspace.press("Control+y")
    [line] = submitted(workspace)
    assert min(y for _, y in line["points"]) == pytest.approx(40, abs=4)
    workspace.is_in_state("empty")


def test_a_huge_frame_with_imported_masks_is_shown_and_edited(workspace_for, expert, project):
    size = width, height = 5000, 12000
    grey = np.full((height, width), 60, np.uint8)
    grey[6000:] = 200
    [frame] = make_frames(project, 1, image=cv2.imencode(".jpg", grey)[1].tobytes())
    outside_lane = np.ones((height, width), np.bool_)
    outside_lane[:, 1000:4000] = False
    ring = np.ones((2000, 2000), np.bool_)
    ring[500:1500, 500:1500] = False
    imported = [
        mask_shape(outside_lane, None),
        mask_shape(ring, class_id(project), top=8000, left=1500),
    ]
    label(frame, expert, imported)

    workspace = workspace_for(expert, size=size).open(f"?frame={frame.pk}").shows(frame, shapes=2)
    assert [workspace.colour_at("picture", 2500, y)[0] for y in (3000, 9000)] == [60, 200]
    covered = [workspace.colour_at("marks", x, 9000)[3] > 0 for x in (500, 1250, 1750, 2500)]
    assert covered == [True, False, True, False]
    workspace.press("e")
    workspace.drag((400, 1000), (400, 5000))
    workspace.press("Enter")
    workspace.page.wait_for_url("**/frames/*/")

    ignored, untouched = Revision.objects.get(status="confirmed").shapes
    assert untouched == imported[1]
    assert (ignored["class_id"], ignored["origin"]) == (None, "edited")
    assert rasterise([ignored], Window(0, 3000, width, 1)).sum() == pytest.approx(2000 - 32, abs=1)
