// What the vertex shader tells the fragment shader. Every name that a game's source
// could meet begins with c_.

VARYING vec2 c_at;
flat VARYING uint c_kind;
flat VARYING vec4 c_form, c_form2, c_fill;
#ifdef C_SHAPES
flat VARYING vec4 c_edge;  // corner radius, outline width, glow radius, opacity
flat VARYING vec4 c_outline, c_glow;
#endif
#ifdef C_SHADED
VARYING vec2 c_uv;
#endif
