"""The compositor's rules for the graphics card. It reads the draw list's columns and keys just as they lie."""

from tickfolk.view import constants as view

COLUMNS = ("pose", "x", "y", "shadow_y", "scale_x", "scale_y", "rotation", "tint", "team_color", "flash")

_HEAD = "#version 330 core\n" + "".join(
    f"const int {name.upper()} = {number};\n" for number, name in enumerate(COLUMNS)
)

SPRITE_VERTEX = f"""{_HEAD}
uniform usamplerBuffer columns;  // `rows` words for each column, then two for each key
uniform samplerBuffer places;
uniform int rows;
uniform vec2 screen;
out vec2 texel;
flat out ivec4 area;
flat out vec4 tint;
flat out vec4 team;
flat out vec4 flash;

int row;
uint word(int column) {{ return texelFetch(columns, column * rows + row).r; }}
float number(int column) {{ return uintBitsToFloat(word(column)); }}
vec4 color(uint argb) {{ return vec4(uvec4(argb >> 16, argb >> 8, argb, argb >> 24) & 255u) / 255.0; }}

void main() {{
    int key = {len(COLUMNS)} * rows + 2 * (gl_VertexID / 6);
    row = int(texelFetch(columns, key).r & {view.ROW_MASK}u);
    int body = int(texelFetch(columns, key + 1).r >> {view.BODY_SHIFT - 32} & 1u);
    int picture = 2 * int(word(POSE)) + body;
    vec4 place = texelFetch(places, 2 * picture);
    vec4 marks = texelFetch(places, 2 * picture + 1);
    area = ivec4(place);
    tint = color(word(TINT));
    team = color(word(TEAM_COLOR)) * marks.z;
    flash = color(word(FLASH)) * float(body);

    vec2 at = vec2(number(X), number(body == 1 ? Y : SHADOW_Y));
    vec2 scale = vec2(number(SCALE_X), number(SCALE_Y));
    float turn = radians(number(ROTATION));
    bool upright = scale == vec2(1.0) && turn == 0.0;
    at = upright ? floor(at + marks.xy + 0.5) - marks.xy : floor(at + 0.5);

    // The quad is a little too large, so that the fragment shader alone decides a pixel on its edge.
    int vertex = gl_VertexID % 6;
    vec2 corner = vec2(0x32 >> vertex & 1, 0x2C >> vertex & 1);
    texel = corner * place.zw + (corner - 0.5) * 0.5 / max(abs(scale), 1e-6);
    vec2 offset = (texel + marks.xy) * scale;
    at += turn == 0.0 ? offset : mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * offset;
    gl_Position = vec4((at / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}}
"""

SPRITE_FRAGMENT = f"""#version 330 core
uniform sampler2D atlas;
in vec2 texel;
flat in ivec4 area;
flat in vec4 tint;
flat in vec4 team;
flat in vec4 flash;
out vec4 result;

void main() {{
    ivec2 at = ivec2(floor(texel + {view.TEXEL_NUDGE / (1 << view.TEXEL_SHIFT)}));
    if (any(lessThan(at, ivec2(0))) || any(greaterThanEqual(at, area.zw))) discard;
    vec4 pixel = texelFetch(atlas, area.xy + at, 0);
    if (team.a > 0.0) {{
        vec2 shade = texelFetch(atlas, area.xy + at + ivec2(area.z, 0), 0).rg;
        pixel.rgb = mix(pixel.rgb, team.rgb * shade.r, shade.g);
    }}
    pixel *= tint;
    result = vec4(mix(pixel.rgb, flash.rgb, flash.a) * pixel.a, pixel.a);
}}
"""

SHEET_VERTEX = """#version 330 core
out vec2 share;

void main() {
    share = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1);
    gl_Position = vec4((share * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
"""

SHEET_FRAGMENT = """#version 330 core
uniform sampler2D sheet;
in vec2 share;
out vec4 result;

void main() { result = texture(sheet, share); }
"""
