"""The reading for a training reward. It guesses nothing: the last enclosure holds an answer and no more, or none."""

import re

from points24.llm.reading.enclosures import last_enclosure
from points24.rules.answers.tokens import bare
from points24.rules.judge import MAX_LENGTH, Answer

CLAIMS = ("no solution", "there is no solution", "none", "impossible", "unsolvable", "无解", "没有解")
_LETTER = re.compile(r"[^\W\d]")


def read_strictly(text: str) -> Answer | None:
    """Give what the last <answer> or \\boxed{} holds, for the judge to read whole; None if there is no such answer."""
    enclosure = last_enclosure(text)
    if not (enclosure and enclosure.is_closed and enclosure.content):
        return None
    content = enclosure.content
    if " ".join(content.replace("_", " ").lower().split()).rstrip(".。") in CLAIMS:
        return Answer(expression=None, author="model")
    return None if _has_a_label(content[:MAX_LENGTH]) else Answer(expression=content, author="model")


def _has_a_label(content: str) -> bool:
    """Find words that the judge would forgive a player, such as "answer:", or a pasted prompt like "not me> "."""
    first_letter = _LETTER.search(content)
    return first_letter is not None and not bare(content)[: first_letter.end()].endswith(first_letter[0])
