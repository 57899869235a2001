from django import template

from core import wording

register = template.Library()

register.filter(wording.listed)
register.filter(wording.rounded)
register.filter(wording.signed)
