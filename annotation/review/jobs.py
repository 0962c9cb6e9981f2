from fissura.jobs.kinds import JobKind

WITHDRAW = JobKind("withdraw-labels", "annotation.review.withdrawal.run_withdrawal")
