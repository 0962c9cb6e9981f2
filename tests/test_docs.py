import re
import subprocess
import sys
from pathlib import Path

import pytest

from annotation.synthetic import write_demo
from benchmarks.support.installation import Installation

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_api_example_uploads_a_survey(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    survey = write_demo(tmp_path / "demo", width=256, frames_per_section=2).last_year
    with Installation(tmp_path / "site") as site:
        [admin] = site.create_users({"admin": "admin"})
        env = {"FISSURA_URL": site.start().url, "FISSURA_TOKEN": admin.token}
        command = [sys.executable, "-c", example, survey]
        printed = subprocess.check_output(command, env=env, text=True)
    assert [line.split()[-1] for line in printed.splitlines()] == ["2"] * 7
