"""Telling what is said to Sayso from what is meant for the page."""

from sketch.understanding.words import bare, pattern, unquoted

_PEOPLE = "people|them|everyone|visitors|customers|clients|guests|folks|parents|readers"
_PAGE = r"(?:the|this|my|our) (?:home ?page|page|site|website)"

COURTESY = pattern(rf"""^(?:
    (?:oh|and|also|so|ok(?:ay)?|right|well|now|then|next|actually|sorry|oops|wait|no|yes|yeah|plus
    |by the way|correction|my mistake|one more thing|i forgot|i got that wrong|that's wrong)[,:]\s
    |(?:oh|and|also|so|ok(?:ay)?|now|then|actually|sorry|oops|please|maybe|just|but|i think)\s
    |do (?=add|put|say|mention|include|tell|let)|(?:don't forget|remember) (?:that )?(?=we\b|i\b)
    |(?:can|could|would|will) (?:you|we)(?: please)? |let's |let us |go ahead and\s
    |(?:i|we)(?:'d| would)? (?:also )?(?:like|want|need|love)(?: you)? to\s
    (?=add|put|say|mention|show|list|change|remove|include|have a|tell|let|call|move|rename|make)
    |(?:i|we|you|it|{_PAGE}) (?:should|must|could|might(?: want to)?|needs? to
    |ought to|has to|forgot to)(?: (?:also|probably|really|maybe|perhaps|just))*\s
    (?=add|put|say|mention|show|list|change|remove|include|have a|tell|let|move|rename|explain)
    |(?:i|we)(?:'d like| want| need) (?:it|{_PAGE}) to |it would be (?:good|nice|great) to\s
    |(?:make sure|be sure|remember|don't forget) (?:to|you|it(?= says| mentions))\s
    )+""")
AFTERTHOUGHT = pattern(rf"""(?:,? (?:please|thanks|thank you|by the way|for me|if you can)
    |[,;]? (?:so |and )?(?:please |can you )?(?:add|put|mention|say|include) (?:that|this|those)
    (?: (?:in|on|up|there|too|somewhere|as well))*(?: (?:to )?{_PAGE})?)+[.!?]*$""")
ON_THE_PAGE = pattern(rf" (?:(?:on|to|onto|in|from|off) {_PAGE}|somewhere)\b")
TELLING = pattern(rf"""^(?:
    (?:add|put|include|write)(?: in| on| down| up)?
    (?: (?:an? |some )?(?:short |little |quick )?
    (?:line|note|sentence|bit|paragraph|text|something))?
    (?: (?:that says|which says|saying|to say|explaining|mentioning|about how)(?: that)?| that|:)
    |(?:add|put|include|write)(?= (?:we|i|you|there|it's)\b| ["“])
    |(?:mentions?|says?|state|explain|emphasi[sz]e|point out|make (?:it )?clear)(?: that|:)?
    |it(?:'s| is| (?:needs to|should|must|has to) be) (?:made )?clear that
    |(?:it(?:'s| is|'d be| (?:would|might|may) be) )?(?:probably )?worth
    \s(?:say|mention|add|not|pointing out)(?:ing)?(?: that)?
    |(?:note|show)(?: that|:)|(?:highlight|stress|announce|advertise|promote|introduce)(?: that|:)?
    |(?:tell|remind|ask) (?:{_PEOPLE})(?: that| about| to)?|let (?:{_PEOPLE}) know(?: that| about)?
    |(?:(?:i|we) want )?(?:{_PEOPLE}) (?:should|need to|to) know(?: that| about)?
    ),? """)
REQUEST = pattern(r"^(?:can|could|would|will) (?:you|we)\b")


def request(sentence: str) -> str:
    """The sentence without its courtesies."""
    plain = AFTERTHOUGHT.sub("", COURTESY.sub("", sentence))
    return bare(plain.rstrip("?") if REQUEST.match(sentence) else plain)


def is_telling(sentence: str) -> bool:
    return bool(TELLING.match(ON_THE_PAGE.sub("", sentence)))


def for_visitors(sentence: str) -> str:
    """ "Tell people they can bring dogs" becomes "you can bring dogs"."""
    plain = ON_THE_PAGE.sub("", sentence)
    if not (telling := TELLING.match(plain)):
        return sentence
    words = unquoted(plain[telling.end() :])
    words = pattern(r"^((?:the|our|my) [^,]+), which (is|are)\b").sub(r"\1 \2", words)
    if telling[0].casefold().startswith("introduce"):
        words = f"meet {words}"
    elif pattern(rf"(?:{_PEOPLE}) to $").search(telling[0]):
        words = f"please {words}"
    if pattern(_PEOPLE).search(telling[0]) and pattern(r"they\b").match(words):
        words = pattern(r"\bthe(y|ir)\b").sub(lambda m: "you" if m[1] == "y" else "your", words)
    return words
