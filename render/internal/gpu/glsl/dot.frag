// Dots that are drawn as GL points have one flat colour.
flat in vec4 fill;

out vec4 color;

void main() { color = fill; }
