"""Draws a draw list in a few calls, through pyglet's OpenGL bindings, which Arcade also stands on."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from tickfolk.adapters import _shaders
from tickfolk.adapters._atlas import Atlas
from tickfolk.art.library import Pose
from tickfolk.core.errors import TickfolkError
from tickfolk.view.drawlist import DrawList
from tickfolk.view.pictures import Ahead
from tickfolk.view.plane import Sheet

_ATLAS, _OPAQUE, _CLEAR, _COLUMNS, _PLACES = range(5)  # texture units; two are for sheets
_LARGEST_SIDE = 16384
_AHEAD_SIDE = 4096  # of the texture that is filled before it is needed
_WORD = 4


class Renderer:
    """The graphics card's copy of one Animator's pictures, in the context that is current when it is made."""

    def __init__(self, pyglet: Any, poses: list[Pose]) -> None:
        self._gl = gl = pyglet.gl
        self._atlas = Atlas(poses, min(setting(gl, gl.GL_MAX_TEXTURE_SIZE)[0], _LARGEST_SIDE))
        self._ahead = Ahead(poses, _AHEAD_SIDE**2 // 2)
        self._sheets: dict[int, tuple[Sheet, int]] = {}  # what each unit holds, and its version
        self._sizes: dict[int, tuple[int, ...]] = {}
        self._textures = self._made(gl.glGenTextures, 5)
        self._buffers = dict(zip((_COLUMNS, _PLACES), self._made(gl.glGenBuffers, 2), strict=True))
        (self._vertices,) = self._made(gl.glGenVertexArrays, 1)
        self._targets = [(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_BINDING_2D)] * 3
        self._targets += [(gl.GL_TEXTURE_BUFFER, gl.GL_TEXTURE_BINDING_BUFFER)] * 2
        self._sprite_shader = _linked(pyglet, _shaders.SPRITE_VERTEX, _shaders.SPRITE_FRAGMENT)
        self._sheet_shader = _linked(pyglet, _shaders.SHEET_VERTEX, _shaders.SHEET_FRAGMENT)
        owned = {
            "delete_texture": self._textures,
            "delete_buffer": list(self._buffers.values()),
            "delete_vao": [self._vertices],
            "delete_shader_program": [self._sprite_shader, self._sheet_shader],
        }
        weakref.finalize(self, _free, weakref.ref(gl.current_context), owned).atexit = False

    def draw(self, items: DrawList, parts: Iterable[Sheet | range], size: tuple[int, int]) -> None:
        """Fill the viewport, which stands for `size` pixels of the draw list."""
        gl, program = self._gl, self._sprite_shader
        with self._state():
            self._send(items)
            for part in parts:
                if isinstance(part, Sheet):
                    self._lay(part)
                    continue
                self._use(program, atlas=_ATLAS, columns=_COLUMNS, places=_PLACES, rows=items.rows)
                gl.glUniform2f(gl.glGetUniformLocation(program, b"screen"), *size)
                gl.glDrawArrays(gl.GL_TRIANGLES, 6 * part.start, 6 * len(part))

    def _lay(self, sheet: Sheet) -> None:
        gl, unit = self._gl, _OPAQUE if sheet.is_opaque else _CLEAR
        if self._sheets.get(unit) != (sheet, sheet.version):
            self._sheets[unit] = sheet, sheet.version
            self._send_picture(unit, sheet.pixels, range(len(sheet.pixels)), gl.GL_BGRA)
        self._use(self._sheet_shader, sheet=unit)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)

    def _send(self, items: DrawList) -> None:
        gl, atlas = self._gl, self._atlas
        columns = [items.table.arrays[name][: items.rows] for name in _shaders.COLUMNS]
        if atlas.hold(columns[0], self._ahead.due()):
            self._send_picture(_ATLAS, atlas.pixels, atlas.fresh, gl.GL_RGBA)
            atlas.fresh = range(0)
            self._send_buffer(_PLACES, [atlas.places], gl.GL_RGBA32F)
        if items.count:
            self._send_buffer(_COLUMNS, [*columns, np.asarray(items.keys)[: items.count]], gl.GL_R32UI)

    def _send_buffer(self, unit: int, parts: list[Any], layout: int) -> None:
        gl = self._gl
        gl.glBindBuffer(gl.GL_TEXTURE_BUFFER, self._buffers[unit])
        gl.glBufferData(gl.GL_TEXTURE_BUFFER, sum(part.nbytes for part in parts), None, gl.GL_STREAM_DRAW)
        offset = 0
        for part in parts:
            gl.glBufferSubData(gl.GL_TEXTURE_BUFFER, offset, part.nbytes, part.ctypes.data)
            offset += part.nbytes
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, layout, self._buffers[unit])

    def _send_picture(self, unit: int, pixels: Any, rows: range, order: int) -> None:
        gl, flat = self._gl, self._gl.GL_TEXTURE_2D
        height, width = pixels.shape[:2]
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        if self._sizes.get(unit) != pixels.shape:
            self._sizes[unit] = pixels.shape
            gl.glTexImage2D(flat, 0, gl.GL_RGBA8, width, height, 0, order, gl.GL_UNSIGNED_BYTE, None)
            for name in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
                gl.glTexParameteri(flat, name, gl.GL_NEAREST)
        if rows:
            first = pixels[rows.start :].ctypes.data
            gl.glTexSubImage2D(flat, 0, 0, rows.start, width, len(rows), order, gl.GL_UNSIGNED_BYTE, first)

    def _use(self, program: int, **numbers: int) -> None:
        self._gl.glUseProgram(program)
        for name, number in numbers.items():
            self._gl.glUniform1i(self._gl.glGetUniformLocation(program, name.encode()), number)

    def _made(self, generate: Any, count: int) -> list[int]:
        names = (self._gl.GLuint * count)()
        generate(count, names)
        return list(names)

    @contextmanager
    def _state(self) -> Iterator[None]:
        """Ours within; then the engine's again, since Arcade skips setting what it believes to be set."""
        gl = self._gl
        blending = (gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA)
        undo: list[tuple[Any, ...]] = [(gl.glBlendFuncSeparate, *(setting(gl, n)[0] for n in blending))]
        for setter, name in (
            (gl.glUseProgram, gl.GL_CURRENT_PROGRAM),
            (gl.glBindVertexArray, gl.GL_VERTEX_ARRAY_BINDING),
            (gl.glActiveTexture, gl.GL_ACTIVE_TEXTURE),
        ):
            undo.append((setter, setting(gl, name)[0]))
        for name, ours in ((gl.GL_UNPACK_ALIGNMENT, _WORD), (gl.GL_UNPACK_ROW_LENGTH, 0)):
            undo.append((gl.glPixelStorei, name, setting(gl, name)[0]))
            gl.glPixelStorei(name, ours)
        for name in (gl.GL_BLEND, gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_MULTISAMPLE):
            undo.append((gl.glEnable if gl.glIsEnabled(name) else gl.glDisable, name))
            (gl.glEnable if name == gl.GL_BLEND else gl.glDisable)(name)
        for unit, (target, binding) in enumerate(self._targets):
            gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
            undo.append((gl.glBindTexture, target, setting(gl, binding)[0]))
            undo.append((gl.glActiveTexture, gl.GL_TEXTURE0 + unit))
            gl.glBindTexture(target, self._textures[unit])
        gl.glBindVertexArray(self._vertices)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        try:
            yield
        finally:
            for setter, *values in reversed(undo):
                setter(*values)


def setting(gl: Any, name: int) -> list[int]:
    values = (gl.GLint * 4)()
    gl.glGetIntegerv(name, values)
    return list(values)


def _linked(pyglet: Any, vertex: str, fragment: str) -> int:
    """pyglet's own ShaderProgram does not know buffer samplers."""
    gl, shader = pyglet.gl, pyglet.graphics.shader.Shader
    program: int = gl.glCreateProgram()
    stages, linked = (shader(vertex, "vertex"), shader(fragment, "fragment")), gl.GLint()
    for stage in stages:
        gl.glAttachShader(program, stage.id)
    gl.glLinkProgram(program)
    gl.glGetProgramiv(program, gl.GL_LINK_STATUS, linked)
    if not linked.value:
        raise TickfolkError("The graphics driver refuses our shaders. It needs OpenGL 3.3: update it.")
    return program


def _free(owner: weakref.ref[Any], owned: dict[str, list[int]]) -> None:
    """pyglet puts these off until the context is current."""
    if (context := owner()) is not None:
        for deleter, names in owned.items():
            for name in names:
                getattr(context, deleter)(name)
