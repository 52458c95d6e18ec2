import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from sketch.access import page_of
from sketch.editing import add_picture
from sketch.look import Style
from sketch.starting import start_from
from tests.sketch.pages.samples import florist, photograph


@pytest.fixture
def shop(owner):
    """The owner's page, with one picture."""
    design = start_from(florist(), Style(), title="Wild Stem", creation_key="k", actor=owner)[0]
    return add_picture(page_of(design), SimpleUploadedFile("shop.jpg", photograph()), actor=owner)
