package spatial

// walk visits the items of each leaf, but skips a node, and all beneath it, if enter rejects the node's bounds.
func (t *tree) walk(enter func(bounds *region) bool, visit func([]item)) {
	for i := uint32(0); int(i) < len(t.nodes); {
		n := &t.nodes[i]
		if !enter(&n.bounds) {
			i = n.next
			continue
		}
		if n.isLeaf() {
			visit(t.items[n.begin:n.end])
		}
		i++
	}
}
