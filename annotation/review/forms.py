from django import forms

from annotation.review.deciding import DECISIONS, MAX_COMMENT
from annotation.review.models import ReviewPolicy


class PolicyForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ReviewPolicy
        fields = ["confirm", "spot_check_percent", "second_opinion_percent", "minutes_a_day"]
        labels = {
            "confirm": "An annotator’s label counts",
            "spot_check_percent": "Spot checks (%)",
            "second_opinion_percent": "Labelled twice (%)",
            "minutes_a_day": "Minutes a day",
        }


class DecisionForm(forms.Form):
    verdict = forms.ChoiceField(choices=[(verdict, verdict) for verdict in DECISIONS])
    comment = forms.CharField(max_length=MAX_COMMENT, required=False)


class WithdrawalForm(forms.Form):
    author = forms.IntegerField(min_value=1, max_value=2**53)
    since = forms.DateField(required=False)
    undo = forms.BooleanField(required=False)
