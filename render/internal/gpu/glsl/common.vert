// Declarations that all the vertex shaders share.
//
// There are no vertex attributes. Every four vertices make a quad, and fetch its record from c_words through
// c_order. In an instanced run all quads have the same record, and fetch their positions from c_points.

const uint SPRITE = 0u, BOX = 1u, TRIANGLE = 2u, ARC = 3u, GLYPH = 4u, GLYPH_OUTLINE = 6u;
const int IS_STYLED = 1 << 25, IS_SPRITE = 1 << 28, NUMBER = IS_STYLED - 1;
const uint ADD = 1u;  // the blend mode
const float TAU = 6.28318531;
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);  // outside clip space, so nothing is drawn

uniform usampler2D c_words, c_order, c_images;
uniform sampler2D c_points;
uniform int c_instanced;  // the record of an instanced run, or -1
uniform mat3 c_toPixels;
uniform vec2 c_picture;  // its size in pixels
uniform float c_unit;    // pixels to the unit
uniform float c_point;   // pixels to the point

// element returns where a texture that serves as an array has the element with an index. Its rows hold 2,048.
ivec2 element(int index) { return ivec2(index & 2047, index >> 11); }

uvec4 wordAt(int index) { return texelFetch(c_words, element(index), 0); }
uvec4 imageAt(int slot) { return texelFetch(c_images, element(slot), 0); }
vec2 pointAt(int index) { return texelFetch(c_points, element(index), 0).xy; }

// unpacked unpacks four bytes of colour.
vec4 unpacked(uint rgba) { return vec4(uvec4(rgba, rgba >> 8, rgba >> 16, rgba >> 24) & 255u) / 255.0; }

// styleOf returns the word that holds a record's batch.Style: its flash, and then its blend mode.
uvec4 styleOf(int ref) { return (ref & IS_STYLED) != 0 ? wordAt((ref & NUMBER) - 1) : uvec4(0u); }

// premultiplied unpacks four bytes of colour, and multiplies them by their alpha.
vec4 premultiplied(uint rgba) {
	vec4 c = unpacked(rgba);
	return vec4(c.rgb * c.a, c.a);
}

vec2 direction(float angle) {
	angle = mod(angle, TAU);
	return vec2(cos(angle), sin(angle));
}

// clipped converts a position in pixels to clip space.
vec4 clipped(vec2 pixel) {
	bool finite = !any(isnan(pixel)) && !any(isinf(pixel));
	return finite ? vec4(pixel * (vec2(2.0, -2.0) / c_picture) + vec2(-1.0, 1.0), 0.0, 1.0) : NOWHERE;
}
