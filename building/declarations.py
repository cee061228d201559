"""Writes the .pxd files that follow from Python source: constants, the column registry, and annotated kernels.

In an annotated kernel an `int` is 64 bits, and a `Narrow` 32. A function becomes a C function if it has no defaults,
if its signature has only the types of C_TYPES, tuples of those and kernels' classes, and if it loops only over ranges.
An attribute has the type of its annotation, or of the argument or the class that it is first set from; failing those,
it is a number. So is any local that is set from arithmetic: a float must be annotated. To save time in building,
Python sees a C function of `sim` that is no method only if the package names it outside C functions.

A module with `@nogil` functions is compiled from a rewritten copy, with a .pxd of its own beside it. The .pxd that
other kernels see holds the bodies of the short ones, which are thus inlined across modules.
"""

import ast
import runpy
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from building import nogil

SOURCE = Path("src")
DECLARED = Path("build/declared")
REWRITTEN = Path("build/rewritten")
ANNOTATED = (
    *("core/angles", "core/fixed", "core/locks", "core/rng"),
    *("sim/actions/*", "sim/behaviors/*", "sim/combat/*", "sim/motion/*", "sim/rules/*", "sim/senses/*"),
    *("sim/commands", "sim/context", "sim/formulas", "sim/pipeline", "sim/scans"),
    *("sim/handles/arguments", "sim/handles/finding", "sim/handles/single"),
    *("sim/state/actors", "sim/state/sorter", "sim/state/store", "sim/state/tables", "sim/state/waking"),
    *("space/space", "space/*/*_space", "space/grid/cells", "space/grid/cell_walk", "space/grid/fog"),
    *("space/grid/heights", "space/grid/speeds", "space/grid/tracer", "space/grid/walls"),
    *("space/navigation/chunks/*", "space/navigation/clearings", "space/navigation/regions"),
    "space/navigation/planner",
    *("space/terrain/body", "space/terrain/slopes", "space/terrain/footholds", "space/navigation/ledges/*"),
    *("view/canvas", "view/compositor", "view/culling", "view/packing", "view/sprite_sync", "view/tiling"),
)
REGISTRY, STORES = Path("tickfolk/sim/state/registry.py"), Path("tickfolk/sim/state/stores.py")
C_TYPES = {"int": "i64", "Narrow": "i32", "bool": "bint", "float": "double", "Single": "float"}
C_TYPES |= {"Unsigned": "u32", "Unsigneds": "u32[::1]", "FixedUnsigneds": "const u32[::1]"}
C_TYPES |= {"Wides": "i64[::1]", "Narrows": "i32[::1]", "Reals": "double[::1]", "Octets": "u8[::1]"}
C_TYPES |= {"FixedOctets": "const u8[::1]", "object": "object ", "Anything": "object "}  # these two are meant
FAILURES = dict.fromkeys(("i64", "double"), " except? MAYBE_FAILED") | dict.fromkeys(
    ("bint", "int"), " except -1"
)
EXTENDED = {"OneActor"}  # by classes that are not compiled
NEVER_FAIL = ("body",)  # modules whose functions that give a value cannot raise, so that no caller need ask
ARITHMETIC = (ast.BinOp, ast.UnaryOp, ast.IfExp, ast.Subscript, ast.Constant)
SHORT = 3  # statements, in a method that is to be inlined
INLINED = (
    16  # statements, in a nogil function that other modules are to inline, unless it is an `unusual_` one
)
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "wraparound": False,
    "initializedcheck": False,
    "auto_pickle": False,
    "binding": False,
    "emit_code_comments": False,
}
HEAD = f"""# cython: boundscheck=False, {", ".join(f"{key}={value}" for key, value in DIRECTIVES.items())}
cimport cython
from tickfolk.core.widths cimport MAYBE_FAILED, Tuple2, Tuple3, Tuple4, i32, i64, u8, u32
"""
TWINS = """from tickfolk.core cimport processor
cdef extern from * nogil:
    '''
    #include "tickfolk/core/processor.h"
    #if TICKFOLK_AVX2
    #include "{header}"
    #else
{absent}
    #endif
    '''
{present}"""


def write(target: Path, text: str) -> None:
    """Only if it differs, since that compiles again all that depends on it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if not target.exists() or target.read_text("utf-8") != text:
        target.write_text(text, "utf-8")


def parse(module: Path) -> list[ast.stmt]:
    return ast.parse((SOURCE / module).read_text("utf-8")).body


def declare_all() -> dict[Path, Path]:
    """Returns the annotated kernels, relative to SOURCE, each with the file to compile."""
    for module in SOURCE.rglob("constants.py"):
        numbers = {k: v for k, v in runpy.run_path(str(module)).items() if k.isupper() and type(v) is int}
        lines = "".join(f'    const long long {name} "({value}LL)"\n' for name, value in numbers.items())
        write(DECLARED / module.relative_to(SOURCE).with_suffix(".pxd"), "cdef extern from *:\n" + lines)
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
    bases = {ast.unparse(base).split(".")[-1] for node in classes for base in node.bases} | EXTENDED
    read = {module: Kernel(module, typed, bases) for module in kernels}
    modules = (path.relative_to(SOURCE) for path in SOURCE.rglob("*.py"))
    named = {name for module in modules for name in named_in(module, read.get(module))}
    # Or else Cython would prefer the .pxd files of any other version that is installed.
    for package in {package for module in typed for package in module.parents[:-1]}:
        write(DECLARED / package / "__init__.py", "")
    return {module: kernel.declare(named) for module, kernel in read.items()}


def named_in(module: Path, kernel: "Kernel | None") -> Iterator[str]:
    """Each MODULE.NAME that is mentioned outside C functions."""
    nodes: list[ast.AST] = list(kernel.body if kernel else parse(module))
    while nodes:
        node = nodes.pop()
        if isinstance(node, ast.ImportFrom):
            yield from (f"{str(node.module).split('.')[-1]}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield f"{node.value.id}.{node.attr}"
        elif not (kernel and isinstance(node, ast.FunctionDef) and kernel.is_in_c(node)):
            nodes += ast.iter_child_nodes(node)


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
    write(DECLARED / STORES.with_suffix(".pxd"), pxd)
    write(DECLARED / STORES.with_suffix(".pyx"), pyx)


class Kernel:
    """One annotated module. `typed` are all modules with declarations, and `bases` the classes with subclasses."""

    def __init__(self, module: Path, typed: set[Path], bases: set[str]) -> None:
        self.module = module
        self.body = parse(module)
        self.never_fails = module.stem in NEVER_FAIL
        self.typed = typed
        self.bases = bases
        self.known = {node.name for node in self.body if isinstance(node, ast.ClassDef)}
        self.cimported = [
            line for node in self.body if isinstance(node, ast.ImportFrom) for line in self.cimports(node)
        ]
        self.constants = nogil.constants_of(self.body)
        self.shared = set(map(ast.unparse, nogil.shared_in(self.body)))
        functions = (
            node for line in self.body for node in ast.walk(line) if isinstance(node, ast.FunctionDef)
        )
        self.nogil = {
            node: nogil.rewritten(node, self.constants) for node in functions if nogil.mark_of(node)
        }
        self.inlining = False

    def declare(self, named: set[str]) -> Path:
        """Returns the file to compile."""
        functions = (
            node for node in self.body if isinstance(node, ast.FunctionDef) and "sim" in self.module.parts
        )
        self.hidden = {node for node in functions if f"{self.module.stem}.{node.name}" not in named}
        directives = (SOURCE / self.module).read_text("utf-8").partition("\n")[0]
        head = f"{directives}\n{HEAD}" if "cdivision" in directives else HEAD
        own = head + "\n".join(self.lines()) + "\n"
        self.inlining = True
        write(DECLARED / self.module.with_suffix(".pxd"), head + "\n".join(self.lines()) + "\n")
        if not self.nogil:
            return SOURCE / self.module
        root = REWRITTEN / ".".join(self.module.with_suffix("").parts)  # where Cython looks first
        for package in self.module.parents[:-1]:
            write(root / package / "__init__.py", "")
        write(root / self.module.with_suffix(".pxd"), own)
        write(root / self.module, self.source())
        return root / self.module

    def source(self) -> str:
        """With every other line where it was, for tracebacks."""
        lines = (SOURCE / self.module).read_text("utf-8").split("\n")
        for work in nogil.shared_in(self.body):
            line, start, end = lines[work.lineno - 1], work.col_offset, work.end_col_offset
            lines[work.lineno - 1] = f"{line[:start]}cython.cast(pool.Work, {line[start:end]}){line[end:]}"
        for old, new in reversed(self.nogil.items()):
            text = indent(f"@cython.boundscheck(False)\n{ast.unparse(new)}", " " * old.col_offset).split("\n")
            first, end = old.decorator_list[0].lineno - 1, old.end_lineno or 0
            lines[first:end] = text + [""] * (end - first - len(text))
        future = "from __future__ import annotations\n"
        return "\n".join(lines).replace(future + "\n", future + "import cython\n", 1)

    def lines(self) -> Iterator[str]:
        yield from self.cimported
        yield from self.twins()
        for node in self.body:
            if ast.unparse(node) == "import math":
                yield "from libc cimport math"
            elif isinstance(node, ast.Assign | ast.AnnAssign):
                yield from (
                    f"cdef {c} {name}" for name, c in self.assigned([node], {}).items() if c != "object"
                )
            elif isinstance(node, ast.FunctionDef):
                yield from self.function(node)
            elif isinstance(node, ast.ClassDef):
                yield from self.extension_type(node)

    def twins(self) -> Iterator[str]:
        """Declares the C functions that the header beside the module has for its `@vectorized` ones."""
        absent, present = [], []
        for node in self.nogil:
            if nogil.mark_of(node) == "vectorized":
                types = ", ".join(self.c_type(arg.annotation).replace("[::1]", "*") for arg in node.args.args)
                absent.append(f"    #define {node.name}_avx2(...) 0")
                present.append(
                    f"    {self.c_type(node.returns).replace('object', 'void')} {node.name}_avx2({types})"
                )
        if present:
            header = self.module.with_suffix(".h").as_posix()
            yield TWINS.format(header=header, absent="\n".join(absent), present="\n".join(present))

    def cimports(self, node: ast.ImportFrom) -> Iterator[str]:
        package = Path(*str(node.module).split("."))
        for alias in node.names:
            is_class = (
                package.with_suffix(".py") in self.typed
                and alias.name[0].isupper()
                and not alias.name.isupper()
            )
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

    def is_in_c(self, node: ast.FunctionDef) -> bool:
        types = [self.c_type(arg.annotation) for arg in node.args.args if arg.arg != "self"]
        if node.returns is None or ast.unparse(node.returns) != "None":
            types.append(self.c_type(node.returns))
        loops = [ast.unparse(part.iter) for part in ast.walk(node) if isinstance(part, ast.For)]
        is_property = bool(node.decorator_list) and not nogil.mark_of(node)
        if is_property or node.name.startswith("__") or node.args.defaults or node.args.vararg:
            return False
        return "object" not in types and all(loop.startswith("range(") for loop in loops)

    def function(self, node: ast.FunctionDef, final: bool = False) -> Iterator[str]:
        if not self.is_in_c(node):
            return
        keyword = "cdef" if node in self.hidden else "cpdef"
        free, node = node in self.nogil, self.nogil.get(node, node)
        given = {arg.arg: self.c_type(arg.annotation) for arg in node.args.args if arg.arg != "self"}
        result = self.c_type(node.returns)
        if node.returns is not None and ast.unparse(node.returns) == "None":
            # With `void`, each call asks Python for an error. Only that allows a bare return, though.
            result = "void" if free or any(isinstance(part, ast.Return) for part in ast.walk(node)) else "int"
        own = {
            name: c
            for name, c in self.assigned(node.body, given).items()
            if name not in given and c != "object"
        }
        if own:
            yield f"@cython.locals({', '.join(f'{name}={c}' for name, c in own.items())})"
        arguments = [f"{given.get(arg.arg, '')} {arg.arg}" for arg in node.args.args]
        if free:
            signature = f"{result} {node.name}({','.join(arguments)}) noexcept nogil"
            short = sum(isinstance(part, ast.stmt) for part in ast.walk(node)) <= INLINED
            short &= not node.name.startswith("unusual_")
            if node.name in self.shared:
                yield f"cdef {signature}"
            elif self.inlining and short:
                yield f"cdef inline {signature}:"
                yield from indent("\n".join(map(ast.unparse, node.body)), "    ").split("\n")
            else:
                yield f"{keyword} {'inline ' * (not self.inlining)}{signature}"
            return
        inline = "inline " if final and len(node.body) <= SHORT else ""
        failure = " noexcept" if self.never_fails and result in ("i64", "bint") else FAILURES.get(result, "")
        yield f"{keyword} {inline}{result} {node.name}({','.join(arguments)}){failure}"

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
