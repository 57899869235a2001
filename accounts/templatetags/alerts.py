from django import template

from accounts.alerts import offers

register = template.Library()


@register.simple_tag(takes_context=True)
def alerts_here(context: template.Context) -> offers.State:
    return offers.state(context["request"])
