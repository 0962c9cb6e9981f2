from typing import Any

from django import forms

from annotation.review.deciding import DECISIONS, MAX_COMMENT
from annotation.review.models import ReviewPolicy
from fissura.errors import InputError


class PolicyForm(forms.ModelForm[ReviewPolicy]):
    class Meta:
        model = ReviewPolicy
        fields = ["confirm", "spot_check_percent", "second_opinion_percent", "minutes_a_day"]
        labels = {
            "confirm": "An annotator’s label counts",
            "spot_check_percent": "Spot checks (% of frames)",
            "second_opinion_percent": "Labelled twice (% of frames)",
            "minutes_a_day": "Review time (minutes a day)",
        }


class DecisionForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(verdict, verdict) for verdict in DECISIONS])
    comment = forms.CharField(max_length=MAX_COMMENT, required=False)


class WithdrawalForm(forms.Form):
    author = forms.IntegerField(min_value=1, max_value=2**53)
    since = forms.DateField(required=False)
    undo = forms.BooleanField(required=False)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For small forms that show their errors as a message."""
    if not form.is_valid():
        raise InputError(" ".join(f"{form[name].label}: {e[0]}" for name, e in form.errors.items()))
    return form.cleaned_data
