import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def links_in(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_in_the_manual_leads_somewhere():
    broken = [
        (page.name, target.name, anchor)
        for page in PAGES
        for target, anchor in links_in(page)
        if not target.exists() or (anchor and anchor not in anchors_in(target))
    ]

    assert broken == []


def test_the_readme_lists_every_page_of_the_manual():
    listed = {target for target, _ in links_in(ROOT / "README.md")}

    assert {page.name for page in ROOT.glob("docs/*.md") if page not in listed} == set()


def test_the_architecture_names_every_folder_of_each_package():
    page = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `([a-z.]+)` \|.*\|(.*)\|$", page, re.MULTILINE)
    packages = {ROOT / name.replace(".", "/"): folders for name, folders in rows}
    unlisted = {"__pycache__", "migrations", "templatetags"}

    assert ROOT / "studio" in packages
    for package, folders in packages.items():
        there = {each.name for each in package.iterdir() if each.is_dir() and each not in packages}
        assert set(re.findall(r"`(\w+)`", folders)) == there - unlisted, package
