from benchmarks.support.installation import Installation
from benchmarks.support.services import wait_until
from tests.fissura.jobs.gates import WITH_SAMPLE_JOBS, GatedJob


def test_a_worker_that_finishes_a_job_while_redis_is_down_takes_the_next(redis, tmp_path):
    env = WITH_SAMPLE_JOBS | {"FISSURA_LOG_LEVEL": "info"}
    with Installation(tmp_path, redis=redis, env=env) as site:
        (admin,) = site.create_users({"admin": "admin"})
        site.server = site.spawn("service", "model")
        first = GatedJob(site, admin, on_model_queue=True)
        first.wait_for_start(1)
        redis.stop()
        (first.gate / "open").touch()
        wait_until(lambda: "Connection refused" in site.log, "the worker to miss Redis")
        redis.start()
        second = GatedJob(site, admin, on_model_queue=True)
        second.wait_for_start(1)
        (second.gate / "open").touch()
