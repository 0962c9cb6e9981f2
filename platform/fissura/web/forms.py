from typing import Any

from django.forms import BaseForm
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from fissura.errors import InputError


class Renderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it also binds a form that was sent empty."""
    return request.POST if request.method == "POST" else None


def cleaned(form: BaseForm) -> dict[str, Any]:
    """For a small form whose errors go into a message and not beside its fields."""
    if not form.is_valid():
        raise InputError(" ".join(str(text) for texts in form.errors.values() for text in texts))
    return form.cleaned_data
