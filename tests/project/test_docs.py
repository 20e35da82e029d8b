import ast
import doctest
import re
from importlib import import_module
from itertools import product

from games import ROOT
from in_a_trainer import call_the_rewards

from points24 import __version__


def test_the_examples_of_the_api():
    failed, tried = doctest.testfile(str(ROOT / "docs/solver.md"), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_trainers_can_call_the_rewards():
    call_the_rewards()


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text("utf-8")):
            assert (page.parent / path).exists(), (page, path)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", (page.parent / path).read_text("utf-8"))
                anchors = [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]
                assert anchor in anchors, (page, anchor)


def public_names(page):
    table = re.findall(r"(?m)^\| (`.*) \| (`.*) \|$", (ROOT / page).read_text("utf-8").rpartition("\n## ")[2])
    return {
        (module, name) for row in table for module, name in product(*(re.findall(r"`(\w[\w.]*)", cell) for cell in row))
    }


def test_the_public_names_exist_and_cover_what_the_examples_import():
    public = public_names("docs/reference.md")
    assert public == public_names("docs/reference.zh-CN.md")
    assert [(module, name) for module, name in public if not hasattr(import_module(module), name)] == []
    ours = {module.partition(".")[0] for module, _ in public}
    for example in ROOT.glob("examples/*.py"):
        for node in ast.walk(ast.parse(example.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in ours:
                assert {(node.module, alias.name) for alias in node.names} <= public


def test_the_changelog_and_the_package_have_one_version():
    assert f"\n## {__version__}\n" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert f'\nversion = "{__version__}"\n' in (ROOT / "pyproject.toml").read_text("utf-8")


def test_the_files_that_the_guide_names_exist():
    named = set(re.findall(r"`([\w/]+\.(?:py|js))`", (ROOT / "CONTRIBUTING.md").read_text("utf-8")))
    folders = ["", "points24", "points24/web", "points24/rules/play", "points24/texts"]
    assert len(named) > 30
    assert [name for name in named if not any((ROOT / folder / name).exists() for folder in folders)] == []


def test_each_chinese_page_has_the_headings_tables_and_code_of_its_english_one():
    def shape(page):
        text = page.read_text("utf-8")
        return [len(re.findall(pattern, text)) for pattern in (r"(?m)^##+ ", r"(?m)^\|", r"(?m)^```")]

    pages = list(ROOT.glob("docs/*.zh-CN.md"))
    assert len(pages) == 8
    assert [page.name for page in pages if shape(page) != shape(page.with_name(page.name.replace(".zh-CN", "")))] == []
