"""A hash of the code behind a step, blind to comments, docstrings and layout."""

import ast
import hashlib
import json
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from glotlab.config.settings import STORE
from glotlab.files import write_text

SOURCE = Path(__file__).parents[2]
_HAS_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef)


@cache
def fingerprint(module: str, source: Path = SOURCE) -> str:
    """Hash `module` and all that it imports from its own package, however indirectly."""
    digests: dict[str, str] = {}
    pending = [module]
    while pending:
        name = pending.pop()
        if name not in digests:
            digests[name], imported = _inspect(name, source)
            pending += imported
    return hashlib.sha256("".join(sorted(digests.values())).encode()).hexdigest()[:12]


def _file(module: str, source: Path) -> Path:
    return source / f"{module.replace('.', '/')}.py"


@cache
def _inspect(module: str, source: Path) -> tuple[str, list[str]]:
    """Parsing the package takes a second, so what is found is remembered by the file's bytes."""
    code = _file(module, source).read_bytes()
    memo = STORE / "hashes" / hashlib.sha256(code + Path(__file__).read_bytes()).hexdigest()[:32]
    if not memo.exists():
        write_text(memo, json.dumps(_parse(code)))
    digest, imported = json.loads(memo.read_bytes())
    package = module.partition(".")[0]
    own = [name for name in imported if name.startswith(package) and _file(name, source).is_file()]
    return digest, own


def _parse(code: bytes) -> tuple[str, list[str]]:
    """The hash of what the code does, and all that it imports."""
    tree = ast.parse(code)
    imported = []
    for node in _statements(tree):
        if isinstance(node, _HAS_DOCSTRING) and ast.get_docstring(node) is not None:
            node.body = node.body[1:]
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            node.body = []  # what is imported only for annotations never runs
        elif isinstance(node, ast.Import):
            imported += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            imported += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return hashlib.sha256(ast.unparse(tree).encode()).hexdigest(), imported


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _statements(child)
