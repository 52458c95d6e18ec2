"""One small form for each part of a plan. They only read input; `edits` does the deciding."""

from builder.workspaces.card.forms.base import Address, EditForm
from builder.workspaces.card.forms.fields import FieldForm
from builder.workspaces.card.forms.outline import LinkForm, TableForm, WorkspaceForm
from builder.workspaces.card.forms.rows import RowForm
from builder.workspaces.card.forms.rules import RuleForm

__all__ = ["FORMS", "Address", "EditForm"]

FORMS: dict[str, type[EditForm]] = {
    form.part: form for form in (WorkspaceForm, TableForm, LinkForm, FieldForm, RowForm, RuleForm)
}
