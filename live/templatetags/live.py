from django import template
from django.middleware.csrf import get_token
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from live.pages import Page
from live.parts import Shown

register = template.Library()


@register.simple_tag(takes_context=True)
def live(context: template.Context, name: str, *arguments: object) -> SafeString:
    """A part as it stands, in the element that keeps it up to date."""
    # The page needs the CSRF cookie to ask for its parts.
    get_token(context["request"])
    shown = Shown(name, tuple(map(str, arguments)))
    # Drawing a page must start nothing, so the part is not yet told that anyone is looking.
    drawing = shown.draw(Page.of(context["request"], "hidden"))
    element = '<live-part id="live-{}" data-token="{}" data-stamp="{}">{}</live-part>'
    return format_html(element, name, shown.token(), drawing.stamp, mark_safe(drawing.html or ""))
