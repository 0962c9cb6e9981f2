from django import forms

from fissura.api.ids import MAX_ID
from learning.approval.deciding import MOST_COMMENT


class CommentForm(forms.Form):
    comment = forms.CharField(
        max_length=MOST_COMMENT, required=False, widget=forms.Textarea(attrs={"rows": 2})
    )


class ApprovalForm(CommentForm):
    """Names the report that was on screen."""

    report = forms.IntegerField(min_value=1, max_value=MAX_ID, widget=forms.HiddenInput)
