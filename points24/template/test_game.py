import game
import pytest


@pytest.fixture
def play(monkeypatch, keyboard, capsys):
    """Give a function that plays a game with these lines, and returns all that was shown. Each hand is 1 2 3 4."""

    async def deal(self):
        return "1 2 3 4"

    def play_with(*lines):
        keyboard(*lines)
        game.play(game.GameJudger())
        return capsys.readouterr().out

    monkeypatch.setattr(game.DealCards, "run", deal)
    return play_with


def test_a_wrong_answer_is_refused_and_a_right_one_wins(play):
    shown = play("1+2+3+4", "1*2*3*4")
    assert "Peter: Not quite: that makes 10, not 24." in shown
    assert "Peter: Correct!" in shown


def test_gauss_helps(play):
    assert "Peter: Correct!" in play("help")
