// What stands in for a shader that is missing or does not compile.
vec4 shade(vec2 uv, vec4 color) {
	float on = float((uv.x < 0.5) == (uv.y < 0.5));
	return vec4(on, 0.0, on, max(color.a, 0.5));
}
