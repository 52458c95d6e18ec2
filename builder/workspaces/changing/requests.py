"""From a request in words to an edit of the plan."""

from dataclasses import dataclass

from pydantic import BaseModel

from builder.records.changes.actions import current_plan
from builder.records.changes.merging import rebased
from builder.records.changes.preparing import Edit
from builder.records.loading import schemas_of
from builder.records.models import Workspace
from builder.records.region import Region
from builder.workspaces.card.keys import with_keys
from builder.workspaces.changing.editor import ChangeEditor
from builder.workspaces.changing.reading import RequestReader
from builder.workspaces.planning.details.designing import design_new_tables
from builder.workspaces.planning.interface import Memory, Progress, Proposal
from builder.workspaces.planning.language.vocabulary import words_for
from studio.engines.session import ModelSession
from studio.questions import Question


class Pending(BaseModel):
    """A change that waits for approval, and what was last spoken of."""

    edit: Edit
    table: str | None = None
    field: str | None = None


class Request(BaseModel):
    text: str
    answers: dict[str, str] = {}
    rounds: int = 0  # Of questions about this change.
    refines: Pending | None = None


@dataclass
class Reading:
    pending: Pending
    notices: list[str]
    questions: list[Question]


def read_request(
    model: ModelSession, workspace: Workspace, request: Request, progress: Progress
) -> Reading:
    """For a workspace that was just fetched. Raises `Conflict` if `refines` is out of date."""
    progress.note("Reading your request")
    current, words = current_plan(workspace), words_for(request.text)
    so_far = request.refines or Pending(edit=Edit(plan=current))
    options = so_far.edit.renamed_options
    plan = rebased(so_far.edit.base or current, so_far.edit.plan, current, options)
    memory = Memory(
        language=words.language, business=f"{current.template_name}. {current.description}"[:200]
    )
    proposal = Proposal(plan=plan.model_copy(deep=True), detailed=True, memory=memory)
    editor = ChangeEditor(
        model, proposal, schemas_of([workspace])[0], Region.of(workspace.organisation)
    )
    editor.answers, editor.renamed_options = request.answers, dict(options)
    editor.last_table, editor.last_field = so_far.table, so_far.field
    reader = RequestReader(editor, words)
    reader.read(request.text)
    design_new_tables(model, proposal, progress)
    edit = Edit(plan=with_keys(proposal.plan), base=current, renamed_options=editor.options_left())
    pending = Pending(edit=edit, table=editor.last_table, field=editor.last_field)
    notices = [notice for notice in proposal.notices if notice not in proposal.memory.promises]
    return Reading(pending, notices, reader.questions)
