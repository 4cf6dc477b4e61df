// c_straight undoes the premultiplication of alpha. Light that was added to a clear part of a target has less alpha
// than colour. It gets the least alpha that can carry it.
vec4 c_straight(vec4 c) {
	float alpha = max(max(c.r, c.g), max(c.b, c.a));
	return alpha > 0.0 ? vec4(c.rgb / alpha, alpha) : vec4(0.0);
}
