"""What a model says about its answer: that there is no solution, or that it takes an answer back.

Any words that are neither leave the answer standing.
"""

import re

from points24.llm.reading.prose import Found, sums_in
from points24.rules.judge import MAX_LENGTH

# These are statements about the hand. "I can't solve it" is one about the model.
_NO_SOLUTION = re.compile(
    r"(?=[nicu无無没沒不算])(?:"  # the first letters, for speed
    r"\bno[_-]?solutions?\b|\b(?<!I have )no (?!other|\w+er )(?:\w+ ){0,2}?(?:solutions?|way|expression|combination)\b"
    r"|(?:impossible|not possible)(?! for me)|unsolvable|not solvable"
    r"|(?:can ?not|can['’]t|unable to|not able to) (?:be (?:solved|made|reached|obtained|formed|achieved|done)"
    r"|(?:make|reach|get|obtain|form|achieve)(?: to| exactly| (?:a|the) \w+(?: value)?(?: of)?){0,2} +\d)"
    r"|(?:not|n['’]t) (?:exist|have (?:a|any) solution)|[无無]解|[没沒]有解|不存在(?!其[他它])|不可能"
    r"|(?:算不出|(?:无法|不能)[^，。\n]{0,20}?[得算凑][到出成])[^，。\n\d]{0,4}\d)",
    re.I,
)
_PLAIN_CLAIM = re.compile(
    r"(?:(?:^|\bthere is |\bthere's )no solution|^impossible|^unsolvable|[无無]解)"
    r"(?=(?: (?:for|with|to) (?:this|these) \w+)? ?(?:[.!,。！，]|$))",
    re.I | re.M,
)
_NOTHING = re.compile(r"\W*(?:none|null|n/a|no|无)\W*$", re.I)
_DOUBT = re.compile(r"\b(?:maybe|perhaps|might|whether|not sure|at first)\b|[?？]|也许|是否", re.I)
# Before a claim, these make it a condition, a memory or an echo of the prompt.
_NOT_STATED = re.compile(
    r"""\b(?:if|without|otherwise|seemed|looked|nothing is)\b|\bor ["“']|如果|没有括号|不[用加]""", re.I
)
_DENIAL = re.compile(r"(?:\bnot|n['’]t|\bnever|不是|并非)(?: \w+ly| be| true that(?: there is| it is)?)? *\Z", re.I)
_SENTENCE_END = re.compile(r"[\n.!?。！？]")
_CLAUSE_END = re.compile(r"[\n.!,;。！，；]")

_IT = r"(?:that|this|which|it)(?: one)?(?: is| was|['’]s)? (?:still |also )?"
_REJECTING_CLAUSES = (
    r"(?:no|nope|wrong|incorrect|I was wrong|不对|不行|错了|错误)(?= *(?:[\n.!,;)。！，；]|\Z))",
    rf"{_IT}(?:wrong|incorrect|invalid|fails|failed)",
    rf"(?:{_IT}|is )?too (?:low|high|small|big|large|much|far)",
    rf"(?:{_IT}|is )?(?:not|isn['’]t) (?:quite )?(?:right|correct|valid|it\b|enough|equal|(?P<not>\d+))",
    rf"(?:{_IT})?(?:does not|doesn['’]t|won['’]t) (?:work|equal|make|give)",
    r"这[个样]?[也还]?是?(?:不对|不行|错)|太[大小]|不等于|再试|再想",
    r"(?:now )?(?:let me|let['’]s|let us|I['’]ll) try (?:again|another|a different|something)(?! (?:hand|one|set))",
    r"(?:try|next)[:：]\W*(?:\d|\Z)|result[:：] ?(?P<result>-?\d+)",
    r"I take (?:that|it) back|scratch that|I (?:can ?|could )not (?:solve it|find (?:one|a solution))",
)
# Each of those must begin a clause. So "tell me if this is wrong" rejects nothing.
_REJECTION = re.compile(
    r"\A *[?？](?!\W*(?:yes|是|对))|[≠✗✘❌]|(?:\A|(?<=[\n.!?,;:(>—–→。！？，；：]))[ *]{0,5}"
    rf"(?:(?:but|however|so|wait|oops|hmm|actually|但是?|不过),? ?){{0,3}}(?:{'|'.join(_REJECTING_CLAUSES)})",
    re.I,
)
_MORE_SEARCH = re.compile(
    r"\bwait\b|\b(?:let me|let['’]s) (?:try|check|think|see|re|keep|double|look|verify)|\blet me\s*\Z|等等|再[试想]",
    re.I,
)


def claims_in(text: str, start: int = 0) -> list[Found]:
    """Find where the text states that the hand has no solution."""
    return [Found(*claim.span(), None) for claim in _NO_SOLUTION.finditer(text, start) if _is_stated(claim)]


def is_a_claim(text: str) -> bool:
    """Tell whether the text says that there is no solution, and gives no expression."""
    return len(text) <= MAX_LENGTH and bool(_NOTHING.match(text) or claims_in(text)) and not sums_in(text)


def is_a_plain_claim(claim: Found, text: str) -> bool:
    """Tell whether a claim says nothing more than that there is no solution. Only such a one overrules an answer."""
    return bool(_PLAIN_CLAIM.search(text, max(0, claim.start - 20)))


def is_denied(text: str, start: int) -> bool:
    """Tell whether "not" stands before this place."""
    return bool(_DENIAL.search(text, max(0, start - 40), start))


def rejects(words: str, target: int) -> bool:
    """Tell whether the words after an expression take it back. "Not 25" and "Result: 24" do not."""
    clauses = _REJECTION.finditer(words)
    return any(clause["not"] in (None, str(target)) and clause["result"] != str(target) for clause in clauses)


def searches_on(words: str) -> bool:
    """Tell whether the words after a claim show that the model is still looking."""
    return bool(_MORE_SEARCH.search(words))


def _is_stated(claim: re.Match[str]) -> bool:
    text, (start, end) = claim.string, claim.span()
    before = _SENTENCE_END.split(text[max(0, start - 80) : start])[-1]
    after = _CLAUSE_END.split(text[end : end + 80])[0]
    return not (_DENIAL.search(before) or _NOT_STATED.search(before) or _DOUBT.search(f"{before} {after}"))
