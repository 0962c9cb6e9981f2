from pathlib import Path
from tempfile import mkdtemp

from benchmarks.support.services import wait_until

WITH_SAMPLE_JOBS = {"DJANGO_SETTINGS_MODULE": "tests.fissura.jobs.settings"}


class GatedJob:
    """A job in a real installation that runs until the test lets it finish."""

    def __init__(self, site, account, *, on_model_queue=False, messages=1):
        self.api, self.gate = site.api(account), Path(mkdtemp(dir=site.folder))
        function = "tests.fissura.jobs.samples.enqueue_gated"
        self.id = site.call(function, str(self.gate), on_model_queue, messages)

    @property
    def starts(self):
        return len(list(self.gate.glob("start-*")))

    def wait_for_start(self, number):
        wait_until(lambda: self.starts >= number, f"start {number} of the job")

    def wait_for(self, state):
        def row_in_state():
            row = self.api.get(f"jobs/{self.id}/", headers={"Connection": "close"}).json()
            return row.get("state") == state and row

        return wait_until(row_in_state, f"the job to be {state}")

    def finish(self):
        (self.gate / "open").touch()
        return self.wait_for("done")
