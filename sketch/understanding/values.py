"""The shapes of facts, written or spoken: numbers, money, times, days and contact details."""

from sketch.understanding.words import pattern

_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_NUMBER_WORD = rf"(?:{_TEENS}|{_TENS}|{_UNITS}|hundred|thousand)\b"
_FIGURES = r"\d+(?:[.,]\d+)*"
NUMBER = rf"""(?:(?<![\d.,]){_FIGURES}
    |\b(?:a (?=hundred|thousand))?{_NUMBER_WORD}
    (?:(?:[ -]|(?<=hundred) and ){_NUMBER_WORD}){{0,5}})"""

_SYMBOL = r"(?:[£$€¥₹]|\b(?:GBP|USD|EUR|CHF|AUD|CAD|Rs\.?) ?)"
_CURRENCY = """pounds?|quid|dollars?|bucks|euros?|pence|cents?|rupees|yen|francs|kronor|kroner|kr
    |pesos|rand|dirhams?|gbp|usd|eur|chf"""
MONEY = rf"""(?:{_SYMBOL} ?{_FIGURES}k?(?: ?(?:-|–|to) ?{_SYMBOL}?{_FIGURES})?
    |(?:{NUMBER} ?(?:-|–|to) ?)?{NUMBER} ?(?:[£$€]|(?:{_CURRENCY})\b(?! of\b))
    (?: (?:{_TENS})(?:[ -](?:{_UNITS}))?\b| \d\d\b(?=[,.]|$| and))?
    |\b\d{{1,2}}p\b|\ba (?:fiver|tenner)\b)"""

_HOUR = rf"(?:2[0-4]|[01]?\d|ten|eleven|twelve|{_UNITS})"
_DAYTIME = r"(?: ?[ap]\.m\.?| ?[ap]m\b| o'clock| in the (?:morning|afternoon|evening)| at night)"
TIME = rf"""(?:(?<![£$€\d.:])\b(?:half (?:past )?|(?:a )?quarter (?:past|to) )?{_HOUR}
    (?:[:.h][0-5]\d|[ -](?:thirty|fifteen|forty[ -]five))?(?:{_DAYTIME}{{1,2}}|\b(?![.,]?\d|%))
    |\b(?:noon|midday|midnight)\b)"""

DAY = r"""\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)days?|mon|tues?|weds?|thu(?:rs?)?|fri
    |(?-i:Sat|Sun)|(?<=[-–])(?:sat|sun)|(?:sat|sun)(?= \d|[-–]))\b"""
MONTH = r"""\b(?:january|february|march|april|(?-i:May)|june|july|august|september|october
    |november|december)\b"""

EMAIL = r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
PHONE = r"(?<![\w£$€.-])(?!\d{4}-\d\d-\d\d|\d{4} ?[-–] ?20\d\d\b)\+?\(?\d(?:[ ().-]{0,2}\d){6,14}\b"
_ENDINGS = "com|org|net|co|io|uk|ie|de|fr|es|nl|eu|ca|au|nz|us|info|biz|shop|app|dev|me|example"
WEBSITE = rf"""(?<![\w@.-])(?:(?:https?://|www\.)[^\s,]*[^\s,.!?]
    |[\w-]+(?:\.[\w-]+)*\.(?:{_ENDINGS})\b(?![\w.-]*@)(?:/[^\s,]*[^\s,.!?])?)"""

_VALUE = pattern(rf"""(?P<email>{EMAIL})|(?P<phone>{PHONE})|(?P<money>{MONEY})|(?P<day>{DAY})
    |(?P<month>{MONTH})|(?P<time>(?=\w+(?:[:.]\d\d)?{_DAYTIME}|\d+:\d\d|noon|midday){TIME})
    |(?P<number>(?!one\b){NUMBER}(?:st|nd|rd|th|%)?)""")


def values_in(text: str) -> list[tuple[str, str]]:
    """Each fact in the text, as its type and its words."""
    return [(str(match.lastgroup), match[0]) for match in _VALUE.finditer(text)]


def without_values(text: str) -> str:
    return _VALUE.sub(" ", text)
