void main() {
#if defined(C_SMOOTH)
	c_color = textureLod(c_source, c_from, 0.0);
#elif defined(C_STRAIGHT)
	c_color = c_straight(c_nearest());
#else
	c_color = c_nearest();
#endif
}
