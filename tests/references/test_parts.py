from hypothesis import given
from hypothesis import strategies as st

from studio.references.parts import Part, in_parts


def test_a_part_stays_under_its_heading_and_breaks_between_paragraphs():
    text = "Hello.\n# Returns\nKeep the receipt.\n\nUse the same box.\n## Sale items\nNo returns."

    assert in_parts(text, 30) == [
        Part("", "Hello."),
        Part("Returns", "Keep the receipt."),
        Part("Returns", "Use the same box."),
        Part("Sale items", "No returns."),
    ]


@given(st.text("ab。.!- \n\t", max_size=300), st.integers(1, 60))
def test_parts_fit_the_limit_and_lose_no_word(text, limit):
    parts = in_parts(text, limit)

    assert all(len(part.text) <= limit for part in parts)
    assert "".join("".join(part.text for part in parts).split()) == "".join(text.split())
