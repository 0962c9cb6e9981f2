"""From import to statistics on real roads, with real workers, as three people in Chromium."""

import csv
import re
import shutil
from collections import Counter

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.support.installation import PASSWORD, Account, Installation
from benchmarks.support.services import wait_until
from tests.browser.workspace.driver import Workspace

SECTIONS = {"010BDF0018": 28, "070BDF0010": 26, "070BDF0050": 24}
INSIDE = "tests.browser.loop.inside"
PATIENT = 180_000


def mask_of(image):
    return image.replace("images/", "masks/").replace(".jpg", ".png")


@pytest.fixture
def survey(road_data, tmp_path):
    source, folder = road_data / "dnit-df", tmp_path / "surveys" / "dnit"
    with (source / "manifest.csv").open() as file:
        rows = [row for row in csv.reader(file) if row[2] in ("section", *SECTIONS)]
    names = [f"images/{name}" for name, *_ in rows[1:]]
    for name in [*names, *map(mask_of, names), "masks/classes.csv"]:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, folder / name)
    with (folder / "manifest.csv").open("w") as file:
        csv.writer(file).writerows(rows)
    return folder


@pytest.fixture(params=["embedded", "fleet"])
def site(request, tmp_path, survey):
    names = ("postgres", "redis") if request.param == "fleet" else ()
    env = {
        "FISSURA_IMPORT_ROOTS": str(survey.parent),
        "FISSURA_STARTER": "off",  # the starter model has trained on these very frames
        "OMP_NUM_THREADS": "1",  # other tests run beside this one
    }
    with Installation(tmp_path / "site", *map(request.getfixturevalue, names), env=env) as site:
        yield site.start()


@pytest.mark.timeout(600)
def test_the_whole_loop(site, survey, new_page):
    admin = create_first_admin(new_page(site.url), site)
    annotator = invite(admin, new_page(site.url), "annotator")
    expert = invite(admin, new_page(site.url), "expert")
    api = site.api(Account("admin", PASSWORD, create_token(admin)))
    api.patch("learning/settings/", json={"steps": 30, "labels_per_round": 3}).raise_for_status()

    import_without_labels(admin, survey)
    assert len(api.get("frames/?state=unlabelled").json()["results"]) == sum(SECTIONS.values())

    labelled = label_frames(annotator, api, survey, 19)
    assert api.get("learning/status/").json()["labels_until_training"] == 1
    assert api.get("jobs/?kind=train").json()["results"] == []
    labelled += label_frames(annotator, api, survey, 1)

    decide(expert, api, 1, "Approve")
    wait_until(lambda: is_rescored(api), "the workers to re-score the pool")
    check_the_queue_follows_model_1(site, api)
    assert len(api.get("jobs/?kind=train").json()["results"]) == 1  # not again on the same labels

    api.patch("learning/settings/", json={"steps": 10}).raise_for_status()  # it will be rejected
    labelled += label_frames(annotator, api, survey, 8)
    before = site.call(f"{INSIDE}.pool")
    decide(expert, api, 2, "Reject")
    assert api.get("learning/status/").json()["active_model"] == 1
    assert is_rescored(api)
    assert site.call(f"{INSIDE}.pool") == before

    check_statistics(admin, site, api, labelled)
    admin.get_by_role("link", name="Jobs").click()
    expect(admin.get_by_role("row").filter(has_text="Train").first).to_contain_text("Done")
    assert api.get("jobs/?state=failed").json()["results"] == []
    assert "Traceback" not in site.log


def create_first_admin(page, site):
    link = wait_until(lambda: re.search(r"http\S+/setup/\S+", site.log), "the one-time link")
    page.goto(link[0])
    page.get_by_label("Username").fill("admin")
    return choose_password(page)


def choose_password(page):
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button").click()
    page.wait_for_url("**/p/default/**")
    page.goto("about:blank")  # an open workspace would claim frames
    return page


def invite(admin, page, role):
    admin.goto("/p/default/people/")
    admin.get_by_label("Username").fill(role)
    admin.get_by_label("Role", exact=True).select_option(role)
    admin.get_by_role("button", name="Add", exact=True).click()
    page.goto(admin.get_by_label("One-time link").input_value())
    return choose_password(page)


def create_token(page):
    page.goto("/account/")
    page.get_by_label("What it is for").fill("Checks")
    page.get_by_role("button", name="Create token").click()
    return page.get_by_label("Your new token").input_value()


def import_without_labels(page, folder):
    page.goto("/p/default/imports/")
    page.get_by_label("Or a folder on the server").fill(str(folder))
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Import the frames without labels").check(timeout=PATIENT)
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_role("link", name="See the frames")).to_be_visible(timeout=PATIENT)


def label_frames(page, api, survey, count):
    """Box each frame's cracks where its mask has them. Returns (section id, has a crack)."""
    workspace, labelled = Workspace(page).open(), []
    for _ in range(count):
        expect(workspace.root).to_have_attribute("data-frame-id", re.compile(r"\d"))
        frame_id = workspace.root.get_attribute("data-frame-id")
        frame = api.get(f"frames/{frame_id}/").json()
        workspace.size = frame["width"], frame["height"]
        mask = survey / mask_of(frame["path"])
        rows, columns = np.nonzero(np.asarray(Image.open(mask)) == 1)
        has_crack = len(rows) > 0 and min(np.ptp(rows), np.ptp(columns)) > 20
        if has_crack:
            workspace.press("c")
            workspace.drag((columns.min() + 2, rows.min() + 2), (columns.max(), rows.max()))
            workspace.has_shapes(1)
        page.get_by_role("button", name="Submit" if has_crack else "Intact").click()
        expect(workspace.root).not_to_have_attribute("data-frame-id", frame_id)
        labelled.append((frame["section"], has_crack))
    workspace.saved()
    page.goto("about:blank")
    return labelled


def decide(page, api, number, decision):
    wait_until(lambda: api.get("learning/status/").json()["candidate"], "beat to have one trained")
    page.goto("/p/default/models/")
    page.get_by_role("link", name="Review it").click()
    expect(page.get_by_label("Verdict")).to_be_visible(timeout=PATIENT)
    page.get_by_role("button", name=decision).click()
    expect(page.get_by_role("status")).to_contain_text(f"Model {number} is")


def is_rescored(api):
    jobs = api.get("jobs/?kind=score").json()["results"]
    is_idle = all(job["state"] in ("done", "cancelled") for job in jobs)
    return is_idle and api.get("learning/status/").json()["scoring"] is None


def check_the_queue_follows_model_1(site, api):
    entries = site.call(f"{INSIDE}.pool_with_fresh_scores")
    pool = {entry["frame"]: entry for entry in entries if not entry["reserved"]}
    assert {entry["scorer__number"] for entry in pool.values()} == {1}
    assert [entry["inspect"] for entry in pool.values()] == pytest.approx(
        [entry["fresh"] for entry in pool.values()], abs=0.01
    )
    assert len({entry["inspect"] for entry in pool.values()}) > 10

    pool = {frame: entry for frame, entry in pool.items() if not entry["is_held"]}
    survey_id = api.get("surveys/").json()["results"][0]["id"]
    for purpose, query in (("teach", {}), ("inspect", {"survey": survey_id})):
        tasks = api.post("workspace/claim/", json={"count": 8, **query}).json()
        served = [pool[task["frame"]["id"]] for task in tasks if task["purpose"] == purpose]
        ranked = [entry for entry in pool.values() if entry["trains"] or purpose == "inspect"]
        best = sorted((entry[purpose] for entry in ranked), reverse=True)
        assert len(served) >= 4
        assert [entry[purpose] for entry in served] == best[: len(served)]
        held = [task["assignment"] for task in tasks]
        api.post("workspace/leases/", json={"release": held}).raise_for_status()


def check_statistics(page, site, api, labelled):
    names = {section["id"]: section["name"] for section in api.get("sections/").json()["results"]}
    confirmed = Counter(names[section] for section, _ in labelled)
    cracked = Counter(names[section] for section, has_crack in labelled if has_crack)
    assert {
        row["section"]: (row["frames"], row["confirmed"], row["frames_by_class"].get("crack", 0))
        for row in site.json("stats")["sections"]
    } == {name: (frames, confirmed[name], cracked[name]) for name, frames in SECTIONS.items()}

    page.goto("/p/default/sections/")
    ids = {name: section for section, name in names.items()}
    for name, frames in SECTIONS.items():
        row = page.get_by_role("row").filter(has_text=name)
        expect(row.locator(f"[href$='section={ids[name]}']").last).to_have_text(str(frames))
        intact = confirmed[name] - cracked[name]
        for query, count in (("class=1", cracked[name]), ("intact=1", intact)):
            expect(row.locator(f"[href$='{query}']")).to_have_text([str(count)] if count else [])
