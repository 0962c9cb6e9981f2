"""Django finds an app's models here; each subject keeps its own."""

import annotation.classes.models
import annotation.exports.models
import annotation.imports.models
import annotation.labels.models
import annotation.predictions.models
import annotation.queue.models
import annotation.review.models
import annotation.roads.models
import annotation.statistics.models
import annotation.stretches.models
import annotation.workspace.models  # noqa: F401
