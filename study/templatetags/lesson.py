from django import template

from study import lesson_offer

register = template.Library()

register.filter("is_offered_the_lesson", lesson_offer.is_open)
