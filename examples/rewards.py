"""check_reply as a reward for training. docs/solver.md says how to install it beside a trainer."""

from typing import Any

from points24 import check_reply


def reward(completions: list[Any], nums: list[list[int]], target: list[int], **others: Any) -> list[float]:
    """Score a batch for TRL: GRPOTrainer(reward_funcs=reward), on a dataset with the columns `nums` and `target`."""
    return [float(check_reply(*row, strict=True).correct) for row in zip(completions, nums, target, strict=True)]


def compute_score(data_source: str, solution_str: str, ground_truth: Any, extra_info: Any = None) -> float:
    """Score one reply for verl, whose `ground_truth` holds `nums` and `target`."""
    return float(check_reply(solution_str, ground_truth["nums"], ground_truth["target"], strict=True).correct)
