import numpy as np
import pytest
from sklearn import metrics as reference

from learning.engine.metrics import Counts, counts_at, curve


@pytest.fixture(params=range(8))
def samples(request):
    """Rounding the scores makes ties, where implementations tend to differ."""
    random = np.random.default_rng(request.param)
    is_distress = random.random(400) < random.uniform(0.05, 0.6)
    scores = 1 / (1 + np.exp(-random.normal(is_distress * 1.5 - 1)))
    return scores.round(1 + request.param % 4), is_distress


def test_the_roc_curve_and_least_ber_agree_with_scikit_learn(samples):
    scores, is_distress = samples
    false_alarms, recall, thresholds = reference.roc_curve(
        is_distress, scores, drop_intermediate=False
    )
    found = curve(scores, is_distress)
    assert found.false_alarm_rate == pytest.approx(false_alarms[1:])
    assert found.recall == pytest.approx(recall[1:])
    assert found.thresholds == pytest.approx(thresholds[1:])
    assert found.least_ber.value == pytest.approx(((1 - recall + false_alarms) / 2).min())


def test_precision_peak_f1_and_average_precision_agree_with_scikit_learn(samples):
    scores, is_distress = samples
    precision, recall, _ = reference.precision_recall_curve(is_distress, scores)
    found = curve(scores, is_distress)
    assert found.precision == pytest.approx(precision[-2::-1])
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    assert found.peak_f1.value == pytest.approx(f1.max())
    assert found.average_precision == pytest.approx(
        reference.average_precision_score(is_distress, scores)
    )


def test_rates_at_a_threshold_agree_with_scikit_learn(samples):
    scores, is_distress = samples
    flagged = scores >= 0.5
    found = counts_at(scores, is_distress, 0.5)
    passes, false_alarms, misses, hits = reference.confusion_matrix(is_distress, flagged).ravel()
    assert found == (hits, false_alarms, misses, passes)
    assert found.precision == pytest.approx(reference.precision_score(is_distress, flagged))
    assert found.recall == pytest.approx(reference.recall_score(is_distress, flagged))
    assert found.f1 == pytest.approx(reference.f1_score(is_distress, flagged))
    assert found.ber == pytest.approx(1 - reference.balanced_accuracy_score(is_distress, flagged))


def test_each_peak_is_reached_at_its_threshold(samples):
    found = curve(*samples)
    assert counts_at(*samples, found.peak_f1.threshold).f1 == pytest.approx(found.peak_f1.value)
    least = found.least_ber
    assert counts_at(*samples, least.threshold).ber == pytest.approx(least.value)


@pytest.mark.parametrize(("scores", "is_distress"), [([], []), ([0.2, 0.7], [False, False])])
def test_without_distress_the_figures_are_zero(scores, is_distress):
    found = curve(scores, is_distress)
    assert (found.distress, found.peak_f1.value, found.average_precision) == (0, 0, 0)
    assert counts_at(scores, is_distress, 0.9) == Counts(0, 0, 0, len(scores))
