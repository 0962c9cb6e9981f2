import numpy as np

from learning.inspection.bounds import most_damaged
from learning.inspection.models import Audit
from learning.inspection.snapshot import Snapshot
from learning.inspection.verdict import Verdict


def weigh(audit: Audit, now: Snapshot) -> Verdict:
    """Whatever is not known counts against the survey, so the bound holds at any moment."""
    covered, sampled = np.isin(now.ids, audit.population), np.isin(now.ids, audit.sample)
    answered = now.ids[sampled & now.opened].tolist()
    hits, unanswered = int((sampled & now.damaged).sum()), audit.size - len(answered)
    most = most_damaged(len(audit.population), audit.size, hits + unanswered, audit.level)
    uncovered = int((~covered & ~now.opened).sum())
    return Verdict(
        recall_asked=audit.recall,
        frames=len(now.ids),
        never_opened=int((~now.opened).sum()),
        found=int(now.damaged.sum()),
        sample=audit.size,
        unanswered=unanswered,
        hits=hits,
        not_blind=sum(not all(label.blind for label in now.labels[pk]) for pk in answered),
        uncovered=uncovered,
        most_missed=min(most - hits, int((covered & ~now.opened).sum())) + uncovered,
    )
