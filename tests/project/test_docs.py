import doctest
import re

from games import ROOT
from in_a_trainer import call_the_rewards


def test_the_examples_of_the_api():
    failed, tried = doctest.testfile(str(ROOT / "docs/solver.md"), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_the_manual_shows_the_rewards_that_trainers_can_call():
    rewards = (ROOT / "examples/rewards.py").read_text("utf-8")
    assert rewards[rewards.index("def ") :] in (ROOT / "docs/solver.md").read_text("utf-8")
    call_the_rewards()


def test_links_lead_somewhere():
    for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
            assert (page.parent / path).exists(), (page, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", (page.parent / path).read_text("utf-8"))
                anchors = [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
                assert anchor in anchors, (page, anchor)
