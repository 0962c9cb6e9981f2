"""Lists for thousands of choices. Django's own render a template for each option."""

from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class LongList(forms.Select):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = set(self.format_value(value))
        choices: Any = self.choices
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            ((key, " selected" * (str(key) in chosen), label) for key, label in choices),
        )
        own = {"name": name, "multiple": self.allow_multiple_selected}
        every = flatatt(self.build_attrs(self.attrs, attrs) | own)
        return format_html("<select{}>{}</select>", every, options)


class LongListMultiple(LongList, forms.SelectMultiple):
    pass
