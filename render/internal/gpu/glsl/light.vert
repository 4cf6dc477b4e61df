// Draws lights into a light map. Without C_SHADOWS, every four vertices make one light's quad. With it, every three
// make a triangle of one of a light's wedges. The records are written by package batch, in light.go and light_shadow.go.

// A light with a greater radius in clip space takes the whole light map as its quad. Clipping its own would lose all
// precision.
const float VAST = 1000.0;

uniform usampler2D c_words, c_order;
uniform mat3 c_toClip;    // from the world
uniform float c_feather;  // the least width of a shadow's edge

out vec3 c_place;       // from the light, in radii; and how far that is along the cone's axis
flat out vec3 c_light;  // the colour
flat out vec3 c_curve;  // the falloff; and the cosine at which the cone ends, and how fast it rises from there
#ifdef C_SHADOWS
// These are in units of c_feather, and each vec4 is for four silhouettes.
out vec4 c_aside;   // how far this point is from the shadow that the silhouette casts
out vec4 c_spread;  // how wide the penumbra has grown here; negative before the silhouette
out vec2 c_ahead;   // how far it is to the edge that stops the light: across it, and along it to its nearer end
#endif

// element returns where a texture that serves as an array has the element with an index. Its rows hold 2,048.
ivec2 element(int index) { return ivec2(index & 2047, index >> 11); }

vec4 wordAt(int index) { return uintBitsToFloat(texelFetch(c_words, element(index), 0)); }
int orderAt(int index) { return int(texelFetch(c_order, element(index), 0).x); }

#ifdef C_SHADOWS
// wedgeVertex returns a vertex of one of a wedge's three triangles. With the inner corners i and j, and the outer ones
// I and J, the triangles are: the light, i, j; I, i, j; and I, J, j.
vec2 wedgeVertex(vec4 inner, vec4 outer, int part, int vertex) {
	vec4 corners = vertex == 0 || vertex == 1 && part == 2 ? outer : inner;
	if (vertex == 0 && part == 0) return vec2(0.0);
	return vertex == 2 || vertex == 1 && part == 2 ? corners.zw : corners.xy;
}

// setPenumbras sets the varyings of a wedge's silhouettes, for the point p. A silhouette of zero is none.
void setPenumbras(int wedge, vec2 p, float softness) {
	vec4 opening = wordAt(wedge + 3), closing = wordAt(wedge + 4);
	vec4 x = vec4(opening.xz, closing.xz), y = vec4(opening.yw, closing.yw);
	vec4 square = max(x * x + y * y, 1e-30);
	c_aside = (x * p.y - y * p.x) * vec4(1.0, 1.0, -1.0, -1.0) * inversesqrt(square) / c_feather;
	c_spread = ((x * p.x + y * p.y) / square - 1.0) * max(softness / c_feather, 1e-3);
}
#endif

void main() {
#ifdef C_SHADOWS
	int ref = orderAt(gl_VertexID / 3);
	int wedge = ref >> 2;
	vec4 edge = wordAt(wedge);  // the line that stops the light, and the index of the light's record
	int record = int(edge.z);
#else
	int record = orderAt(gl_VertexID / 4);
#endif
	vec4 light = wordAt(record), color = wordAt(record + 1), cone = wordAt(record + 2);
	mat2 toClip = mat2(c_toClip);
	vec2 center = (c_toClip * vec3(light.xy, 1.0)).xy;

#ifdef C_SHADOWS
	vec4 ends = wordAt(wedge + 2);
	vec2 p = wedgeVertex(wordAt(wedge + 1), ends, ref & 3, gl_VertexID % 3);
	setPenumbras(wedge, p, color.a);
	bool opensNearer = dot(ends.xy, ends.xy) < dot(ends.zw, ends.zw);
	vec2 away = opensNearer ? vec2(-edge.y, edge.x) : vec2(edge.y, -edge.x);
	c_ahead = vec2(1.0 - dot(edge.xy, p), dot(away, (opensNearer ? ends.xy : ends.zw) - p)) / (length(edge.xy) * c_feather);
	vec2 position = center + toClip * p;
#else
	// The quad lies along the cone's axis, and just covers the cone.
	float back = clamp(cone.z, -1.0, 0.0);
	float width = cone.z > 0.0 ? sqrt(1.0 - cone.z * cone.z) : 1.0;
	vec2 corner = vec2((gl_VertexID & 1) == 0 ? back : 1.0, (gl_VertexID & 2) == 0 ? -width : width);
	vec2 p = light.z * (mat2(cone.x, cone.y, -cone.y, cone.x) * corner);
	vec2 position = center + toClip * p;
	if (light.z * length(toClip[0]) > VAST) {
		position = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
		p = inverse(toClip) * (position - center);
	}
#endif

	c_place = vec3(p, dot(p, cone.xy)) / light.z;
	c_light = color.rgb * C_FULL;
	c_curve = vec3(light.w, cone.zw);
	gl_Position = vec4(position, 0.0, 1.0);
}
