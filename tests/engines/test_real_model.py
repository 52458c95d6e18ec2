import numpy as np
import pytest
from pydantic import BaseModel, Field

from studio.engines import embeddings, registry


class Tables(BaseModel):
    tables: list[str] = Field(min_length=2, max_length=4)


@pytest.mark.real_model
def test_the_local_models_understand_a_brief(settings):
    settings.ENGINE = "local"

    answer = registry.open_session(registry.configured()).ask(
        Tables,
        instruction="List the tables that the author asks for.",
        examples=[("I need Books and Loans.", Tables(tables=["Books", "Loans"]))],
        text="I need Patients and Appointments.",
    )

    assert answer.tables == ["Patients", "Appointments"]
    assert embeddings.available()
    rows = embeddings.embed(["dentist", "teeth clinic", "lorry fleet", "", "عيادة 🙂 " * 900])
    np.testing.assert_allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-5)
    assert rows[0] @ rows[1] > rows[0] @ rows[2] + 0.2
