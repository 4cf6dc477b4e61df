// Package tiled asks Tiled's tmxrasterizer for the right picture of a map.
package tiled

// Request describes one run of tmxrasterizer.
type Request struct {
	Files   map[string][]byte // by path
	Map     string            // the path of the one to draw
	Options []string
}
