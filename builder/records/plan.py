"""The plan: a workspace's whole structure as data.

One type is the proposal, the template and the description of what was built. Its parts refer to
each other by name. These classes give only the shape; `validation` decides what can be built.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

SampleValue = str | int | float | bool | list[str] | None


class Shape(BaseModel):
    model_config = ConfigDict(extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {name: value for name, value in data.items() if value is not None}
        return data

    @field_validator("value", "to_value", mode="before", check_fields=False)
    @classmethod
    def _rule_value_is_text(cls, value: Any) -> Any:
        return str(value).lower() if isinstance(value, int | float) else value


class Part(Shape):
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


class Plan(Shape):
    template_name: str
    category: str = ""
    description: str = ""
    objects: list[PlanObject]
    relations: list[PlanRelation] = []
    automations: list[PlanAutomation] = []
