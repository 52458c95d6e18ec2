import pytest

from tests.any_model import AnyModel
from tests.deployment.faults.production import Author, in_production
from tests.sketch.business.examples import ANSWERS


class Model(AnyModel):
    """It knows one business, and gives `fault` for an answer while that is set."""

    fault = None

    def _answer(self, asked):
        by_fields = {frozenset(answer): answer for answer in ANSWERS.values()}
        known = by_fields.get(frozenset(asked.schema.get("properties", ())))
        return self.fault or known or super()._answer(asked)


@pytest.fixture(scope="package")
def production(tmp_path_factory):
    with Model() as model, in_production(tmp_path_factory.mktemp("faults"), model) as production:
        yield production


@pytest.fixture(scope="package")
def author(production):
    return Author(production.sayso)


@pytest.fixture(autouse=True)
def _mended_model(production):
    yield
    production.model.fault = None
    production.model.release()
