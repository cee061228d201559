"""Writes the .pxd files that follow from Python source: constants, the column registry, and annotated kernels.

In an annotated kernel an `int` is 64 bits, and a `Narrow` 32. A function becomes a C function if its signature has
only the types of C_TYPES, tuples of those, and kernels' classes, and if it loops only over ranges. An attribute has
the type of its annotation, or of the argument or the class that it is first set from; failing those, it is a number.
So is any local that is set from arithmetic: a float must be annotated.
"""

import ast
import runpy
from collections.abc import Iterator
from pathlib import Path

SOURCE = Path("src")
DECLARED = Path("build/declared")
ANNOTATED = (
    *("sim/actions/*", "sim/behaviors/*", "sim/combat/*", "sim/motion/*", "sim/rules/*", "sim/senses/*"),
    *("sim/context", "sim/pipeline", "sim/state/actors", "sim/state/store", "sim/state/tables"),
    *("sim/formulas", "sim/scans", "sim/state/sorter", "sim/state/waking"),
    *("space/space", "space/*/*_space", "space/grid/cells", "space/grid/cell_walk", "space/grid/speeds"),
    *("space/grid/fog", "space/navigation/chunks/*", "space/navigation/regions", "space/navigation/planner"),
    *("space/terrain/body", "space/terrain/slopes", "space/terrain/footholds", "space/navigation/ledges/*"),
)
REGISTRY, STORES = Path("tickfolk/sim/state/registry.py"), Path("tickfolk/sim/state/stores.py")
C_TYPES = {"int": "i64", "Narrow": "i32", "bool": "bint", "float": "double"}
C_TYPES |= {"Wides": "i64[::1]", "Narrows": "i32[::1]", "Reals": "double[::1]", "Octets": "u8[::1]"}
FAILURES = dict.fromkeys(("i64", "double"), " except? MAYBE_FAILED") | dict.fromkeys(
    ("bint", "int"), " except -1"
)
NEVER_FAIL = ("body",)  # modules whose functions that give a value cannot raise, so that no caller need ask
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.IfExp, ast.Subscript, ast.Constant)
SHORT = 3  # statements, in a method that is to be inlined
HEAD = (
    "cimport cython\nfrom tickfolk.core.widths cimport MAYBE_FAILED, Tuple2, Tuple3, Tuple4, i32, i64, u8\n"
)


def write(path: Path, text: str) -> None:
    """Only if it differs, since that compiles again all that depends on it."""
    target = DECLARED / path
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists() or target.read_text() != text:
        target.write_text(text)


def parse(module: Path) -> list[ast.stmt]:
    return ast.parse((SOURCE / module).read_text("utf-8")).body


def declare_all() -> list[Path]:
    """Returns the annotated kernels, relative to SOURCE."""
    for module in SOURCE.rglob("constants.py"):
        numbers = {k: v for k, v in runpy.run_path(str(module)).items() if k.isupper() and type(v) is int}
        lines = "".join(f'    const long long {name} "({value}LL)"\n' for name, value in numbers.items())
        write(module.relative_to(SOURCE).with_suffix(".pxd"), "cdef extern from *:\n" + lines)
    declare_stores()
    found = {path for pattern in ANNOTATED for path in SOURCE.glob(f"tickfolk/{pattern}.py")}
    kernels = sorted(path.relative_to(SOURCE) for path in found if path.stem != "__init__")
    typed = {*kernels, STORES}
    typed |= {
        p.relative_to(SOURCE).with_suffix(".py")
        for p in (*SOURCE.rglob("*.pxd"), *SOURCE.rglob("constants.py"))
    }
    classes = [
        node for module in (*kernels, REGISTRY) for node in parse(module) if isinstance(node, ast.ClassDef)
    ]
    bases = {ast.unparse(base).split(".")[-1] for node in classes for base in node.bases}
    for module in kernels:
        write(module.with_suffix(".pxd"), HEAD + "\n".join(Kernel(module, typed, bases).lines()) + "\n")
    return kernels


def declare_stores() -> None:
    """Each class of the registry, with a C field for each column."""
    pxd = HEAD + "from tickfolk.sim.state.store cimport Store\n"
    pyx = "from tickfolk.sim.state import registry\n"
    for node in parse(REGISTRY):
        if isinstance(node, ast.ClassDef):
            pxd += f"cdef class {node.name}(Store):\n    pass\n"
            pyx += f"cdef class {node.name}(Store):\n    layout = registry.{node.name}\n"
            for line in node.body:
                if isinstance(line, ast.Assign) and isinstance(line.value, ast.Call):
                    width = {"wide": "i64", "narrow": "i32", "real": "double"}[ast.unparse(line.value.func)]
                    pxd += f"    cdef public {width}[::1] {', '.join(map(ast.unparse, line.targets))}\n"
    write(STORES.with_suffix(".pxd"), pxd)
    write(STORES.with_suffix(".pyx"), pyx)


class Kernel:
    """One annotated module. `typed` are all modules with declarations, and `bases` the classes with subclasses."""

    def __init__(self, module: Path, typed: set[Path], bases: set[str]) -> None:
        self.body = parse(module)
        self.never_fails = module.stem in NEVER_FAIL
        self.typed = typed
        self.bases = bases
        self.known = {node.name for node in self.body if isinstance(node, ast.ClassDef)}

    def lines(self) -> Iterator[str]:
        for node in self.body:
            if ast.unparse(node) == "import math":
                yield "from libc cimport math"
            elif isinstance(node, ast.ImportFrom):
                yield from self.cimports(node)
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                yield from (
                    f"cdef {c} {name}" for name, c in self.assigned([node], {}).items() if c != "object"
                )
            elif isinstance(node, ast.FunctionDef):
                yield from self.function(node)
            elif isinstance(node, ast.ClassDef):
                yield from self.extension_type(node)

    def cimports(self, node: ast.ImportFrom) -> Iterator[str]:
        package = Path(*str(node.module).split("."))
        for alias in node.names:
            is_class = package.with_suffix(".py") in self.typed and alias.name[0].isupper()
            if is_class or package / f"{alias.name}.py" in self.typed:
                self.known.add(alias.asname or alias.name)
                yield f"from {node.module} cimport {ast.unparse(alias)}"

    def c_type(self, hint: ast.expr | None) -> str:
        text = "" if hint is None else ast.unparse(hint)
        if text.startswith("tuple[int, int"):
            return f"Tuple{text.count('int')}"
        is_class = text.split(".")[0] in self.known and text.split(".")[-1][0].isupper()
        return text if is_class else C_TYPES.get(text, "object")

    def extension_type(self, node: ast.ClassDef) -> Iterator[str]:
        methods = [line for line in node.body if isinstance(line, ast.FunctionDef)]
        fields: dict[str, str] = {}
        for method in methods:
            given = {arg.arg: self.c_type(arg.annotation) for arg in method.args.args}
            fields = self.assigned(method.body, given, "self.") | fields
        # Cython lets no final class override a method. Those that only add to a store name it by its module.
        overrides = any(isinstance(base, ast.Name) for base in node.bases)
        final = node.name not in self.bases and not overrides
        if final:
            yield "@cython.final"
        yield f"cdef class {node.name}{''.join(f'({ast.unparse(base)})' for base in node.bases)}:"
        yield from (f"    cdef public {c} {name}" for name, c in fields.items())
        yield from (f"    {line}" for method in methods for line in self.function(method, final))

    def function(self, node: ast.FunctionDef, final: bool = False) -> Iterator[str]:
        given = {arg.arg: self.c_type(arg.annotation) for arg in node.args.args if arg.arg != "self"}
        result = self.c_type(node.returns)
        if node.returns is not None and ast.unparse(node.returns) == "None":
            # With `void`, each call asks Python for an error. Only that allows a bare return, though.
            result = "void" if any(isinstance(part, ast.Return) for part in ast.walk(node)) else "int"
        loops = [ast.unparse(part.iter) for part in ast.walk(node) if isinstance(part, ast.For)]
        counted = all(loop.startswith("range(") for loop in loops)
        if node.name.startswith("__") or "object" in (result, *given.values()) or not counted:
            return
        own = {
            name: c
            for name, c in self.assigned(node.body, given).items()
            if name not in given and c != "object"
        }
        if own:
            yield f"@cython.locals({', '.join(f'{name}={c}' for name, c in own.items())})"
        arguments = [f"{given.get(arg.arg, '')} {arg.arg}" for arg in node.args.args]
        inline = "inline " if final and len(node.body) <= SHORT else ""
        failure = " noexcept" if self.never_fails and result in ("i64", "bint") else FAILURES.get(result, "")
        yield f"cpdef {inline}{result} {node.name}({','.join(arguments)}){failure}"

    def assigned(self, body: list[ast.stmt], given: dict[str, str], prefix: str = "") -> dict[str, str]:
        """The type of each local, or of each attribute. Locals of type "object" are left to Cython to infer."""
        found: dict[str, str] = {}
        nodes = [
            node
            for line in body
            for node in ast.walk(line)
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.For)
        ]
        for node in sorted(nodes, key=lambda node: node.lineno):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name, c in self.bound(node, target, given, bool(prefix)):
                    bare = name.removeprefix(prefix)
                    if name.startswith(prefix) and bare.isidentifier() and found.get(bare, "?") == "?":
                        found[bare] = c
        return {name: "object" if c == "?" else c for name, c in found.items()}

    def bound(
        self,
        node: ast.Assign | ast.AnnAssign | ast.For,
        target: ast.expr,
        given: dict[str, str],
        fields: bool,
    ) -> Iterator[tuple[str, str]]:
        if isinstance(node, ast.AnnAssign):
            yield ast.unparse(target), self.c_type(node.annotation)
        elif isinstance(node, ast.For):
            yield ast.unparse(target), "i64" if ast.unparse(node.iter).startswith("range(") else "object"
        elif not isinstance(target, ast.Tuple):
            yield ast.unparse(target), self.value_type(node.value, given, fields)
        else:
            for i, part in enumerate(target.elts):
                value = node.value.elts[i] if isinstance(node.value, ast.Tuple) else ast.Constant(0)
                yield ast.unparse(part), self.value_type(value, given, fields)

    def value_type(self, value: ast.expr, given: dict[str, str], field: bool) -> str:
        text = ast.unparse(value)
        if text in given:
            return given[text]
        if text in ("True", "False") or isinstance(value, ast.Compare | ast.BoolOp):
            return "bint"
        if isinstance(value, ast.Call) and self.c_type(value.func) != "object":
            return self.c_type(value.func)
        is_number = isinstance(value, ARITHMETIC) or text.startswith(
            ("min(", "max(", "abs(", "core.", "sim.")
        )
        return "i64" if field or is_number else "?"
