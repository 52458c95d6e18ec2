from builder.records.plan.base import Part


class PlanView(Part):
    type: str
    name: str = ""
    group_by: str | None = None
