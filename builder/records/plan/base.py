from typing import Any

from pydantic import BaseModel, ConfigDict, field_validator, model_validator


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
