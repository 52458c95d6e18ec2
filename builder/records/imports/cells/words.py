"""Words for yes, no and nothing, and the checks of addresses and phone numbers."""

import re
from collections.abc import Callable

from builder.records.fields import texts
from studio.errors import Invalid

YES = """true yes y t 1 on x checked ✓ ✔ ✔️ ☑ ✅
    ja wahr oui vrai sí si sim verdadero vero waar да 是 نعم"""
NO = """false no n f 0 off unchecked ☐ ✗ ✘ ❌
    nein falsch non faux não nao falso nee onwaar нет 否 لا"""
TICKS = dict.fromkeys(YES.split(), True) | dict.fromkeys(NO.split(), False)
# Empty where a number, a date or an address is expected. In text they are text.
NOTHING = frozenset(
    spelling
    for word in ("null", "(null)", "n/a", "na", "n.a.", "NaN", "NaT", "none", "nil", "(blank)")
    for spelling in (word, word.lower(), word.upper(), word.title())
) | {"", "-", "--", "–", "—", "$-", "$ -", "0000-00-00", "0000-00-00 00:00:00"}
NOTHING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!"}

# Values that are plainly right, or plainly wrong, skip the field type's own check.
# The commonest form of each comes first, as it is matched several times faster.
LONG_HOST = r"(?:[A-Za-z0-9]{1,30}(?:-[A-Za-z0-9]{1,15}){0,2}\.){1,3}[A-Za-z]{2,20}"
HOST = rf"(?:[A-Za-z0-9]{{1,30}}\.[A-Za-z]{{2,20}}|{LONG_HOST})"
PLAIN_EMAIL = re.compile(rf"[\w+-]{{1,30}}(?:\.[\w+-]{{1,30}}){{0,3}}@{HOST}", re.ASCII)
PLAIN_PHONE = re.compile(r"\+?\(?[0-9](?:[0-9]{2,20}|(?:(?:\) |[ .-])?[0-9]){2,20})")
PLAIN_URL = re.compile(rf"https?://{HOST}(?:/[\w./?=&%#-]{{0,500}})?", re.ASCII)


PLAIN = {"email": PLAIN_EMAIL, "phone": PLAIN_PHONE, "url": PLAIN_URL}


def are_plain(kind: str, cells: list[str]) -> bool:
    """Whether each cell is empty, or an address of this kind just as it stands."""
    plain = kind in PLAIN and all(map(PLAIN[kind].fullmatch, filter(None, cells)))
    return plain and NOTHING.isdisjoint(filter(None, cells))


def read_tick(cell: str) -> bool | None:
    return TICKS.get(cell.lower())


def _checked(
    plain: re.Pattern[str], possible: str, kind: texts.Text
) -> Callable[[str], str | None]:
    could_be = re.compile(possible, re.DOTALL).match

    def read(cell: str) -> str | None:
        if plain.fullmatch(cell):
            return cell
        if len(cell) > kind.limit or "\x00" in cell or not could_be(cell):
            return None
        try:
            return kind.check(cell)
        except Invalid:
            return None

    return read


ADDRESSES = {
    "email": _checked(PLAIN_EMAIL, "[^@]+@", texts.Email()),
    "phone": _checked(PLAIN_PHONE, r"\W*\d", texts.Phone()),
    "url": _checked(PLAIN_URL, r"\w+://|[^@ ]+\.[^\W\d][^@ /]*(/|$)", texts.Url()),
}
