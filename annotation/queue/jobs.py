from fissura.jobs.kinds import JobKind

STEER = JobKind("steer", "annotation.queue.steering.run_steering")
