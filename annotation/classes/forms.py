from typing import Any

from django import forms

from annotation.classes.models import LabelClass


class ClassForm(forms.ModelForm):  # type: ignore[type-arg]
    def __init__(self, data: Any, instance: LabelClass) -> None:
        super().__init__(data, instance=instance)
        parent = self.fields["parent"]
        assert isinstance(parent, forms.ModelChoiceField)
        parent.queryset = instance.project.classes.exclude(pk=instance.pk)
        parent.empty_label = "No other class"
        if instance.pk is None:
            del self.fields["archived"]

    class Meta:
        model = LabelClass
        fields = ["name", "colour", "guidance", "parent", "grid_feature", "is_distress", "archived"]
        widgets = {"colour": forms.ColorInput, "guidance": forms.Textarea({"rows": 3})}
        labels = {
            "parent": "Is a kind of",
            "grid_feature": "Counts in the FGSV grid as",
            "is_distress": "This is distress",
        }
        help_texts = {
            "guidance": "Annotators read this in the workspace.",
            "parent": "An alligator crack is a kind of crack, and then counts as one too.",
            "is_distress": "Switch this off for things such as manholes.",
            "archived": "No longer offered for labelling. Existing labels stay.",
        }


class ExampleForm(forms.Form):
    picture = forms.FileField()
    caption = forms.CharField(max_length=200, required=False)
