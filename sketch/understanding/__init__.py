"""Turning a phrase into small changes to a page's words. It never sees the style.

Code reads what it can and quotes the author. The model says where a statement belongs and writes
short connecting copy, which is checked against what the author said.
"""

from sketch.understanding.commands.documents import use_documents
from sketch.understanding.draft import Draft
from sketch.understanding.model import Model, NeedsModel, warm
from sketch.understanding.opening import address, include, open_page
from sketch.understanding.phrases import understand

__all__ = [
    "Draft",
    "Model",
    "NeedsModel",
    "address",
    "include",
    "open_page",
    "understand",
    "use_documents",
    "warm",
]
