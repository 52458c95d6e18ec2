from django import template

from sketch.publishing.actions import standing_of

register = template.Library()
register.filter("standing", standing_of)
