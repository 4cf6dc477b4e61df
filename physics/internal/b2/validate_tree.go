package b2

import (
	"errors"
	"fmt"

	"github.com/ByteArena/box2d"
)

// This file checks the saved copy of the broad phase's tree of bounding boxes. A node's Link is its parent or, in a free
// node, the next free node. Height is 0 for a leaf, and -1 for a free node.

// validateTree checks that every node is either on the free list or in the tree, once.
func (s *State) validateTree() error {
	if len(s.Nodes) == 0 {
		return errors.New("the tree has no nodes") // box2d grows it by doubling
	}
	visited := make([]bool, len(s.Nodes))
	for id := s.FreeList; id != box2d.B2_nullNode; id = s.Nodes[id].Link {
		if !inRange(s.Nodes, id) || visited[id] || s.Nodes[id] != (Node{Link: s.Nodes[id].Link, Height: -1}) {
			return fmt.Errorf("the tree's free list leads to node %d, which is missing, in use or on it already", id)
		}
		visited[id] = true
	}

	type edge struct{ parent, child int32 }
	var stack []edge
	if s.Root != box2d.B2_nullNode {
		stack = append(stack, edge{parent: box2d.B2_nullNode, child: s.Root})
	}
	for len(stack) > 0 {
		e := takeLast(&stack, 1)[0]
		if !inRange(s.Nodes, e.child) || visited[e.child] {
			return fmt.Errorf("the tree leads to node %d, which is missing, free or in it already", e.child)
		}
		visited[e.child] = true
		n := &s.Nodes[e.child]
		if err := s.validateNode(n, e.parent); err != nil {
			return fmt.Errorf("node %d of the tree: %w", e.child, err)
		}
		if n.Height > 0 {
			stack = append(stack, edge{e.child, n.Child1}, edge{e.child, n.Child2})
		}
	}

	for id := range visited {
		if !visited[id] {
			return fmt.Errorf("node %d is neither in the tree nor free", id)
		}
	}
	return nil
}

// validateNode checks a node of the tree that was reached from the given parent.
func (s *State) validateNode(n *Node, parent int32) error {
	switch {
	case n.Link != parent:
		return fmt.Errorf("it names %d as its parent, and hangs under %d", n.Link, parent)
	case parent != box2d.B2_nullNode && !encloses(s.Nodes[parent].Bounds, n.Bounds):
		return fmt.Errorf("its bounds %v are not within its parent's", n.Bounds)
	case n.Height == 0 && n.Child1 == box2d.B2_nullNode && n.Child2 == box2d.B2_nullNode: // a leaf
	case n.Height <= 0 || !inRange(s.Nodes, n.Child1) || !inRange(s.Nodes, n.Child2):
		return fmt.Errorf("its height is %d, and its children are %d and %d", n.Height, n.Child1, n.Child2)
	case n.Height-1 != max(s.Nodes[n.Child1].Height, s.Nodes[n.Child2].Height):
		return fmt.Errorf("its height of %d is not one more than its children's", n.Height)
	}
	return checkVectors("a bound", maxMeasure, n.Bounds.LowerBound, n.Bounds.UpperBound)
}

// encloses reports whether inner is a proper box inside outer. It is false if there is a NaN.
func encloses(outer, inner box2d.B2AABB) bool {
	return outer.Contains(inner) && inner.LowerBound.X <= inner.UpperBound.X && inner.LowerBound.Y <= inner.UpperBound.Y
}
