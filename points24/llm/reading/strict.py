"""The reading for a training reward. It guesses nothing: the reply ends on an enclosure, which holds only an answer."""

import re

from points24.llm.reading.enclosures import last_enclosure
from points24.llm.reading.markup import END_TOKEN
from points24.rules.answers.tokens import bare
from points24.rules.judge import MAX_LENGTH, Answer

CLAIMS = (
    "no solution",
    "there is no solution",
    "none",
    "impossible",
    "unsolvable",
    "n/a",
    "无解",
    "没有解",
    "無解",
    "沒有解",
)
# Any other closing tag may be the end of thinking, after which the answer has yet to come.
_CLOSING_MARKUP = re.compile(
    r"\\end\{[a-z]{1,20}\*?}|\\right|</(?:answer|solution|response|output|p|b|strong|code|pre|div|span)>", re.I
)
_PUNCTUATION = re.compile(r"""[\s.,;:!?…'"’”»)\]}\-–—。，、；：！？）」』】$*_`\\]*""")
_LETTER = re.compile(r"[^\W\d]")


def read_strictly(text: str) -> Answer | None:
    """Give what the <answer> or \\boxed{} at the end holds, for the judge to read whole; None if there is none."""
    enclosure = last_enclosure(text)
    if not (enclosure and enclosure.is_closed and enclosure.content):
        return None
    if not _PUNCTUATION.fullmatch(_CLOSING_MARKUP.sub("", END_TOKEN.sub("", text[enclosure.end :]))):
        return None  # the model has gone on, so that was a draft
    content = enclosure.content
    if " ".join(content.replace("_", " ").lower().split()).rstrip(".。") in CLAIMS:
        return Answer(expression=None, author="model")
    return None if _has_a_label(content[:MAX_LENGTH]) else Answer(expression=content, author="model")


def _has_a_label(content: str) -> bool:
    """Find words that the judge would forgive a player, such as "answer:", or a pasted prompt like "not me> "."""
    first_letter = _LETTER.search(content)
    return first_letter is not None and not bare(content)[: first_letter.end()].endswith(first_letter[0])
