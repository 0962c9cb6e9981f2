from dataclasses import replace

import numpy as np
import pytest

from fissura.errors import InputError
from fissura.progress import silent
from learning.engine.paper.comparison import Comparison
from learning.engine.paper.detectors import detector_for
from learning.engine.paper.gaps import read_gaps
from learning.engine.paper.patchsets import load_patches
from learning.engine.paper.rows import ROWS
from learning.engine.paper.runs import Budget
from tests.learning.engine.paper.chunks import write_chunks

pytestmark = pytest.mark.usefixtures("small_speed_frames")


@pytest.fixture
def comparison(tmp_path):
    made = Comparison(tmp_path / "out", "dark lines", Budget(320, 5))
    made.prepare(lambda: read_gaps(write_chunks(tmp_path / "gaps", count=80), 320))
    return made


def test_every_kind_of_detector_learns_and_is_reported(comparison):
    results = comparison.run(["rcd", "crackit", "default"], seeds=1)
    assert all(result.figures["test BER"][0] < 0.1 for result in results.values())
    assert "| RCD, 64 px **(undertrained)** | 1 | 320 |" in comparison.table_path.read_text()
    for name in ("roc.png", "precision-recall.png", "overlays/example-1.rcd.jpg"):
        assert (comparison.folder / name).stat().st_size > 10_000


def test_an_interrupted_comparison_resumes(comparison):
    def stop_at_the_second_seed(done, total, step=""):
        if "seed 1" in step:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        comparison.run(["crackit"], seeds=2, progress=stop_at_the_second_seed)
    comparison.prepare(lambda: pytest.fail("drew the patches again"))
    steps = set()
    results = comparison.run(["crackit"], 2, progress=lambda done, total, step: steps.add(step))
    assert steps == {"CrackIT-style, seed 1"}
    assert len(results["crackit"].runs) == 2


def test_runs_in_other_processes_give_the_same_scores(comparison):
    [run] = comparison.run(["crackit"], seeds=1, jobs=2)["crackit"].runs
    next(comparison.folder.glob("runs/*.npz")).unlink()
    [again] = comparison.run(["crackit"], seeds=1)["crackit"].runs
    assert np.array_equal(run.scores["test"], again.scores["test"])


def test_results_of_different_budgets_are_never_mixed(comparison):
    with pytest.raises(InputError, match="another budget"):
        replace(comparison, budget=Budget(640, 5)).prepare(dict)


def test_a_row_that_needs_more_context_than_there_is_is_refused(comparison):
    with pytest.raises(InputError, match="64 px are too small for rcd-99"):
        comparison.run(["rcd-99"], seeds=1)


def test_the_time_limit_cuts_training_short(comparison):
    train = load_patches(comparison.folder / "patches")["train"]
    assert detector_for(ROWS["default"], 0).fit(train, Budget(10**9, 1e-9), silent) == 128
