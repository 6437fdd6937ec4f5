import doctest
import inspect
import re

from support import ROOT

import konane


def test_the_manuals_examples_run():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    )
    assert (results.failed, results.attempted > 20) == (0, True)


def test_the_packages_example_runs():
    assert tuple(doctest.testmod(konane)) == (0, 4)


def test_everything_public_has_a_docstring():
    for name in ("Coach", "Engine", "Key", "Move", "Opponent", "Position", "Record", "Value"):
        for member, thing in inspect.getmembers(getattr(konane, name)):
            assert member.startswith("_") or thing.__doc__, f"{name}.{member}"
    # A type alias has no place for one.
    assert [name for name in konane.__all__ if not getattr(konane, name).__doc__] == ["Side"]
