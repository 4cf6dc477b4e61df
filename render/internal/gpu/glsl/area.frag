// Declarations that the fragment shaders after area.vert share.

in vec2 c_within, c_from;
out vec4 c_color;

uniform sampler2D c_source;

// c_nearest returns the texel of c_source that this fragment stands for.
vec4 c_nearest() { return texelFetch(c_source, ivec2(c_from * vec2(textureSize(c_source, 0))), 0); }

// c_straight undoes the premultiplication of alpha.
vec4 c_straight(vec4 c) { return c.a > 0.0 ? vec4(c.rgb / c.a, c.a) : vec4(0.0); }
