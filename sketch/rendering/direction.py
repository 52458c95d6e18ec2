"""Which way a page reads. Its words decide, since its language may never have been set."""

from collections import Counter
from unicodedata import bidirectional

from sketch.content import Content

SAMPLE = 600


def direction_of(content: Content) -> str:
    sample = "".join(content.texts().values())[:SAMPLE]
    classes = Counter(map(bidirectional, sample))
    return "rtl" if classes["R"] + classes["AL"] > classes["L"] else "ltr"
