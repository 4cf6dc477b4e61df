uniform vec4 c_tint;
uniform vec4 c_values;  // the strength, and where the shade starts

void main() {
	float way = length(c_within - 0.5) * sqrt(2.0);  // 0 at the centre, and 1 at a corner
	c_color = c_tint * (c_values.x * smoothstep(min(c_values.y, 0.999), 1.0, way));
}
