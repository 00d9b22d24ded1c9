import re

import pytest

from bot.commands import COMMANDS
from tests.programs import ROOT
from tools import write_commands


@pytest.mark.parametrize("spec", COMMANDS.values(), ids=COMMANDS)
def test_a_command_fits_both_platforms(spec):
    for named in (spec, *spec.options):
        assert re.fullmatch(r"[a-z0-9_]{1,32}", named.name)
        assert 0 < len(named.help) <= 100
    assert all(len(option.choices) <= 25 for option in spec.options)


def test_the_page_of_commands_is_current():
    assert write_commands.PAGE.read_text(encoding="utf-8") == write_commands.page()


def test_the_readme_links_every_page_and_no_link_is_broken():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert all(f"docs/{page.name}" in readme for page in (ROOT / "docs").glob("*.md"))
    for page in (ROOT / "README.md", *(ROOT / "docs").rglob("*.md")):
        links = re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))
        assert all((page.parent / link).exists() for link in links), page


def test_every_file_of_commands_has_a_topic():
    files = (ROOT / "bot" / "commands").glob("*.py")
    declaring = {file.stem for file in files if "\n@command(" in file.read_text(encoding="utf-8")}
    assert declaring == {spec.family for spec in COMMANDS.values()}
