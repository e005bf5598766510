"""A hook for MkDocs that lets the manual link to any file of the repository.

Links are written as a git host reads them. Each file outside docs/ that they reach becomes a page under repository/,
and the links are turned to it, so that MkDocs checks them like any others.
"""

from __future__ import annotations

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

_ROOT = Path(__file__).resolve().parents[1]
_DOCS, _OUTSIDE = "docs/", "repository/"
#: A block of code, in which nothing is a link, or the path of a relative link.
_LINK = re.compile(r"^(?P<fence>```+).*?^(?P=fence)|(?<=\]\()(?P<path>[^\s:#)]+)(?=[#)])", re.DOTALL | re.MULTILINE)


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Add a page for the README, and for each file outside docs/ that a page links to."""
    todo = ["README.md", *(_DOCS + each.src_uri for each in files.documentation_pages())]
    for path in todo:  # it grows meanwhile
        text = (_ROOT / path).read_text(encoding="utf-8")
        if not path.endswith(".md"):
            text = f"# `{path}`\n\n````{Path(path).suffix[1:] or 'text'}\n{text}````\n"
        if not path.startswith(_DOCS):
            files.append(File.generated(config, _in_site(path), content=text))
        linked = {_target(path, link) for link in _LINK.finditer(text)} - {None, *todo}
        todo += sorted(each for each in linked if each and not each.startswith(_DOCS))
    return files


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """Turn a page's links to where their files are in the site."""
    here = page.file.src_uri
    path = here.removeprefix(_OUTSIDE) if here.startswith(_OUTSIDE) else _DOCS + here
    if here.startswith(_OUTSIDE) and path != "CHANGELOG.md":
        page.meta["search"] = {"exclude": True}

    def turned(link: re.Match[str]) -> str:
        target = _target(path, link)
        return posixpath.relpath(_in_site(target), posixpath.dirname(here) or ".") if target else link[0]

    return _LINK.sub(turned, markdown)


def _target(page: str, link: re.Match[str]) -> str | None:
    """Give the file of the repository that a link leads to. Any other link stays as it is, for MkDocs to report."""
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page), link["path"] or ""))
    return path if not path.startswith(("../", "/")) and (_ROOT / path).is_file() else None


def _in_site(path: str) -> str:
    return path.removeprefix(_DOCS) if path.startswith(_DOCS) else f"{_OUTSIDE}{path.removesuffix('.md')}.md"
