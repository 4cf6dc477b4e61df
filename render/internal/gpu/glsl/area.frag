// Declarations that the fragment shaders after area.vert share.

in vec2 c_within, c_from;
out vec4 c_color;
