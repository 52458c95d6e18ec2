"""The English words by which a description is sorted. Other languages are translated first."""

from sketch.understanding.words import pattern

PAGE = r"(?:web ?sites?|(?:web|home|landing)[ -]?pages?|page|site|one-pager|online presence)"
FORM = r"(?:(?:contact|enquiry|inquiry|booking|order|quote|request|sign-?up|web|online) )?form"
AGENT = r"""(?:chat ?bot|bot|(?:(?:chat|ai|virtual|online) )?assistant|live chat|chat(?! (?:to
    |with)\b)
    |(?:chat|ai|virtual|support|service) (?:agent|receptionist|helper)|(?<=an )agent
    |(?<=the )agent)"""
TABLES = r"""(?:crm|database|workspace|back[ -]office|kanban|pipeline|tracker|spreadsheets?
    |(?:these|following|with) tables|tables? (?:for|of)(?! \d| (?:two|four|six|up to)\b)
    |(?:a|one) (?:\w+ )?(?:board|list|record|system|place|way) (?:of|for|to)|somewhere to
    |something to(?= (?:keep|track|manage|organi[sz]e|log|record)))"""
KEEPING = r"""(?:keep(?:ing)? (?:better )?(?:track|tabs|records?|a (?:list|record)|on top)
    |stay on top|track(?:ing)?|manage
    |organi[sz]e
    |log|record|store)"""
WANT = r"""(?:(?:(?:i|we)(?:'d| would|'ll| will)? (?:also |just |really |only |still )?
    (?:want|need|(?:(?<=d )|(?<=also )|(?<=just )|(?<=really ))(?:like|love)|could (?:do with|use))
    |(?:i'm|we're|i am|we are) (?:looking for|after)|(?:can|could) (?:you|i|we) (?:\w+)
    |(?:build|make|give|get|create|set) (?:me|us)|help (?:me|us))\b)"""

NAMED_PART = {
    "page": pattern(
        rf"\b(?:{PAGE}|{FORM}|(?:book|order|enquire|up) online)\b(?! (?:visits?|surveys?)\b)"
    ),
    "agent": pattern(rf"\b{AGENT}\b"),
    "tables": pattern(rf"\b(?:{TABLES}|{KEEPING})\b"),
}
_THEY_SHOULD = (
    r"(?:customers|clients|people|visitors|guests|they) (?:should|must|need to) be able to"
)
WANTING = pattern(rf"\b(?:{WANT}|{_THEY_SHOULD})")
# These are seldom meant for visitors, so a sentence that has one is a wish however it is put.
ABOUT_SOFTWARE = pattern(rf"""\b(?:(?<!on )(?<!on-)(?<!building ){PAGE}|(?<!for a ){AGENT}|crm
    |database|kanban|tracking|keep (?:track|a list|records))\b""")
_PART = rf"(?:{PAGE}|{FORM}|{AGENT}|{TABLES})"
_A_PART = rf"(?:(?:an?|the|some|no|my|our) )(?:[\w-]+,? ){{0,3}}?{_PART}|{_PART}"
# A wish needs no "I want" where it opens with the part: "A website and a chatbot, please".
OPENS_WITH_A_PART = pattern(rf"""(?:(?:and|also|plus|please|just|then|oh|finally),? )*
    (?:(?:need|want|add|build|make|create|set up|include|(?:on|in|for)(?= the )) )?
    (?:(?:to )?{KEEPING}\b(?! (?:your|record)\b)|(?:exactly )?(?:these )?tables\b(?=:)
    |(?:{_A_PART})\b(?! (?:is|address)\b:? \S+\.\w|: ?\S+\.\w))""")
NEXT_WISH = pattern(rf"""(?:[,;:]|,? (?:and|or(?= through| by)|plus|but|so|as well as
    |along with|[-–—+&])
    |,? with(?= (?:an?|no) (?:\w+ ){{0,2}}{AGENT}\b)),?(?: (?:also|then|maybe|ideally|just|only))?\s
    (?={WANT}|{_THEY_SHOULD}|(?:need|want|would like) |to {KEEPING}\b|{KEEPING}\b (?!(?:their
    |your)\b)
    |(?:i|we) (?:don't|do not|already)
    |(?:(?:have|let|put|add|get|build|make|create|set up|through|by) )?(?:{_A_PART})\b)""")
REFUSING = pattern(rf"""\b(?:no|without|skip|drop|remove|forget|leave out|get rid of|not
    |(?:don't|do not|won't) (?:really )?(?:need|want)|no need for)
    \s(?:(?:an?|the|any|for|new|public) )*(?:chat )?(?P<parts>(?:{PAGE}|{AGENT})
    (?:,? (?:or|and|nor) (?:(?:an?|the|no) )?(?:{PAGE}|{AGENT}))?)\b(?!'s)
    (?=\s*(?:$|[.,;!]|[-–—]|(?:is |are )?(?:needed|please|for now|yet|thanks|at all|either|though
    |just|only|as|because|and|but|after all)\b))""")
LACKING = pattern(r"\b(?:have|got|has|there's|there is) (?:still )?$")
HAS_A_PAGE = pattern(rf"\balready (?:have|got) (?:an?|our|my) (?:own )?{PAGE}\b")

TROUBLE = pattern(r"""\b(?:(?:i|we)(?:'m|'re| am| are|'ve)? (?:(?:keep|always|often|constantly
    |just) )*
    (?:los[et]|losing|miss(?:ed|ing)?|forget\w*|struggl\w+|drowning|swamped|never know|waste)
    |(?:gets?|getting) (?:lost|missed|forgotten|mixed up)|keeps? (?:ringing|calling|asking|phoning)
    |forget|los(?:e|ing) track
    |mess|messy|chaos|nightmare|fed up|(?:sick|tired) of|on paper|sticky notes
    |in my head|spreadsheets?|(?:at the moment|right now|currently),? (?:i|we|it|everything)
    |no-shows|double[- ]book\w+|(?:have|got) no (?:web ?)?site|not (?:very )?(?:techn
    |good with))""")
PRIVATE = pattern(r"""\b(?:turn ?over|revenue|margins?|profits?|budget|salar(?:y|ies)|wages|debts?
    |owe[sd]?|costs? (?:me|us)|(?:i|we) (?:pay|earn|spend)|password|confidential|between us
    |(?:don't|do not|never) (?:publish|put|show|list))\b""")
GOES_ON = pattern(r"(?:and |also,? )?(?:it|that)(?: also)? (?:should|must|can|could|needs?|has to)")
INSTRUCTING = pattern(r"""(?:please )?(?:never|don't|do not|always (?!open)|tell|hand|pass
    |be (?!\w+ed)
    |sound|greet|if (?:someone|somebody|a \w+|they|people|anyone)\b)""")
PLEASANTRY = pattern(r"(?:hi|hello|hey|good \w+|thanks|thank you|cheers|please|help)(?: \w+)?\W*")
# What follows is for visitors, though it stands in a wish.
TELLING = pattern(r"""\b(?:says?|saying|mentions?|mentioning|knows?|tells? \w+|shows?|showing)
    (?: that)? (?=(?:we|i|our|it's)\b|\w+(?: \w+){0,3} (?:is|are|costs?) )
    |\b(?:prices|rates|hours|number|email)(?::| \(| [-–—]) ?""")
