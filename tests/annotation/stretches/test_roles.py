from collections import Counter
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.stretches.planning import GAP_METRES, Layout, Planner
from tests.annotation.imports.folders import jpeg, photos, run, write

drives = st.builds(
    lambda steps, times: list(accumulate(steps * times)),
    st.lists(st.sampled_from([0, 0.5, 1, 2, 5, 40]), min_size=1, max_size=30),
    st.integers(1, 40),
)


def plan(positions, spans=()):
    added = Planner(len(positions)).extend(Layout(spans, GAP_METRES), positions)
    return Layout([*spans, *added], GAP_METRES)


@given(drives, drives)
def test_roles_last_and_held_out_frames_keep_their_distance_in_later_surveys(first, second):
    before = plan(first)
    after = plan(second, before.spans)
    assert [after.role_at(at) for at in first] == [before.role_at(at) for at in first]

    used = [(at, role) for at in sorted(first + second) if (role := after.role_at(at)) != "gap"]
    for (here, role), (there, next_role) in pairwise(used):
        assert None not in (role, next_role)
        assert role == next_role or there - here > GAP_METRES


@given(drives)
def test_at_least_three_quarters_train(positions):
    roles = Counter(map(plan(positions).role_at, positions))
    assert roles["train"] >= 0.75 * len(positions)


@pytest.mark.parametrize("spacing", [0.5, 2, 10])
def test_a_long_survey_has_many_short_held_out_stretches(spacing):
    positions = [step * spacing for step in range(4000)]
    layout = plan(positions)
    roles = Counter(map(layout.role_at, positions))
    assert roles["train"] / 4000 == pytest.approx(0.75, abs=0.02)
    assert roles["test"] > roles["calibrate"] > 150
    assert sum(span.role != "train" for span in layout.spans) >= 15


def test_few_frames_all_train(project, tmp_path):
    assert run(project, write(tmp_path / "a", photos(30)))["roles"] == {"train": 30}


def test_many_small_imports_still_hold_frames_out(project, tmp_path):
    for day in range(8):
        run(project, write(tmp_path / str(day), photos(12, f"{day}-")), survey="May")
    assert {"test", "calibrate"} <= set(project.frames.values_list("role", flat=True))
    assert len(set(project.frames.values_list("position"))) == 96


def roles_along(project, survey):
    frames = project.frames.filter(survey__name=survey).order_by("path")
    return list(frames.values_list("role", flat=True))


def test_a_later_survey_takes_the_roles_of_its_stations(project, tmp_path):
    rows = [f"{n}.jpg,A 1,North,{n * 5}" for n in range(100)]
    folder = write(
        tmp_path / "a",
        photos(100) | {"manifest.csv": "\n".join(["file,road,section,station", *rows])},
    )
    run(project, folder, survey="May")
    run(project, folder, survey="June")

    assert roles_along(project, "May") == roles_along(project, "June")
    blind = project.frames.filter(blind=True)
    assert set(blind.values_list("role", flat=True)) == {"test", "calibrate"}
    assert blind.count() == project.frames.filter(role__in=["test", "calibrate"]).count() / 2


def test_without_stations_a_later_survey_takes_its_roles_by_gps(project, tmp_path):
    for survey, east in {"May": 0, "June": 0.00002}.items():
        files = {f"{n}.jpg": jpeg(position=(50 + n * 0.0001, 11 + east)) for n in range(70)}
        run(project, write(tmp_path / survey, files))
    assert "test" in roles_along(project, "May")
    assert roles_along(project, "May") == roles_along(project, "June")
