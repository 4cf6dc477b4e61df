// There are no attributes. Six vertices make a quad, whose record they fetch by way of
// the draw list's order; or, when one record is stamped, whose place they fetch.

const uint SPRITE = 0u, BOX = 1u, TRIANGLE = 2u, ARC = 3u, GLYPH = 4u;
const int IS_SPRITE = 1 << 28, NUMBER = IS_SPRITE - 1;
const float TAU = 6.28318531;
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

uniform usamplerBuffer c_words, c_order, c_images;
uniform samplerBuffer c_points;
uniform int c_stamp;  // the record to repeat, or -1
uniform mat3 c_toPixels;
uniform vec2 c_picture;  // its size in pixels
uniform float c_unit;    // pixels to the unit
uniform float c_point;   // pixels to the point

vec4 premultiplied(uint rgba) {
	vec4 c = vec4(uvec4(rgba, rgba >> 8, rgba >> 16, rgba >> 24) & 255u) / 255.0;
	return vec4(c.rgb * c.a, c.a);
}

vec2 direction(float angle) {
	angle = mod(angle, TAU);
	return vec2(cos(angle), sin(angle));
}

vec4 clipped(vec2 pixel) {
	bool finite = !any(isnan(pixel)) && !any(isinf(pixel));
	return finite ? vec4(pixel * (vec2(2.0, -2.0) / c_picture) + vec2(-1.0, 1.0), 0.0, 1.0) : NOWHERE;
}
