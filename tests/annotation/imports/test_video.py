from io import BytesIO

import av
import numpy as np
import pytest

from annotation.images.decode import decode
from fissura.errors import InputError
from tests.annotation.imports.folders import problems, run, write

NORTH_PER_METRE = 1 / 111_195
# Seconds and metres of a drive that waits at a light from the first second to the third.
DRIVE = [(0, 0), (1, 10.5), (2, 10.5), (3, 10.5), (4, 31)]


def video(created=None, rotation=0):
    """Four seconds at ten frames a second. A frame's brightness is five times its number."""
    file = BytesIO()
    with av.open(file, "w", format="mp4") as container:
        if created:
            container.metadata["creation_time"] = created
        stream = container.add_stream("mpeg4", rate=10, width=64, height=48)
        stream.set_display_rotation(rotation)
        for number in range(40):
            picture = np.full((48, 64, 3), number * 5, np.uint8)
            picture[:8, :8] += np.uint8(60 if rotation else 0)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="rgb24")))
        container.mux(stream.encode())
    return file.getvalue()


def fixes(drive):
    return [(f"2024-05-03T09:30:0{s}Z", 50 + metres * NORTH_PER_METRE) for s, metres in drive]


def gpx(drive):
    points = (f'<trkpt lat="{lat}" lon="11"><time>{t}</time></trkpt>' for t, lat in fixes(drive))
    return f'<gpx version="1.1"><trk><trkseg>{"".join(points)}</trkseg></trk></gpx>'


def table(drive):
    return "Zeit;Lat;Lon\n" + "".join(
        f"{t};{lat};11\n".replace(".", ",") for t, lat in fixes(drive)
    )


def test_a_video_is_sampled_by_time_and_a_second_import_adds_nothing(project, tmp_path):
    path = write(tmp_path, {"drive.mp4": video()}) / "drive.mp4"
    run(project, path, every_seconds=1)

    frames = list(project.frames.order_by("position"))
    assert [frame.path for frame in frames] == [f"drive.mp4/0000{n}0.jpg" for n in range(4)]
    assert [decode(f.open()).mean() for f in frames] == pytest.approx([0, 50, 100, 150], abs=3)
    assert run(project, path, every_seconds=1)["frames_known"] == 4


@pytest.mark.parametrize(("name", "track"), [("drive.gpx", gpx), ("drive.csv", table)])
def test_a_video_with_a_track_is_sampled_by_distance(project, tmp_path, name, track):
    files = {"drive.mp4": video("2024-05-03T09:30:00Z"), name: track(DRIVE)}
    summary = run(project, write(tmp_path / "May", files))

    frames = list(project.frames.order_by("position"))
    assert [frame.station_m // 5 for frame in frames] == [0, 1, 2, 3, 4, 5]
    assert frames[-1].latitude == pytest.approx(50 + frames[-1].station_m * NORTH_PER_METRE)
    assert summary["problems"] == []


def test_a_phone_held_upright_gives_upright_frames(project, tmp_path):
    run(project, write(tmp_path / "May", {"a.mov": video(rotation=-90)}), every_seconds=9)
    picture = decode(project.frames.get().open(), grey=True)
    assert picture.shape == (64, 48)
    assert picture[:8, -8:].mean() > 50  # the mark has turned clockwise, to the top right


def test_the_videos_clock_says_where_on_the_track_it_begins(project, tmp_path):
    files = {"a.mp4": video("2024-05-03T09:30:03Z"), "track.gpx": gpx([(0, 0), (9, 90)])}
    run(project, write(tmp_path / "May", files))
    assert project.frames.order_by("position")[0].station_m == pytest.approx(30, abs=0.1)


def test_what_is_wrong_with_a_track_is_said(project, tmp_path):
    folder = write(tmp_path / "May", {"a.mp4": video()})
    with pytest.raises(InputError, match="needs a GPX or CSV track"):
        run(project, folder, every_metres=2)
    with pytest.raises(InputError, match=r"a\.gpx: A track needs at least two points"):
        run(project, write(folder, {"a.gpx": gpx(DRIVE[:1])}))
    summary = run(project, write(folder, {"a.gpx": gpx(DRIVE)}))
    assert "start together" in problems(summary, "note")["a.mp4"]
