"""The answer that a model ends on, and the verdict on it."""

from collections.abc import Iterable

from pydantic import ValidationError

from points24.llm.reading.chats import final_text
from points24.llm.reading.lenient import read_leniently
from points24.llm.reading.strict import read_strictly
from points24.llm.reading.thinking import without_thinking
from points24.rules.hand import Hand
from points24.rules.judge import Answer, Verdict, judge


def check_reply(
    reply: object, cards: Iterable[int], target: int = 24, *, strict: bool = False, thinking: bool = False
) -> Verdict:
    """Judge the answer that a model ends on, or its claim that there is none. The reply is text, or a chat's messages.

    `strict` is for training: the reply must end on an <answer> or a \\boxed{} that holds nothing but the answer.
    `thinking` says that the prompt has opened the thinking, so that a reply which never closes it has no answer.
    """
    hand, text = _hand_of(cards, target), final_text(reply, thinking)
    answer = read_strictly(text) if strict else read_leniently(text, hand)
    return judge(answer, hand) if answer else Verdict(reason="unreadable", cause="no_answer")


def read_proposal(reply: str, hand: Hand) -> Answer | None:
    """Give the model's answer, right or wrong; None if the reply holds none."""
    return read_leniently(without_thinking(reply), hand)


def _hand_of(cards: Iterable[int], target: int) -> Hand:
    try:
        if isinstance(target, bool):
            raise ValueError(f"the target must be a whole number, not {target!r}")
        return Hand(cards=tuple(cards), target=target)
    except ValidationError as error:
        wrong = error.errors()[0]
        what = "the target" if wrong["loc"][0] == "target" else "each card"
        raise ValueError(f"{what} must be a whole number, not {wrong['input']!r}") from None
