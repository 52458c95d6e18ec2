"""Undo and redo."""

from sketch.routing import meaning, purpose
from sketch.routing.clauses import join, split
from sketch.routing.rules import bare, has, is_all
from sketch.routing.steps import Redo, Undo


def version_in(text: str, goal: str) -> tuple[Undo | Redo, str] | None:
    """The step, and any request that follows it."""
    clauses = split(text)
    for at, clause in enumerate(clauses):
        if step := _step(clause.text):
            rest = join([later for later in clauses[at + 1 :] if not _step(later.text)])
            if not has("undo|revert", clause.text) and purpose.new_goal_in(text, goal):
                return None
            return step, rest if has("^<lead>(<edit_verb>|try|go)", rest) else ""
    if not has("<looking_back>", text):
        return None
    label, score = meaning.best("moves", text)
    return (Undo(), "") if label == "undo" and score > 0.45 else None


def _step(text: str) -> Undo | Redo | None:
    if is_all("<before_undo><redo><after_undo>", bare(text)):
        return Redo()
    return Undo() if is_all("<before_undo><undo><after_undo>", bare(text)) else None
