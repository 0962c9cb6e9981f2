from fissura.jobs.kinds import JobKind, Periodic

EXPORT = JobKind("export", "annotation.exports.downloads.run_export")
TIDY_EXPORTS = Periodic("tidy exports", "annotation.exports.downloads.delete_old", 3600)
