import numpy as np

from annotation.statistics.census import Census
from learning.inspection.bounds import most_damaged
from learning.inspection.models import Audit
from learning.inspection.verdict import Verdict


def weigh(audit: Audit, now: Census, not_blind: int = 0) -> Verdict:
    """Whatever is not known counts against the survey, so the bound holds at any moment."""
    sampled = np.isin(now.ids, audit.sample)
    hits = int(np.count_nonzero(sampled & now.damaged))
    unanswered = audit.size - int(np.count_nonzero(sampled & now.opened))
    most = most_damaged(len(audit.population), audit.size, hits + unanswered, audit.level)
    never_opened = now.ids[~now.opened]
    covered = int(np.count_nonzero(np.isin(never_opened, audit.population)))
    uncovered = len(never_opened) - covered
    return Verdict(
        recall_asked=audit.recall,
        frames=len(now),
        never_opened=len(never_opened),
        found=int(np.count_nonzero(now.damaged)),
        sample=audit.size,
        unanswered=unanswered,
        hits=hits,
        not_blind=not_blind,
        uncovered=uncovered,
        most_missed=min(most - hits, covered) + uncovered,
    )
