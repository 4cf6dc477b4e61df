uniform vec4 c_tint;
uniform vec4 c_values;  // the amount

void main() { c_color = c_tint * c_values.x; }
