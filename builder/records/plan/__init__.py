"""The plan: a workspace's whole structure as data.

One type is the proposal, the template and the description of what was built. Its parts refer to
each other by name. These classes give only the shape; `validation` decides what can be built.
"""

from builder.records.plan.base import Part, Shape
from builder.records.plan.rules import PlanAction, PlanAutomation, PlanTrigger
from builder.records.plan.views import PlanView

__all__ = [
    "Part",
    "Plan",
    "PlanAction",
    "PlanAutomation",
    "PlanField",
    "PlanObject",
    "PlanRelation",
    "PlanTrigger",
    "PlanView",
    "SampleValue",
    "Shape",
]

SampleValue = str | int | float | bool | list[str] | None


class PlanField(Part):
    name: str
    label: str = ""
    type: str
    required: bool = False
    options: list[str] = []
    formula: str | None = None
    source_object: str | None = None
    source_column: str | None = None


class PlanObject(Part):
    name: str
    description: str = ""
    is_contact: bool = False
    source_file: str | None = None
    fields: list[PlanField] = []
    sample_rows: list[dict[str, SampleValue]] = []
    views: list[PlanView] = []


class PlanRelation(Part):
    name: str
    label: str = ""
    relation_type: str = "belongsTo"
    source_object: str
    target_object: str
    source_column: str | None = None


class Plan(Shape):
    template_name: str
    category: str = ""
    description: str = ""
    objects: list[PlanObject]
    relations: list[PlanRelation] = []
    automations: list[PlanAutomation] = []
