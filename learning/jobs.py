from fissura.jobs.kinds import JobKind, Periodic, Queue

TRAIN = JobKind("train", "learning.training.running.train_round", Queue.MODEL)
COMPARE = JobKind("compare", "learning.approval.comparing.compare_job", Queue.MODEL)
SCORE = JobKind("score", "learning.scoring.running.score_pool", Queue.MODEL)

START_TRAINING = Periodic("start-training", "learning.training.schedule.start_due_rounds", 5)
START_SCORING = Periodic("start-scoring", "learning.scoring.schedule.start_due_sweeps", 3)
REFRESH_REPORTS = Periodic("refresh-reports", "learning.approval.reports.refresh_reports", 20)
TIDY_SCORES = Periodic("tidy-scores", "learning.scoring.schedule.tidy_scores", 900)
MEND_MODELS = Periodic("mend-models", "learning.versions.files.mend_files", 60)
