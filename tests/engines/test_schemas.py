import json
from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from studio.engines.providers import schemas
from tests.engines.providers import check_strict


class Email(BaseModel):
    kind: Literal["email"]
    default: str = Field("", max_length=10)


class Wait(BaseModel):
    kind: Literal["wait"]
    days: int = Field(gt=0)


class Rule(BaseModel):
    action: Annotated[Email | Wait, Field(discriminator="kind")]
    words: list[Annotated[str, Field(max_length=10)]] = Field(max_length=3)


def trim(words):
    text = json.dumps({"action": {"kind": "email", "default": ""}, "words": words})
    return Rule.model_validate_json(schemas.trimmed(text, Rule)).words


def test_unions_and_properties_named_like_keywords_survive():
    schema = schemas.portable(Rule)

    check_strict(schema)
    assert len(schema["properties"]["action"]["anyOf"]) == 2
    assert schema["$defs"]["Email"]["properties"] == {
        "kind": {"type": "string", "enum": ["email"]},
        "default": {"type": "string", "description": "At most 10 characters."},
    }


def test_a_free_form_object_is_refused_rather_than_sent_empty():
    class Row(BaseModel):
        values: dict[str, str]

    with pytest.raises(TypeError, match="list of pairs"):
        schemas.portable(Row)


@given(st.lists(st.text(max_size=20), max_size=6))
def test_trimming_keeps_the_start_and_changes_nothing_that_fits(words):
    kept = trim(words)

    assert len(kept) == min(len(words), 3)
    for before, after in zip(words, kept, strict=False):
        storable = before.replace("\0", "")
        assert after == storable if len(storable) <= 10 else storable.startswith(after)
