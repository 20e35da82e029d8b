"""What the tests and the exercises' checks share: a scripted keyboard, and a scripted model."""

from points24 import prepare_metagpt

prepare_metagpt()

import game
import pytest
from metagpt.provider.base_llm import BaseLLM


@pytest.fixture(autouse=True)
def prompts(monkeypatch):
    """Put a script in every model's place, so that no test needs a server or a key. Give the prompts that it gets."""
    asked = []

    async def aask(self, prompt, *args, **kwargs):
        asked.append(prompt)
        return " Try to make 3 and 8. "

    monkeypatch.setattr(BaseLLM, "aask", aask)
    return asked


@pytest.fixture
def play(monkeypatch, capsys):
    """Give a function that plays a game with these lines, and returns all that was shown. Each hand is 1 2 3 4."""

    async def deal(self):
        return "1 2 3 4"

    def play_with(*lines):
        typing = iter(lines)

        def type_a_line(prompt):
            line = next(typing, "exit")
            print(f"David> {line}")
            return line

        monkeypatch.setattr("builtins.input", type_a_line)
        monkeypatch.setattr(game.DealCards, "run", deal)
        game.play(game.GameJudger())
        shown = capsys.readouterr()
        return shown.out + shown.err

    return play_with
