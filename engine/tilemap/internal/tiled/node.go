package tiled

import (
	"iter"

	"github.com/colonnade-engine/colonnade/engine/tilemap/mapfile"
)

// kind says what a node was in its file.
type kind uint8

const (
	xmlElement kind = iota
	jsonObject
	jsonArray
	stringValue // an XML attribute, or a JSON string; the kinds from here on are scalars
	numberValue
	boolValue
)

// node is a part of an XML or a JSON file. The two forms mostly use the same names, so one tree serves for both.
// Methods take a nil node to be one that has no children.
type node struct {
	name     string // empty for an item of an array
	text     string // a scalar's value, or an element's text; cells that are listed one by one are here as CSV
	children []node // an element's attributes and elements, an object's members, or an array's items
	line     int32
	kind     kind
}

// maxNesting bounds a tree's height. A level of groups or of properties takes two levels of nodes.
const maxNesting = 4*mapfile.MaxDepth + 16

func (n *node) isScalar() bool { return n.kind >= stringValue }

func (n *node) isXML() bool { return n.kind == xmlElement }

// all yields the children.
func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n == nil {
			return
		}
		for i := range n.children {
			if !yield(&n.children[i]) {
				return
			}
		}
	}
}

// member returns the first child with this name, of any kind, or nil.
func (n *node) member(name string) *node {
	for child := range n.all() {
		if child.name == name {
			return child
		}
	}
	return nil
}

// get returns the text of a scalar child, or "".
func (n *node) get(name string) string {
	child := n.member(name)
	if child == nil || !child.isScalar() {
		return ""
	}
	return child.text
}

// list yields the items of a JSON array, or the XML elements that stand for them.
func (n *node) list(array, element string) iter.Seq[*node] {
	return func(yield func(*node) bool) {
		if n != nil && !n.isXML() {
			n.member(array).all()(yield)
			return
		}
		for child := range n.all() {
			if child.isXML() && child.name == element && !yield(child) {
				return
			}
		}
	}
}
