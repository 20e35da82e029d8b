import asyncio

from tips import GiveTip


def test_a_wrong_answer_is_refused_and_a_right_one_wins(play):
    shown = play("1+2+3+4", "1*2*3*4")
    assert "Peter: Not quite: that makes 10, not 24." in shown
    assert "Peter: Correct!" in shown


def test_gauss_helps(play):
    assert "Peter: Correct!" in play("help")


def test_a_tip_comes_from_the_model(prompts):
    """`prompts`, in conftest.py, scripts the model."""
    assert asyncio.run(GiveTip().run([3, 3, 8, 8])) == "Try to make 3 and 8."
    assert "[3, 3, 8, 8]" in prompts[0]
