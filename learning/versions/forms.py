from django import forms

from learning.training.models import SETTINGS, Plan


class PlanForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Plan
        fields = SETTINGS


class ImportModelForm(forms.Form):
    file = forms.FileField(
        label="Model file", widget=forms.FileInput(attrs={"accept": ".safetensors"})
    )
