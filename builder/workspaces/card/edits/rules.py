from builder.records.names import clean_name, find
from builder.records.plan import Plan, PlanAutomation
from builder.records.region import Region
from builder.workspaces.card.edits.revision import Edited, Revision, blaming
from builder.workspaces.card.words import plain_name


def save_rule(plan: Plan, place: int | None, rule: PlanAutomation) -> Edited:
    """Without a name, the rule is called after what it does."""
    revision = Revision(plan)
    rules = revision.plan.automations
    rule = rule.model_copy(deep=True)
    with blaming("name"):
        rule.name = clean_name(rule.name, what="The name", required=False)
    rule.name = rule.name or plain_name(rule, plan)
    table = find(revision.draft.schema.tables, rule.object)
    watched = find(table.fields, rule.trigger.field) if table else None
    if watched and not watched.target:
        with blaming("to_value"):
            watched.parse(rule.trigger.to_value, Region())
    if place is None:
        place = len(rules)
        rules.append(rule)
    else:
        rule.key = rules[place].key
        rules[place] = rule
    return revision.finish({("automations", place): "value"})


def remove_rule(plan: Plan, place: int) -> Edited:
    revision = Revision(plan)
    del revision.plan.automations[place]
    return revision.finish()
