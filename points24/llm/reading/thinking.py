"""How reasoning models mark their thinking. A server that does not know a model passes these marks on in the reply."""

import re

# What opens the thinking, and what the answer begins after.
MARKS = {
    "<think>": "</think>",  # Qwen, DeepSeek, SmolLM3
    "<|channel>thought": "<channel|>",  # Gemma 4
    "<|channel|>analysis<|message|>": "<|channel|>final<|message|>",  # gpt-oss
    "[THINK]": "[/THINK]",  # Magistral
    "<seed:think>": "</seed:think>",  # Seed-OSS
    "<thought>": "</thought>",  # EXAONE Deep
    "<mm:think>": "</mm:think>",  # MiniMax
    "<|START_THINKING|>": "<|END_THINKING|>",  # Command A
    "◁think▷": "◁/think▷",  # Kimi
}
_A_THOUGHT = re.compile("|".join(rf"{re.escape(start)}\s*(?!{re.escape(end)})\S" for start, end in MARKS.items()))


def without_thinking(reply: str, thinking: bool = False) -> str:
    """Give what follows the last thinking, up to any that is never closed.

    `thinking` says that the prompt has opened it, so that a reply with no closing mark is all thinking.
    """
    for end in MARKS.values():
        _, mark, reply = reply.rpartition(end)
        thinking = thinking and not mark
    for start in MARKS:
        reply = reply.partition(start)[0]
    return "" if thinking else reply


def has_thinking(reply: str) -> bool:
    """Tell whether the model has thought. One that is told not to may still write an empty block."""
    return bool(_A_THOUGHT.search(reply))
