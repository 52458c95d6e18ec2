"""Reading a sentence about a form, a list of records or the agent. Nothing is looked up here."""

from dataclasses import dataclass
from typing import Literal

from sketch.content import Content
from sketch.understanding.speech import ON_THE_PAGE
from sketch.understanding.words import pattern

Verb = Literal[
    "add_form", "add_service", "add_list", "add_agent",
    "remove_form", "remove_list", "remove_agent",
    "ask", "stop_asking", "require", "excuse", "relabel", "move_field", "set_button", "set_thanks",
    "show", "hide",
]  # fmt: skip


@dataclass(frozen=True)
class Wish:
    verb: Verb
    what: str = ""
    where: str = ""  # Words for the form, the list or the table that is meant.
    to: str = ""
    # "Remove the gift box" is about a form only if the form has such a field.
    is_certain: bool = True


_ADD = r"""(?:add(?: in)?|include|put(?: in| up)?|create|insert|embed|stick|pop|set up|build|make
    |show|have(?! a chat$)
    |give (?:me|us|it)|(?:how|what) about(?: adding)?|there should be
    |(?:i|we|it|the page)(?:'d| would)?(?: also| really)? (?:wants?|needs?|like)(?: to have)?)"""
_REMOVE = r"""(?:remove|delete|drop|lose|scrap|ditch|hide|get rid of|take (?:out|off|away|down)
    |(?:i|we) (?:don't|do not|no longer) (?:need|want)|no need for)"""
_PEOPLE = r"""(?:people|them|everyone|anyone|visitors|customers|clients|guests|patients|parents
    |students|members|users|folks)"""
_LET = rf"""(?:(?:let|allow|enable|(?:i|we)(?:'d like| would like| want| need)) {_PEOPLE}
    (?: to)?(?: be able to)?|{_PEOPLE} (?:should|must|needs? to) be able to
    |can {_PEOPLE}(?= .*(?:online|here)$)
    |(?:{_ADD} (?:a way|somewhere|a place)|make it possible)(?: for {_PEOPLE})? to
    |give {_PEOPLE} a way to)"""
_SENDING = r"""(?:book|reserve|order|enquire|inquire|apply|register|enrol+|sign up|subscribe
    |join (?:the|our|my)|rsvp|request|get in touch|(?:contact|message|write to) (?:us|me)
    |ask for a quote
    |(?:send|leave|submit|make|place|give|schedule)(?: us| me)? (?:an? |their |some )?
    (?:enquir|inquir|message|booking|reservation|appointment|order|request|feedback|review|details
    |application|question)\w*)"""
_NAME = r"(?:(?!(?:about|of|on|in|to|for|with|that|and|section|saying)\b)[\w’\x27&-]+ ){0,4}?"
_FORM = rf"(?:the|that|this|our|my) (?P<where>{_NAME})form"
_LIST = rf"(?:the|that|this|our|my) (?P<where>{_NAME})(?:list|table)"
_AGENT = r"""(?:(?:live |web |ai )?chat(?: ?bot| box| widget| button| window| bubble| assistant
    | agent)?|bot|assistant|agent)"""
_SOURCE = r"(?:table|view|workspace|crm|database|records)"
_FIELD = r"(?:field|box|question)s?"
_NEEDED = r"(?:required|mandatory|compulsory|a must)"
_TO_SAY = r"(?:to (?:say|read)|to|say|read)"

ANYWHERE: tuple[tuple[Verb, str], ...] = (
    (
        "add_form",
        rf"""(?:{_ADD} (?:(?:an?|another|the|our|my|some) )?|(?:an?|another) )(?P<what>{_NAME})form
        (?: section)?(?P<where>,? (?:for|to|so|that|which|where|with|asking|linked|connected|tied
        |called|from|into|using|{_PEOPLE} can)\b.*|:.*)?""",
    ),
    (
        "add_agent",
        rf"{_LET} (?:chat|talk|speak) (?:to|with) (?:the|our|my|an?) (?P<what>.*){_AGENT}",
    ),
    ("add_agent", rf"{_LET} chat(?: (?:to|with) (?:us|me))?(?: online| here)?"),
    (
        "add_agent",
        rf"{_ADD} (?:(?:an?|the|our|my) )?(?P<what>{_NAME}){_AGENT}(?P<to> (?:called|named) .+)?",
    ),
    (
        "add_form",
        rf"{_LET} (?P<what>{_SENDING}\b(?!.*\b(?:by|via|over the|in person|ring|call)).*)",
    ),
    (
        "add_service",
        rf"""(?:{_ADD}|(?:(?:i|we)(?:'d like| want| need) to )?(?:take|accept|allow|enable))
        \s(?P<what>online \w+|\w+s online)""",
    ),
    (
        "add_list",
        rf"""(?:{_ADD}|list|display|pull in) (?P<what>.+?),? (?:from|using|out of|based on)
        \s(?P<where>.*\b{_SOURCE}\b.*)""",
    ),
    (
        "add_list",
        rf"""(?:{_ADD}|list|display) (?:an? list of )?(?:the|our|my)
        \s(?P<where>{_NAME}(?:table|view)(?: (?:of|in) .+)?)(?P<what> as an? .*list)?""",
    ),
    ("add_form", rf"(?:connect|link|hook)(?: it| this| the page| up)* to (?P<where>.*\b{_SOURCE})"),
    ("add_list", rf"{_ADD} an? live (?P<what>.*list\b.*)"),
)
WITH_A_FORM: tuple[tuple[Verb, str], ...] = (
    ("stop_asking", rf"(?:{_REMOVE}|take) (?P<what>.+?) (?:from|off|out of|on|in) {_FORM}"),
    ("remove_form", rf"(?:{_REMOVE} |take ){_FORM}(?: off| out| down| away| section)?"),
    ("stop_asking", rf"{_REMOVE} (?P<what>.+?) (?:field|box)s?"),
    (
        "stop_asking",
        rf"""(?:{_FORM} (?:should|need)(?:n't| not)|don't|do not|no need to|stop|never)
        \sask(?:ing)?(?: {_PEOPLE})? (?:for|about) (?P<what>.+?)(?: any ?more)?""",
    ),
    ("ask", rf"(?:add|put|include) (?P<what>.+?) (?:to|on|in|into) {_FORM}"),
    ("ask", rf"{_ADD} an? (?:(?:field|box) for (?P<to>.+)|(?P<what>.+) field)"),
    (
        "ask",
        rf"""(?:(?:{_FORM}|it|we) (?:should|must|needs? to) |(?:make|have|get) (?:it|the form)
        (?: to)? )?(?:also )?(?:ask(?: {_PEOPLE})? (?:for|about|(?=(?:what|which|when|how)\b))
        |(?:(?:i|we) (?:also )?(?:need|want)|collect|get|capture)(?= their)) ?(?P<what>.+?)
        (?: (?:on|in) the form)?""",
    ),
    ("excuse", rf"make (?P<what>.+?)(?: {_FIELD})? (?:optional|not {_NEEDED})"),
    (
        "excuse",
        rf"""(?P<what>.+?)(?: {_FIELD})? (?:(?:should|can) be optional
        |(?:should not|shouldn't|needn't|(?:doesn't|does not) (?:have|need) to) be {_NEEDED})""",
    ),
    ("require", rf"require (?P<what>.+?)(?: {_FIELD})?"),
    ("require", rf"make (?P<what>.+?)(?: {_FIELD})? {_NEEDED}"),
    ("require", rf"(?P<what>.+?)(?: {_FIELD})? (?:should|must|has to|needs to) be {_NEEDED}"),
    (
        "relabel",
        r"(?:rename|relabel|change|call) (?P<what>.+?) (?:field|label|box)(?: to| as)? (?P<to>.+)",
    ),
    (
        "move_field",
        r"""(?:move|put) (?P<what>.+?) (?:field|box)
        \s(?P<to>(?:before|above|after|below|under) .+|first|last|to the (?:top|end|bottom))""",
    ),
    (
        "set_button",
        rf"""(?:change|set|make|have) (?:{_FORM}(?:'s)?|the (?:send|submit)) button(?: text)?
        \s{_TO_SAY}:? (?P<to>.+)""",
    ),
    (
        "set_button",
        rf"(?:{_FORM}(?:'s)?|the (?:send|submit)) button should (?:say|read) (?P<to>.+)",
    ),
    (
        "set_thanks",
        rf"""(?:(?:change|set|make|have) the thank[- ]?(?:you|s)(?: message| text| note)? {_TO_SAY}
        |the thank[- ]?(?:you|s)(?: message| text| note)? should (?:say|read|be)
        |(?:after|when|once) (?:{_PEOPLE}|they|someone)(?: have| has|'ve)? (?:send|sent|submit)\w*
        (?: it| the form)?,? (?:say|show|tell them)):? (?P<to>.+)""",
    ),
)
WITH_A_LIST: tuple[tuple[Verb, str], ...] = (
    ("hide", rf"(?:{_REMOVE}|don't show) (?P<what>.+?) columns?(?: (?:from|in|on) {_LIST})?"),
    ("remove_list", rf"{_REMOVE} {_LIST}"),
    ("show", rf"(?:add|show|include) (?P<what>.+?) columns?(?: (?:to|in|on) {_LIST})?"),
    ("show", rf"(?:add|include) a column for (?P<what>.+?)(?: (?:to|in|on) {_LIST})?"),
    ("show", rf"show (?P<what>.+?) (?:in|on) {_LIST}"),
)
WITH_AN_AGENT: tuple[tuple[Verb, str], ...] = (
    ("remove_agent", rf"(?:{_REMOVE}|take|turn off) (?:the|our|my|that) {_NAME}{_AGENT}(?: off)?"),
)
# Every shape above has one of these. Most phrases have none, and are spared the rest.
CUES = pattern(rf"""\b(?:form|chat\w*|bot|assistant|agent|online|{_SOURCE}|list|columns?|fields?|box
    |label|ask\w*|their|optional|require|{_NEEDED}|button|thank\w*|sen[dt]s?|submit\w*|let|allow|enable|able
    |possible|way|place|somewhere|can {_PEOPLE}
    |{_PEOPLE} to)\b""")
CERTAIN = pattern(rf"""\b(?:form|fields?|label|columns?|their|chat\w*|bot|button|thank\w*|{_LET}
    |(?:from|to|using) .*{_SOURCE})\b""")
PLACE = pattern(r""",? (?:at the (?:bottom|end)|in the corner|(?:to|on|in) (?:it|there))\b
    |(?:,? (?:too|as well|now|any ?more))+$| (?<=form )(?:here|somewhere)\b""")
OFF_THE_POINT = pattern(rf"(?! somewhere (?:for|to) ){ON_THE_PAGE.pattern}")
ON_THIS_PAGE = pattern(r" (?:on|through|from) (?:the|this|my|our) (?:page|site|website)$")
WITH_A_FIRST_FORM = pattern(rf",? (?:with|and|including) (?P<form>an? {_NAME}form)\W*$")


def read(sentence: str, content: Content) -> Wish | None:
    """The sentence is without its courtesies. "Ask for their age" means nothing without a form."""
    if not CUES.search(sentence):
        return None
    said = sentence.rstrip("?!")
    if pattern(rf"can {_PEOPLE}\b").match(said):
        said = ON_THIS_PAGE.sub(" online", said)
    plain = PLACE.sub("", OFF_THE_POINT.sub("", said))
    for verb, shape in (
        *(WITH_A_FORM if content.first("form") else ()),
        *(WITH_A_LIST if content.first("list") else ()),
        *(WITH_AN_AGENT if content.assistant else ()),
        *ANYWHERE,
    ):
        dictates = verb in ("set_button", "set_thanks", "relabel")
        if match := pattern(shape).fullmatch(sentence if dictates else plain):
            words = {name: (text or "").strip() for name, text in match.groupdict().items()}
            is_certain = verb != "add_service" and bool(CERTAIN.search(said))
            return Wish(verb, **words, is_certain=is_certain)
    return None


def warm() -> None:
    for _, shape in (*ANYWHERE, *WITH_A_FORM, *WITH_A_LIST, *WITH_AN_AGENT):
        pattern(shape)


def without_first_form(text: str) -> tuple[str, str]:
    """ "A page for my café, with a booking form" is a page, and then a request for a form."""
    if found := WITH_A_FIRST_FORM.search(text):
        return text[: found.start()], f"add {found['form']}"
    return text, ""
