"""Questions that visitors ask, with their answers."""

from sketch.understanding.draft import Draft
from sketch.understanding.speech import for_visitors, request
from sketch.understanding.words import (
    as_sentence,
    bare,
    capitalised,
    key_words,
    pattern,
    sentences,
    unquoted,
)

_ASKING = "is|are|do|does|can|could|will|should|what|when|where|how|why|who|which|if|whether"
INTRODUCTION = pattern(rf"""(?:(?:add|put|include|have|here's|for|in|to) )*(?:an? |the |this )?
    (?:(?:another|new|common|one more) )?(?:faqs?|q ?(?:&|and) ?a|q(?=:)|question)
    (?: section| entry| item| question)?(?: (?:to|in|for) the (?:faqs?|questions))?
    (?: with| that says| saying| asking| is| add)?(?:[:,] ?| [-–—] | (?=["“]|(?:{_ASKING}|about)\b))
    |(?:\w+ ){{1,4}}?(?:ask|asks|asking|asked|wonder|want to know)(?: us| me)?(?: a lot)?
    (?: is(?= if| whether))?
    (?:[:,] ?| (?=["“]|(?:{_ASKING}|about)\b))""")
ANSWER_FOLLOWS = pattern(r"""\?["”’]?[,.]? |["”][,.]? |\.\s
    |,? (?=(?:and |with |but )?(?:the |an? )?answer\b|(?:so |and )(?:say|tell them)\b)
    |(?:[,;:]| [-–—]) (?:and |but )?|,? and (?=yes\b|no\b|we do\b|they can\b)""")
ANSWER_LEAD = pattern(r"""^(?:(?:and|with|but|so) )?
    (?:(?:the |an? )?answer(?: is| should be|'s)?[:,]?|a:|say|tell them)(?: that)? """)
ASKED_OF_SAYSO = pattern(r"""(?:(?:can|could|would|will) (?:you|we) (?:please |also )?
    (?:add|put|make|change|remove|say|mention|move|show|list|include|write)
    |what do you think|how about|what about)""")
INDIRECT = pattern(
    r"(?:if|whether) (?:(we|i|they|there|it)( are|'re| is|'s| can| need| have to)?\b)?"
)
DIRECT = {"we": "you", "i": "you", "they": "I", "there": "there", "it": "it"}


def read_faq(draft: Draft, text: str) -> bool:
    """Takes the whole phrase, as a question and its answer are often two sentences."""
    text = " ".join(text.split())
    asked = request(text) + ("?" if text.endswith("?") else "")
    if introduction := INTRODUCTION.match(asked):
        asked = asked[introduction.end() :]
    else:
        first, *others = sentences(text) or [""]
        if not (others and first.endswith("?")) or ASKED_OF_SAYSO.search(first):
            return False
        if not pattern(rf"(?:{_ASKING})\b").match(first):
            return False
        asked = text
    at_mark = pattern(r"""\?["”’]?[,.]? """).search(asked)
    split = at_mark or ANSWER_FOLLOWS.search(asked)
    if split is None:
        if not (introduction and pattern(rf"[\"“]?(?:{_ASKING})\b").match(asked)):
            return False
        _add(draft, asked, "")
        draft.remarks.append("Tell me the answer: “The answer is …”.")
        return True
    question, answer = asked[: split.start()], ""
    for sentence in sentences(asked[split.end() :]):
        if sentence.endswith("?") and answer:
            _add(draft, question, answer)
            question, answer = sentence, ""
        else:
            answer = f"{answer} {sentence}".strip()
    _add(draft, question, answer)
    return True


def answer_last(draft: Draft, sentence: str) -> bool:
    section = draft.content.first("faq")
    lead = pattern(r"the answer(?: to that)?(?: is| should be|'s)[:,]?(?: that)? ").match(sentence)
    if not (lead and section and section.items):
        return False
    item = next((each for each in section.items if not each.text), section.items[-1])
    draft.write(f"{item.id}.text", as_sentence(unquoted(sentence[lead.end() :])))
    return True


def _add(draft: Draft, question: str, answer: str) -> None:
    question = _direct(bare(question.strip('"“”‘’?').removeprefix("Q: ")))
    answer = as_sentence(unquoted(for_visitors(ANSWER_LEAD.sub("", answer.lstrip("-–— ")))))
    section = draft.section("faq")
    for item in section.items:
        if key_words(item.title) == key_words(question):
            draft.write(f"{item.id}.text", answer or item.text)
            return
    draft.add_item(section, question, text=answer)


def _direct(question: str) -> str:
    """ "if we take cards" is asked as "Do you take cards?"."""
    if match := INDIRECT.match(question):
        rest = question[match.end() :].strip()
        who, verb = DIRECT.get((match[1] or "").lower()), (match[2] or "").strip(" '’").lower()
        rest = pattern(r"\btheir\b").sub("my", rest) if who == "I" else rest
        if who is None:
            split = pattern(r"(.+?) (is|are|can) (.+)").fullmatch(rest)
            question = f"{split[2]} {split[1]} {split[3]}" if split else rest
        elif verb in ("", "need", "have to"):
            question = " ".join(f"{'does' if who == 'it' else 'do'} {who} {verb} {rest}".split())
        else:
            verb = {"re": "are", "s": "is"}.get(verb, verb)
            question = f"{verb} {'they' if (verb, who) == ('are', 'I') else who} {rest}"
    elif question.casefold().startswith("about "):
        question = f"what {question}"
    return capitalised(pattern(r"\bi\b").sub("I", question)) + "?"
