from builder.records.plan.base import Part, Shape


class PlanTrigger(Shape):
    type: str
    field: str | None = None
    to_value: str | None = None


class PlanAction(Shape):
    type: str
    field: str | None = None
    value: str | None = None
    target_object: str | None = None


class PlanAutomation(Part):
    name: str
    object: str
    trigger: PlanTrigger
    action: PlanAction
