"""The questions that routing asks."""

from sketch.routing.steps import Ask
from sketch.scope import Parked, Question


def unpark(idea: Parked, phrase: str) -> Ask:
    text = f"Earlier you said “{idea.subject}” could wait. Put it on the page now?"
    return Ask(Question(text=text, kind="unpark", subject=idea.subject, phrase=phrase))


def change_goal(old: str, new: str, phrase: str) -> Ask:
    if not new:
        return NEW_GOAL
    text = f"That changes what we're making, from “{old}” to “{new}”. Start a new page for it?"
    return Ask(Question(text=text, kind="new_goal", subject=new, phrase=phrase))


def clarify(text: str) -> Ask:
    return Ask(Question(text=text))


NEW_GOAL = clarify("What should the new page be for?")
WHAT_LOOK = clarify("How should it look? Name a colour, or say warmer, calmer or darker.")
WHICH_WAY = clarify("I can't do both at once. Which would you like?")
WHAT_CHANGE = clarify("What would you like to change, and to what?")
