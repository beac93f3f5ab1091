"""Finds the definitions of live functions and classes, in files and in a notebook's cells."""

import ast
import inspect
import linecache
import symtable
from collections.abc import Iterator
from types import CodeType, FunctionType

from ._errors import InputError


def _tree_of(filename: str) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse("".join(linecache.getlines(filename))))
    except SyntaxError:
        return iter(())


def _missing(name: str) -> InputError:
    return InputError(
        f"the source of {name} cannot be found; define it in a file or in a notebook's cell"
    )


def _holds(node: ast.Lambda, code: CodeType) -> bool:
    """Tells apart the lambdas of one line, by where their instructions come from."""
    if code.co_name != "<lambda>" or node.lineno != code.co_firstlineno:
        return False
    start = (node.body.lineno, node.body.col_offset)
    end = (node.body.end_lineno or 0, node.body.end_col_offset or 0)
    return all(
        start <= (line or 0, column or 0) <= end
        for line, _, column, last in code.co_positions()
        if last
    )


def function_definition(function: FunctionType) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    for node in reversed(list(_tree_of(code.co_filename))):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            if (
                min([node.lineno, *(each.lineno for each in node.decorator_list)])
                == code.co_firstlineno
            ):
                return node
        elif isinstance(node, ast.Lambda) and _holds(node, code):
            return node
    raise _missing(function.__name__)


def methods_of(kind: type) -> list[FunctionType]:
    """Those that are written in its body."""
    members = (
        getattr(each, "fget", getattr(each, "__func__", each)) for each in vars(kind).values()
    )
    return [
        each
        for each in members
        if isinstance(each, FunctionType)
        and each.__code__.co_qualname.startswith(kind.__qualname__)
    ]


def class_definition(kind: type) -> ast.ClassDef:
    """A class does not know its cell, so one without methods is looked for from the latest back."""
    codes = [each.__code__ for each in methods_of(kind)[:1]]
    home = getattr(inspect.getmodule(kind), "__file__", None)
    cells = list(linecache.cache)[::-1]
    for filename in [each.co_filename for each in codes] or ([home] if home else cells):
        for node in reversed(list(_tree_of(filename))):
            if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
                lines = range(node.lineno, (node.end_lineno or 0) + 1)
                if all(each.co_firstlineno in lines for each in codes):
                    return node
    raise _missing(kind.__name__)


def outer_names(node: ast.stmt) -> list[str]:
    """The names that a definition takes from around it."""
    tables = [symtable.symtable(ast.unparse(node), "definition", "exec")]
    for table in tables:
        tables += table.get_children()
    return sorted(
        {
            symbol.get_name()
            for table in tables
            for symbol in table.get_symbols()
            if symbol.is_global() and (symbol.is_referenced() or table is not tables[0])
        }
    )
