from contextlib import suppress

from django import template
from django.apps import apps
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag(takes_context=True)
def from_each_app(context: template.Context, name: str) -> SafeString:
    """Include `APP/name` for each app that has such a template, in the order of INSTALLED_APPS."""
    assert context.template
    found = []
    for app in apps.get_app_configs():
        with suppress(template.TemplateDoesNotExist):
            found.append(context.template.engine.get_template(f"{app.label}/{name}"))
    return mark_safe("".join(part.render(context) for part in found))
