from annotation.geometry.shapes import box
from annotation.statistics.counting.catching_up import catch_up
from annotation.statistics.ledger import load_ledger
from annotation.statistics.records import columns_in, records
from annotation.statistics.scope import Scope
from tests.support.factories import class_id, make_frames, make_survey, noise_jpeg

# 1 cm a pixel: a frame is 4 m wide and 2 m long, and the lane's strips start at x = 50, 150, 250.
TOP_DOWN = {"view": "top_down", "mm_per_pixel": 10, "lane_left": 0.125, "lane_right": 0.875}
IMAGE = noise_jpeg((400, 200))


def figures(project, **scope):
    catch_up(project.pk)
    ledger = load_ledger(Scope(project, **scope)).in_name_order()
    return records(ledger, columns_in(project, ledger))


def only(project, **scope):
    [row] = figures(project, **scope)
    return row


def top_down_frames(project, stations, survey=None, **fields):
    survey = survey or make_survey(project, **TOP_DOWN)
    return [
        make_frames(project, 1, survey=survey, image=IMAGE, position=at, station_m=at, **fields)[0]
        for at in stations
    ]


def mark(project, name, corners=(10, 10, 30, 20), origin="drawn"):
    return box(corners, name and class_id(project, name), origin)


def line(project, name, *points, width=3):
    return {
        "kind": "polyline",
        "class_id": class_id(project, name),
        "points": [list(point) for point in points],
        "width": width,
        "origin": "drawn",
    }
