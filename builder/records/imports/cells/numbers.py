"""Numbers as people write them: 1.200,50 and $1,200.50, (300) and 15%."""

import re
import unicodedata
from decimal import Context, Decimal
from functools import cache, lru_cache

from babel.numbers import list_currencies

MARKS = ".,"
GAPS = " \u00a0\u202f\u2009'’"
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
FLOAT_DIGITS = Context(prec=15)
PLAIN = {mark: re.compile(rf"[+-]?[0-9]{{1,30}}(\{mark}[0-9]{{1,30}})?") for mark in MARKS}
PARTS = re.compile(
    rf"(?P<before>[^\d.,]{{0,8}}(?:(?<=[a-z])\.\s?)?)(?P<digits>[.,]?\d(?:[\d.,{GAPS}]{{0,50}}\d)?)"
    r"(?P<exponent>[eE][+-]?\d{1,2})?(?P<after>[.,]-|\.?[^\d,]{0,8})"
)
LOCAL_SYMBOLS = {"kr", "zł", "kč", "ft", "lei", "fr", "rs", "rp", "rm", "руб", "грн", "元", "円"}


def read_number(cell: str, mark: str) -> Decimal | None:
    """`mark` is the decimal mark. None if the cell is no number under it."""
    if PLAIN[mark].fullmatch(cell):
        return Decimal(cell if mark == "." else cell.replace(",", "."))
    parts = PARTS.fullmatch(cell.translate(FULL_WIDTH))
    around = parts and _around(parts["before"], parts["after"])
    if not (parts and around and _grouping(mark).fullmatch(parts["digits"])):
        return None
    digits = re.sub(rf"[^\d{mark}]", "", parts["digits"]).replace(",", ".")
    return Decimal(around[0] + digits + (parts["exponent"] or ""))


def unit_of(cell: str) -> str:
    """A number's currency sign or percent sign, if it has one."""
    parts = PARTS.fullmatch(cell.translate(FULL_WIDTH))
    around = parts and _around(parts["before"], parts["after"])
    return around[1] if around else ""


@cache
def _grouping(mark: str) -> re.Pattern[str]:
    group = f"[{MARKS.replace(mark, '')}{GAPS}]"
    indian = r"[1-9]\d?(,\d\d)+,\d{3}|" if mark == "." else ""
    return re.compile(rf"({indian}[1-9]\d{{0,2}}({group}\d{{3}})+|\d*)(\{mark}\d+)?")


@lru_cache(1_000)
def _around(before: str, after: str) -> tuple[str, str] | None:
    """The sign and the unit that surround the digits."""
    after = "" if after in (",-", ".-") else after  # "120,-" is a round sum.
    text = "".join(f"{before}{after}".split()).replace("\u2212", "-").replace("\u2013", "-")
    bracketed = "(" in before and ")" in after
    if bracketed:
        text = text.replace("(", "", 1).replace(")", "", 1)
    if text.count("-") + before.count("+") + bracketed > 1 or "+" in after:
        return None
    unit = text.strip("+-.")
    # "ALL-12" and "TOP-3" are references, although both start with a currency's code.
    if unit and (not _is_unit(unit) or re.fullmatch("[A-Z]{3}-?", before)):
        return None
    return "-" if bracketed or "-" in text else "", unit


def _is_unit(unit: str) -> bool:
    signed = unicodedata.category(unit[-1]) == "Sc" and re.fullmatch("[A-Z]{0,3}.", unit)
    return bool(unit == "%" or signed or unit in _codes() or unit.lower() in LOCAL_SYMBOLS)


@cache
def _codes() -> set[str]:
    return list_currencies()


def without_noise(number: Decimal) -> Decimal:
    """0.30000000000000004 is how a program writes 0.3."""
    return number.normalize(FLOAT_DIGITS)
