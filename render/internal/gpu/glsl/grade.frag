uniform vec4 c_tint;    // with straight alpha
uniform vec4 c_values;  // the factors of brightness, contrast and saturation

const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722);  // each channel's share of a colour's grey, from Rec. 709

#ifdef C_TABLE
uniform sampler2D c_table;

// lookUp finds a colour in the table. The filter blends red and green, and blue takes two squares.
vec3 lookUp(vec3 color) {
	vec2 size = vec2(textureSize(c_table, 0));
	float side = size.y;
	vec3 at = color * (side - 1.0);
	float square = min(floor(at.b), side - 2.0);
	vec2 texel = at.rg + 0.5 + vec2(square * side, 0.0);
	vec3 less = textureLod(c_table, texel / size, 0.0).rgb;
	vec3 more = textureLod(c_table, (texel + vec2(side, 0.0)) / size, 0.0).rgb;
	return mix(less, more, at.b - square);
}
#endif

void main() {
	vec4 pixel = c_nearest();
	vec4 before = c_straight(pixel);
	vec3 color = before.rgb * c_values.x * mix(vec3(1.0), c_tint.rgb, c_tint.a);
	color = mix(vec3(0.5), color, c_values.y);
	color = mix(vec3(dot(color, LUMA)), color, c_values.z);
	color = clamp(color, 0.0, 1.0);
#ifdef C_TABLE
	color = lookUp(color);
#endif
	c_color = vec4(color * before.a, pixel.a);
}
