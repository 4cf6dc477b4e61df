// Each fragment is the mean light of four pixels. The threshold comes before the mean, or thin lines would not glow.

uniform vec4 c_bounds;  // the first and the last texel of the area
uniform float c_threshold;

// excess returns the part of a pixel's colour by which its brightest channel passes the threshold.
vec3 excess(ivec2 texel) {
	vec3 color = texelFetch(c_source, min(texel, ivec2(c_bounds.zw)), 0).rgb;
	float brightest = max(color.r, max(color.g, color.b));
	return color * (max(brightest - c_threshold, 0.0) / max(brightest, 1e-4));
}

void main() {
	ivec2 first = ivec2(c_bounds.xy) + 2 * ivec2(gl_FragCoord.xy);
	vec3 sum = excess(first) + excess(first + ivec2(1, 0)) + excess(first + ivec2(0, 1)) + excess(first + ivec2(1, 1));
	c_color = vec4(sum / 4.0, 1.0);
}
