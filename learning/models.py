"""Django finds an app's models here; each subject keeps its own."""

import learning.approval.models
import learning.inspection.models
import learning.scoring.models
import learning.training.models
import learning.versions.models  # noqa: F401
