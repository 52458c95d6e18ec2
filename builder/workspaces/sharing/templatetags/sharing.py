from django.template import Library

from builder.workspaces.sharing.reading import plan_in

register = Library()
register.filter("current_plan", plan_in)
