import doctest
import re

from games import ROOT


def test_the_examples_of_the_api():
    failed, tried = doctest.testfile(str(ROOT / "docs/solver.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_links_lead_somewhere():
    for page in [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
            assert (page.parent / path).exists(), (page, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", (page.parent / path).read_text("utf-8"))
                anchors = [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
                assert anchor in anchors, (page, anchor)
