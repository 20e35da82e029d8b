"""The game in a Jupyter notebook, on a real kernel."""

import os
import queue
import sys

import pytest
from games import ROOT

pytestmark = pytest.mark.full  # all of MetaGPT brings Jupyter's kernel and client


@pytest.fixture
def notebook(tmp_path):
    """`run(cell, *lines)` types each line into the input box, calls each function, and gives what the cell showed."""
    from jupyter_client.manager import start_new_kernel

    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "examples")])}
    kernel, client = start_new_kernel(cwd=str(tmp_path), env=env)
    assert kernel.kernel_spec.argv[0] in (sys.executable, "python")

    def run(cell, *lines):
        shown, lines = [], list(lines)
        request = client.execute(cell, allow_stdin=bool(lines))
        while True:
            try:
                message = client.get_iopub_msg(timeout=0.2)
            except queue.Empty:
                if lines and client.stdin_channel.msg_ready():
                    shown.append(client.get_stdin_msg()["content"]["prompt"])
                    client.input(line) if isinstance(line := lines.pop(0), str) else line(kernel)
                continue
            content = message["content"]
            shown.append(content.get("text", "") + content.get("ename", ""))
            if message["parent_header"].get("msg_id") == request and content.get("execution_state") == "idle":
                return "".join(shown)

    yield run
    client.stop_channels()
    kernel.shutdown_kernel(now=True)


def leave_it_open(kernel):
    pass


def test_a_notebook_plays_through_its_input_box(notebook):
    for version in "v2", "v1":
        advice = notebook(f"import play_24_points_game_{version} as entry; entry.main()")
        assert f"from play_24_points_game_{version} import" in advice
        assert "Traceback" not in advice
    assert "Thanks for playing" in notebook(advice.partition("instead:")[2].replace("    ", ""), "help", "exit")

    shown = notebook("from coach import Coach\nawait play(Options(cards='1 2 3 4'), hire=[Coach()])", "1+2+3+4", "exit")
    assert shown.index("David> ") < shown.index("Cora: David, work backwards") < shown.rindex("David> ")
    assert "Solved 0, helped 1" in notebook("import lesson; await lesson.main()", "help", "exit")
    assert "Thanks for playing" in notebook("await play(Options())")  # a batch run, which has no box

    assert notebook("await play(Options(stats=True, csv=True))").startswith('"name","hands"')

    # A game that ends while its box is open leaves nothing behind that would take the next line.
    assert "press Enter" not in shown
    shown = notebook("await play(Options(minutes=0.02))", leave_it_open)
    assert "Time is up" in shown
    assert shown.endswith("press Enter in it before you run another cell.\n")
    assert "Thanks for playing" in notebook("await play(Options())", lambda kernel: kernel.interrupt_kernel())
    assert (
        notebook("import threading; print(input(), [t for t in threading.enumerate() if 'run' in t.name])", "mine")
        == "mine []\n"
    )
