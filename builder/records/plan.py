"""The plan: a workspace's whole structure as data.

One type is the proposal, the template and the description of what was built. Its parts refer to
each other by name. These classes give only the shape; `validation` decides what can be built.
"""

from pydantic import BaseModel, ConfigDict

SampleValue = str | int | float | bool | list[str] | None


class Part(BaseModel):
    model_config = ConfigDict(extra="ignore")

    key: str | None = None  # Stays the same through a rename.


class PlanField(Part):
    name: str
    label: str = ""
    type: str
    required: bool = False
    options: list[str] = []
    formula: str | None = None
    source_object: str | None = None


class PlanView(Part):
    type: str
    name: str = ""
    group_by: str | None = None


class PlanObject(Part):
    name: str
    description: str = ""
    is_contact: bool = False
    fields: list[PlanField] = []
    sample_rows: list[dict[str, SampleValue]] = []
    views: list[PlanView] = []


class PlanRelation(Part):
    name: str
    label: str = ""
    relation_type: str = "belongsTo"
    source_object: str
    target_object: str


class PlanTrigger(BaseModel):
    type: str
    field: str | None = None
    to_value: str | None = None


class PlanAction(BaseModel):
    type: str
    field: str | None = None
    value: str | None = None
    target_object: str | None = None


class PlanAutomation(Part):
    name: str
    object: str
    trigger: PlanTrigger
    action: PlanAction


class Plan(BaseModel):
    template_name: str
    category: str = ""
    description: str = ""
    objects: list[PlanObject]
    relations: list[PlanRelation] = []
    automations: list[PlanAutomation] = []
