// What the vertex shader tells the fragment shader. Every name that could clash with one in a game's source
// begins with c_.
//
// c_at is the fragment's position: in texels for a sprite or a glyph, and in pixels for a shape. c_form and
// c_form2 hold the geometry, according to c_kind:
//
//	kind      c_form                             c_form2
//	sprite    frame's corner in the atlas, size  last tile's column and row, first page, smoothing
//	box       half size less the corner radius
//	triangle  two corners                        third corner, sign of the area
//	arc       radii, direction of the middle     direction of an end, inner and outer radius
//	glyph     stretch, alpha above, shift        cell's corner in the atlas, size
//
// A glyph's outline or shadow has the cells of its two neighbours in c_outline and c_glow, and their offsets in c_edge.

VARYING vec2 c_at;
flat VARYING uint c_kind;
flat VARYING vec4 c_form, c_form2, c_fill;
#if defined(C_SPRITES) && !defined(C_SMOOTH)
// The first page, plus a half. It is not flat, so that it can share a vector with c_at, and leave c_form2 unread.
VARYING float c_page;
#endif
#ifdef C_MIPMAPS
// Like c_form and c_form2, for the next smaller level. c_coarse2.w is that level's share of the colour.
flat VARYING vec4 c_coarse, c_coarse2;
#endif
#ifdef C_SHAPES
flat VARYING vec4 c_edge;  // corner radius, outline width, glow radius, opacity
flat VARYING vec4 c_outline, c_glow;
#endif
#ifdef C_STYLED
flat VARYING vec4 c_flash;    // the colour, and how far to move towards it
flat VARYING float c_covers;  // 0 if the quad is added to what lies under it, and otherwise 1
#endif
#ifdef C_SHADED
VARYING vec2 c_uv;
#endif
