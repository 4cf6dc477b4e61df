// Samples stay half a texel inside the frame, so nothing bleeds in from its neighbours in
// the sheet or in the atlas. The result is premultiplied.

const float c_PAGE = 2049.0;
// Dividing by c_PAGE is inexact. c_BIAS is more than that error, and a quarter of a filter's least step, so a
// texel's centre gives that texel alone whether the filter rounds or truncates.
const float c_BIAS = 1.0 / 1024.0;

uniform sampler2DArray c_pages;

// c_texel samples the sprite's frame at a position in texels, from whichever tile of the image holds it.
vec4 c_texel(vec2 at) {
#ifdef C_SMOOTH
	if (c_form2.w == 0.0) at = floor(at) + 0.5;
#else
	at = floor(at) + 0.5;
#endif
	at = clamp(at, vec2(0.5), c_form.zw - 0.5) + c_form.xy;
	float page = c_form2.z;
#ifdef C_TILES
	vec2 tile = min(floor((at - 0.5) * (1.0 / (c_PAGE - 1.0))), c_form2.xy);
	page += tile.y * (c_form2.x + 1.0) + tile.x;
	at -= tile * (c_PAGE - 1.0);
#endif
#ifdef C_SMOOTH
	return textureLod(c_pages, vec3((at + c_BIAS) / c_PAGE, page), 0.0);
#else
	return texelFetch(c_pages, ivec3(at, page), 0);
#endif
}

vec4 c_sprite() { return c_texel(c_at) * c_fill; }
