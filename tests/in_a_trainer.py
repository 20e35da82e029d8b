"""Call the rewards as TRL and verl do. `make test-trainer` runs this beside only the wheel and pydantic."""

import runpy
from importlib.util import find_spec
from pathlib import Path

RIGHT, WRONG = "<answer>44 + 19 + 35</answer>", "<answer>44 + 19 - 35</answer>"


def call_the_rewards():
    rewards = runpy.run_path(str(Path(__file__).parents[1] / "examples/rewards.py"))
    columns = {"nums": [[44, 19, 35]] * 2, "target": [98] * 2}
    for completions in [RIGHT, WRONG], [[{"role": "assistant", "content": text}] for text in (RIGHT, WRONG)]:
        given = {"prompts": ["Make 98"] * 2, "completions": completions, "completion_ids": [[1], [2]]}
        assert rewards["reward"](**given, **columns, trainer_state=None) == [1.0, 0.0]
    further = {"reward_router_address": None, "reward_model_tokenizer": None}
    for numbers, others in ("numbers", {}), ("numbers", further), ("nums", {}):
        row = {"data_source": "countdown", "ground_truth": {numbers: [44, 19, 35], "target": 98}, "extra_info": {}}
        assert [rewards["compute_score"](solution_str=text, **row, **others) for text in (RIGHT, WRONG)] == [1.0, 0.0]


if __name__ == "__main__":
    assert not find_spec("metagpt")
    assert "site-packages" in find_spec("points24").origin
    call_the_rewards()
    print("Both rewards work without MetaGPT.")
