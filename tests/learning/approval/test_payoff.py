import pytest

from learning.approval.payoff import learning_curve
from learning.versions.models import Version
from tests.support.learning import make_candidate


@pytest.mark.parametrize(
    ("history", "advice"),
    [
        ({3: 0.5}, "too early"),
        ({20: 0.5, 35: 0.7}, "too early"),
        ({20: 0.4, 100: 0.6, 150: 0.69, 210: 0.7}, "still pays. From 100 to 210"),
        ({20: 0.4, 500: 0.79, 1100: 0.8}, "bring little. From 500 to 1,100"),
    ],
)
def test_the_advice_rests_on_the_last_doubling_of_labels(project, history, advice):
    assert learning_curve(project) is None
    for frames, f1 in history.items():
        version = make_candidate(project)
        Version.objects.filter(pk=version.pk).update(origin="trained", labelled_frames=frames)
        version.reports.create(verdict="same", f1=f1)
    curve = learning_curve(project)
    assert advice in curve.advice
    assert len(curve.chart["lines"][0]["dots"]) == len(history)
