// Samples stay half a texel inside the frame, so nothing bleeds in from its neighbours in
// the sheet or in the atlas. The result is premultiplied.

uniform sampler2DArray c_pages;

// c_locate returns where the atlas has a position within a frame: the texels on its page, and that page. frame and
// tiles are as c_form and c_form2 have them.
vec3 c_locate(vec2 at, vec4 frame, vec3 tiles) {
	vec3 place = vec3(clamp(at, vec2(0.5), frame.zw - 0.5) + frame.xy, tiles.z);
#ifdef C_TILES
	vec2 tile = min(floor((place.xy - 0.5) * (1.0 / (C_PAGE - 1.0))), tiles.xy);
	place.xy -= tile * (C_PAGE - 1.0);
	place.z += tile.y * (tiles.x + 1.0) + tile.x;
#endif
	return place;
}

#ifdef C_SMOOTH

// Dividing by C_PAGE is inexact. c_BIAS is more than that error, and a quarter of a filter's least step, so a
// texel's centre gives that texel alone whether the filter rounds or truncates.
const float c_BIAS = 1.0 / 1024.0;

vec4 c_filtered(vec3 place) { return textureLod(c_pages, vec3((place.xy + c_BIAS) / C_PAGE, place.z), 0.0); }

// c_texel samples the sprite's frame at a position in texels.
vec4 c_texel(vec2 at) {
	if (c_form2.w == 0.0) at = floor(at) + 0.5;
	vec4 color = c_filtered(c_locate(at, c_form, c_form2.xyz));
#ifdef C_MIPMAPS
	if (c_coarse2.w > 0.0) {
		vec3 place = c_locate(at * c_coarse.zw / c_form.zw, c_coarse, c_coarse2.xyz);
		color = mix(color, c_filtered(place), c_coarse2.w);
	}
#endif
	return color;
}

#else

vec4 c_texel(vec2 at) {
	vec3 place = c_locate(floor(at) + 0.5, c_form, vec3(c_form2.xy, c_page));
	return texelFetch(c_pages, ivec3(place), 0);
}

#endif

vec4 c_sprite() {
#ifdef C_TINTS
	return c_texel(c_at) * c_fill;
#else
	return c_texel(c_at);
#endif
}
