import ast
import re
from collections import Counter
from pathlib import Path

import pytest

import nomdisamb

ROOT = Path(__file__).parent.parent
LAYERS = ["errors", "labels", "io", "lexicon", "corpus", "counts", "smoothing", "nominals", "features", "methods"]
LAYERS += ["model", "answers", "estimators", "selectional", "evaluation", "cli"]


def test_imports_run_one_way():
    backwards = []
    for path in (ROOT / "nomdisamb").rglob("*.py"):
        layer = path.relative_to(ROOT / "nomdisamb").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if layer[0] != "_" and isinstance(node, ast.ImportFrom) and node.module.startswith("nomdisamb."):
                imported = node.module.split(".")[1]
                backwards += [(path.name, imported)] * (LAYERS.index(imported) > LAYERS.index(layer))
    assert backwards == []


def test_a_public_class_name_has_one_meaning():
    sources = (path.read_text("utf-8") for path in (ROOT / "nomdisamb").rglob("*.py"))
    names = Counter(name for source in sources for name in re.findall(r"^class ([A-Z]\w*)", source, re.MULTILINE))
    assert [name for name, times in names.items() if times > 1] == []


@pytest.mark.parametrize("name", nomdisamb.__all__)
def test_every_public_name_has_an_example_and_is_in_the_manual(name):
    assert ">>>" in getattr(nomdisamb, name).__doc__
    assert f"`{name}`" in (ROOT / "docs" / "python.md").read_text("utf-8")


def test_every_package_goes_into_the_wheel():
    listed = set(re.findall(r'"(nomdisamb[\w.]*)",', (ROOT / "pyproject.toml").read_text("utf-8")))
    folders = {".".join(path.parent.relative_to(ROOT).parts) for path in (ROOT / "nomdisamb").rglob("__init__.py")}
    assert folders - listed == set()


def test_links_in_the_manual_lead_to_files():
    pages = [ROOT / "README.md", ROOT / "data" / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
