"""How the parts of a plan are spoken of."""

from builder.records.fields import ALL_TYPES
from builder.records.formulas import syntax
from builder.records.limits import MAX_NAME
from builder.records.names import find, fold, label_for
from builder.records.plan import Plan, PlanAutomation, PlanField, PlanObject, PlanRelation
from builder.records.rules import describe
from builder.records.validation import Problem

Column = PlanField | PlanRelation


def label_of(column: Column) -> str:
    return column.label.strip() or label_for(column.name)


def type_label(key: str) -> str:
    return ALL_TYPES[key].label if key in ALL_TYPES else key


def link_phrase(link: PlanRelation) -> str:
    """Such as "the link from Visit to Patient", with its own name where that says more."""
    label = label_of(link)
    called = "" if fold(label) == fold(link.target_object) else f" {label}"
    return f"the link{called} from {link.source_object} to {link.target_object}"


def field_meant(table: PlanObject, reference: str) -> PlanField | None:
    """A formula may name a field by its name or by its label."""
    labelled = [field for field in table.fields if fold(label_of(field)) == fold(reference)]
    return find(table.fields, reference) or (labelled[0] if len(labelled) == 1 else None)


def formula_with_labels(table: PlanObject, formula: str) -> str:
    def label(reference: str) -> str:
        field = field_meant(table, reference)
        if field and field_meant(table, label_of(field)) is field:
            return label_of(field)
        return reference

    return syntax.rewrite(formula, label)


def formula_with_names(table: PlanObject, formula: str) -> str:
    def name(reference: str) -> str:
        field = field_meant(table, reference)
        return field.name if field else reference

    return syntax.rewrite(formula, name)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def cause_of(problem: Problem) -> str:
    """A problem without its opening words about the place, for showing in that very place."""
    return problem.message.split("”: ", 1)[-1]


def plain_name(rule: PlanAutomation, plan: Plan) -> str:
    """The name of a rule that was given none."""
    return capitalised(" ".join(describe(rule, plan).then.split()))[:MAX_NAME].strip()
