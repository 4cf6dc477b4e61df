// Declarations for the fragment shaders that read c_source. The others must not declare it: a driver may count it as
// used, and WebGL2 refuses to draw while a used sampler holds the framebuffer's own texture.

uniform sampler2D c_source;

// c_nearest returns the texel of c_source that this fragment stands for.
vec4 c_nearest() { return texelFetch(c_source, ivec2(c_from * vec2(textureSize(c_source, 0))), 0); }
