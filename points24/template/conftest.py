"""What all tests share: no real model is asked, the keyboard is scripted, and files go to a temporary folder."""

import pytest

from points24 import scripted_model


@pytest.fixture(autouse=True)
def in_safety(monkeypatch, tmp_path):
    """A test that needs other replies opens a `scripted_model` of its own."""
    monkeypatch.chdir(tmp_path)
    with scripted_model(lambda prompt: "A scripted reply."):
        yield


@pytest.fixture
def keyboard(monkeypatch):
    """Give a function that sets the lines that the person will type. After the last, the input ends."""

    def will_type(*lines):
        waiting = list(lines)

        def type_a_line(prompt=""):
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", type_a_line)

    return will_type
