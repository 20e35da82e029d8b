"""check_reply as a reward for training. docs/solver.md says how to install it beside a trainer."""

from typing import Any

from points24 import check_reply


def reward(completions: list[Any], nums: list[list[int]], target: list[int], **others: Any) -> list[float]:
    """Score a batch for TRL: GRPOTrainer(reward_funcs=reward), on a dataset with the columns `nums` and `target`."""
    return [float(check_reply(*row, strict=True).correct) for row in zip(completions, nums, target, strict=True)]


def compute_score(
    data_source: str, solution_str: str, ground_truth: Any, extra_info: Any = None, **others: Any
) -> float:
    """Score one reply for verl. Its `ground_truth` holds `target`, and `numbers` as in TinyZero's data, or `nums`."""
    numbers = ground_truth["numbers"] if "numbers" in ground_truth else ground_truth["nums"]
    return float(check_reply(solution_str, numbers, ground_truth["target"], strict=True).correct)
