"""A message in its parts. People put a greeting, a name and a request in one breath."""

import re
from typing import NamedTuple

SUBJECT = (
    r"(?:i|i['’]?[mdv]e?|we|we['’][rdv]e?|my|our|you|it['’]?s|the \w+(?: \w+)? is|can|could|please"
    r"|also|then|wh(?:at|en|ere)(?:['’]?s)?|how|do|does|is|are|e-?mail)\b"
)
BREAK = re.compile(
    rf"""
      (?<=[.!?])(?<!\bDr\.)(?<!\bMr\.)(?<!\bMs\.)(?<!\bSt\.)(?<!\bMrs\.)(?<!\b(?-i:[A-Z])\.)\s+
    | (?:[,;]\s+|\s[-–—/|]\s|\s?[—()]\s?|\n)\s*(?:(?:and|but|so|because)\s)?
    | (?<!\bme)\s(?:and|but|so)\s(?={SUBJECT}) | \sbecause\s
    | \s(?=my\s(?:name|e-?mail|number|phone|mobile)(?:\s\w+)?(?:\sis|['’]s)\b)
    """,
    re.IGNORECASE | re.VERBOSE,
)
BLANK = "·"  # Stands for each letter of a value that has been read, so that places stay the same.
MAX_CLAUSES = 12


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def spans(text: str) -> list[Span]:
    breaks = list(BREAK.finditer(text))
    starts, ends = [0, *(one.end() for one in breaks)], [*(o.start() for o in breaks), len(text)]
    return [Span(*pair) for pair in zip(starts, ends, strict=True) if text[slice(*pair)].strip()]


def clauses(text: str) -> list[str]:
    """The last few, since each is compared with everything that the agent knows."""
    return [span.of(text).strip() for span in spans(text)][-MAX_CLAUSES:]


def blanked(text: str, start: int, end: int) -> str:
    return text[:start] + BLANK * (end - start) + text[end:]
