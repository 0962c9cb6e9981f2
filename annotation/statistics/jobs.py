from fissura.jobs.kinds import Periodic

COUNT = Periodic(
    "count-changes", "annotation.statistics.counting.catching_up.catch_up_everywhere", seconds=1
)
