from builder.records.plan.base import Part, Shape


class PlanTrigger(Shape):
    type: str
    field: str | None = None
    to_value: str | None = None
    offset_days: int | None = None  # After the date; before it if negative.
    hour: int | None = None


class PlanAction(Shape):
    type: str
    field: str | None = None
    value: str | None = None
    target_object: str | None = None
    link: str | None = None
    to: str | None = None
    subject: str | None = None
    body: str | None = None
    url: str | None = None


class PlanAutomation(Part):
    name: str
    object: str
    trigger: PlanTrigger
    action: PlanAction
    only_if: str | None = None  # A formula.
    enabled: bool = True
