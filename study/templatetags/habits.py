from django import template

from study.presentation.habits import Habits

register = template.Library()
register.simple_tag(lambda user: Habits(user), name="habits_of")
