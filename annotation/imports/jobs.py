from fissura.jobs.kinds import JobKind, Periodic

IMPORT = JobKind("import", "annotation.imports.handlers.run_import")
UNDO_IMPORT = JobKind("undo import", "annotation.imports.handlers.run_undo")
TIDY_IMPORTS = Periodic("tidy imports", "annotation.imports.tidying.tidy", 3600)
