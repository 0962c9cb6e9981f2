from datetime import datetime

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html

register = template.Library()


@register.simple_tag
def icon(name: str) -> str:
    """A Lucide icon, by its name."""
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def swatch(colour: str) -> str:
    # An SVG fill, because the content security policy forbids inline styles.
    return format_html(
        '<svg class="swatch" viewBox="0 0 12 12" aria-hidden="true">'
        '<rect width="12" height="12" rx="3" fill="{}"/></svg>',
        colour,
    )


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, name: str, label: str, symbol: str, badge: str = "") -> str:
    """A sidebar link, marked as current on its page and on those below it."""
    url = reverse(name, args=[context["project"].slug] if "project" in context else [])
    return format_html(
        '<a href="{}" aria-current="{}">{}<span>{}</span>{}</a>',
        url,
        "page" if context["request"].path.startswith(url) else "false",
        icon(symbol),
        label,
        format_html('<span class="badge accent">{}</span>', badge) if badge else "",
    )


@register.filter
def percent(share: float | None, digits: int = 0) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


@register.filter
def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:,.1f} h"


@register.filter
def seconds_until(start: datetime, end: datetime) -> float:
    return (end - start).total_seconds()
