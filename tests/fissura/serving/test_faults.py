"""The quick cases of `python -m benchmarks faults`. Killed workers are in test_serve.py."""

from benchmarks.faults import faults
from benchmarks.faults.scene import scene
from benchmarks.support.services import Postgres

QUICK = (
    faults.restart_postgres,
    faults.fill_disk,
    faults.stop_redis,
    faults.repeat_messages,
    faults.remove_image,
)


def test_labels_and_jobs_survive_a_run_of_faults(postgres, redis, tmp_path):
    # A server of its own, since other tests use the one that the fixture found.
    with Postgres() as crashing, scene(tmp_path, 3, crashing, redis) as stage:
        chosen = [
            fault
            for fault in faults.faults_for(stage)
            if fault.strike in QUICK or fault.name == "kill -9 web during import"
        ]
        assert len(chosen) == len(QUICK) + 1
        outcome = stage.endure(chosen)
    assert {harm: cases for harm, cases in outcome.harm.items() if cases} == {}
    assert stage.crowd.repeats > 0
