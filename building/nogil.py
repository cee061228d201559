"""Rewrites a function that is marked `@nogil`, so that Cython can run it without the GIL.

Such a function may hold no reference of its own. So a local that only names an object or a column is replaced by
what it names, and so is a constant of its module, which the C compiler can then fold.
"""

import ast
import copy

SHARE = "pool.share"


def mark_of(node: ast.FunctionDef) -> str:
    """The decorator "nogil" or "vectorized", or else ""."""
    return next(
        (name for name in map(ast.unparse, node.decorator_list) if name in ("nogil", "vectorized")), ""
    )


def shared_in(module: list[ast.stmt]) -> list[ast.expr]:
    """Each mention of a function that is handed to the pool."""
    calls = (node for line in module for node in ast.walk(line) if isinstance(node, ast.Call))
    return [call.args[0] for call in calls if ast.unparse(call.func) == SHARE]


def constants_of(module: list[ast.stmt]) -> dict[str, ast.expr]:
    found: dict[str, ast.expr] = {}
    for line in module:
        for name, value in _pairs(line):
            if name.isupper() and not any(isinstance(part, ast.Call) for part in ast.walk(value)):
                found[name] = _Substitute(found).visit(copy.deepcopy(value))
    return found


def rewritten(function: ast.FunctionDef, constants: dict[str, ast.expr]) -> ast.FunctionDef:
    """It keeps its annotations, and loses its docstring and its mark."""
    node = copy.deepcopy(function)
    parts = list(ast.walk(node))
    holders = {ast.unparse(part.value) for part in parts if isinstance(part, ast.Attribute | ast.Subscript)}
    names = dict(constants)
    for line in sorted(
        (part for part in parts if isinstance(part, ast.Assign)), key=lambda part: part.lineno
    ):
        for name, value in _pairs(line):
            if name in holders and isinstance(value, ast.Attribute):
                if name in names:
                    raise SyntaxError(f"{node.name} is nogil, so it may set `{name}` only once.")
                names[name] = _Substitute(names).visit(copy.deepcopy(value))
    node.decorator_list = []
    node.body = node.body[ast.get_docstring(node) is not None :]
    if mark_of(function) == "vectorized":
        node.body.insert(0, _call_of_twin(node))
    return _Substitute(names).visit(node)  # type: ignore[no-any-return]


def _call_of_twin(node: ast.FunctionDef) -> ast.stmt:
    arguments = [
        f"cython.address({arg.arg}[0])" if ast.unparse(arg.annotation or arg).endswith("s") else arg.arg
        for arg in node.args.args
    ]
    call = f"{node.name}_avx2({', '.join(arguments)})"
    gives = ast.unparse(node.returns or node) != "None"
    return ast.parse(f"if processor.avx2:\n {f'return {call}' if gives else f'{call}; return'}").body[0]


def _pairs(line: ast.stmt) -> list[tuple[str, ast.expr]]:
    """The names that a statement sets, each with its own value."""
    if isinstance(line, ast.AnnAssign) and line.value is not None:
        targets, values = [line.target], [line.value]
    elif not isinstance(line, ast.Assign):
        return []
    elif isinstance(line.targets[0], ast.Tuple) and isinstance(line.value, ast.Tuple):
        targets, values = line.targets[0].elts, line.value.elts  # type: ignore[assignment]
    else:
        targets, values = line.targets, [line.value] * len(line.targets)  # type: ignore[assignment]
    return [(to.id, value) for to, value in zip(targets, values, strict=True) if isinstance(to, ast.Name)]


class _Substitute(ast.NodeTransformer):
    def __init__(self, names: dict[str, ast.expr]) -> None:
        self.names = names

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return copy.deepcopy(self.names.get(node.id, node))

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        target = node.targets[0]
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            pairs = zip(target.elts, node.value.elts, strict=True)
            kept = [pair for pair in pairs if ast.unparse(pair[0]) not in self.names]
            if not kept:
                return ast.Pass()
            target.elts, node.value.elts = map(list, zip(*kept, strict=True))
        elif ast.unparse(target) in self.names:
            return ast.Pass()
        return self.generic_visit(node)
