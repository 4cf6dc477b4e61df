package b2

import (
	"slices"

	"github.com/ByteArena/box2d"

	"github.com/colonnade-engine/colonnade/physics/internal/paged"
)

// This file finds the nodes of the broad phase's tree that have changed, without looking at the others.
//
// box2d changes the tree in the middle of a step, many leaves at a time, and its rotations leave no trace of where it has
// been. But the nodes that one insertion or removal can write are known. So the world logs those operations, and they are
// repeated one at a time, by box2d's own code, on a replica of the tree. If the log would be long for the size of the
// tree, it is given up, and every node is compared.

// nodesPerOperation is about how many nodes can be compared in the time that it takes to repeat one operation.
const nodesPerOperation = 128

// treeOperation is what was done to one leaf.
type treeOperation struct {
	kind   operationKind
	leaf   int
	bounds box2d.B2AABB // the leaf's new bounds
}

type operationKind uint8

const (
	createLeaf operationKind = iota
	moveLeaf
	destroyLeaf
)

// treeLog has the operations on the tree since the latest Image.
type treeLog struct {
	operations []treeOperation
	complete   bool // the replica and the operations add up to the live tree
	count      int  // how many operations there have been, logged or not
	insertions int  // box2d's count of insertions, as of the last operation
}

// logInsertions logs the leaves that box2d has inserted since the last call, which must all be different. box2d has put
// them in its list of moved proxies, from the index firstMove on. Emptying that list does not erase them.
func (w *World) logInsertions(kind operationKind, firstMove int) {
	bp := &w.M_contactManager.M_broadPhase
	n := bp.M_tree.M_insertionCount - w.log.insertions
	w.log.insertions += n
	if n == 0 || !w.logHasRoom(n) {
		return
	}
	for _, leaf := range bp.M_moveBuffer[firstMove : firstMove+n] {
		w.log.operations = append(w.log.operations, treeOperation{kind, leaf, bp.M_tree.M_nodes[leaf].Aabb})
	}
}

// logDestruction logs that box2d is about to destroy a fixture's leaves.
func (w *World) logDestruction(f *box2d.B2Fixture) {
	if !w.logHasRoom(f.M_proxyCount) {
		return
	}
	for i := range f.M_proxyCount {
		w.log.operations = append(w.log.operations, treeOperation{kind: destroyLeaf, leaf: f.M_proxies[i].ProxyId})
	}
}

// logHasRoom counts n operations, and reports whether to log them.
func (w *World) logHasRoom(n int) bool {
	w.log.count += n
	w.log.complete = w.log.complete && w.logIsShort()
	return w.log.complete
}

func (w *World) logIsShort() bool {
	return w.log.count*w.operationCost < len(w.M_contactManager.M_broadPhase.M_tree.M_nodes)
}

// treeImage is the tree's part of an Image.
type treeImage struct {
	nodes  paged.Table[Node]         // zero beyond the tree's capacity
	bounds paged.Table[box2d.B2AABB] // of each leaf's proxy, and zero for other nodes
}

// treeTracker keeps a treeImage up to date.
type treeTracker struct {
	*treeImage
	replica  box2d.B2DynamicTree // equal to the image while the log is complete; it has no user data
	capacity int                 // how many nodes the image has
	path     []int               // scratch space
	compared int                 // counts the nodes that have been compared, for tests
}

// update brings the nodes of the image in line with the live tree, and starts the log afresh.
func (t *treeTracker) update(w *World) {
	live := &w.M_contactManager.M_broadPhase.M_tree
	if w.log.complete {
		for i := range w.log.operations {
			t.repeat(&w.log.operations[i])
		}
		for id := t.capacity; id < len(live.M_nodes); id++ { // the tree has grown
			t.copyNode(live, id)
		}
	} else {
		for id := range live.M_nodes {
			t.copyNode(live, id)
		}
		for id := len(live.M_nodes); id < t.capacity; id++ { // a load has shrunk it
			t.nodes.Set(id, &Node{})
			t.bounds.Set(id, &box2d.B2AABB{})
		}
		// The replica is worth its cost only if the next log is likely to stay short.
		w.log.complete = w.logIsShort()
		if w.log.complete {
			t.replicate(live)
		}
	}
	t.capacity = len(live.M_nodes)
	w.log.operations = w.log.operations[:0]
	w.log.count = 0
}

func (t *treeTracker) replicate(live *box2d.B2DynamicTree) {
	nodes := resized(t.replica.M_nodes, len(live.M_nodes))
	copy(nodes, live.M_nodes)
	for i := range nodes {
		nodes[i].UserData = nil
	}
	t.replica = *live
	t.replica.M_nodes = nodes
}

// repeat does one operation to the replica, as box2d's CreateProxy, MoveProxy or DestroyProxy did it.
func (t *treeTracker) repeat(op *treeOperation) {
	tree := &t.replica
	if op.kind == createLeaf {
		tree.AllocateNode()
	} else {
		t.path = t.appendAncestry(t.path[:0], op.leaf)
		tree.RemoveLeaf(op.leaf)
		t.copyPath()
	}
	if op.kind == destroyLeaf {
		tree.FreeNode(op.leaf)
		t.copyNode(tree, op.leaf)
		return
	}

	// InsertLeaf pairs the leaf with a sibling, under the first free node.
	joint := tree.M_freeList
	if joint == box2d.B2_nullNode {
		joint = len(tree.M_nodes)
	}
	wasEmpty := tree.M_root == box2d.B2_nullNode
	tree.M_nodes[op.leaf].Aabb = op.bounds
	tree.InsertLeaf(op.leaf)
	t.path = t.path[:0]
	if !wasEmpty {
		t.findInsertionPath(op.leaf, joint)
	}
	t.copyNode(tree, op.leaf)
	t.copyPath()
}

// findInsertionPath fills t.path with some nodes, among which are all that InsertLeaf has passed on its way up: the new
// node joint, and the former ancestors of the leaf's sibling. The sibling is now a child of joint, unless a rotation has
// put it above joint, and so made it an ancestor of the leaf; or has put joint in the place of the sibling's former parent.
func (t *treeTracker) findInsertionPath(leaf, joint int) {
	nodes := t.replica.M_nodes
	addWithAncestry := func(id int) {
		if id != leaf && id != joint {
			t.path = t.appendAncestry(t.path, id)
		}
	}
	addWithAncestry(nodes[joint].Child1)
	addWithAncestry(nodes[joint].Child2)
	for id := nodes[leaf].Parent; id != box2d.B2_nullNode; id = nodes[id].Parent {
		addWithAncestry(id)
	}
	t.path = append(t.path, joint)
}

// appendAncestry appends a node and its ancestors as the image has them, up to the first that is in the list already.
func (t *treeTracker) appendAncestry(list []int, id int) []int {
	known := list
	for ; id != box2d.B2_nullNode && !slices.Contains(known, id); id = int(t.nodes.At(id).Link) {
		list = append(list, id)
	}
	return list
}

// copyPath copies what one insertion or removal has written, given the nodes that it passed in t.path. Any other node
// that it wrote has a new parent. So that node is now the root, or the child of a node that has changed.
func (t *treeTracker) copyPath() {
	for _, id := range t.path {
		t.copyChanged(id)
	}
	t.copyChanged(t.replica.M_root)
}

// copyChanged copies a node of the replica. If that has changed, it goes on to the node's children.
func (t *treeTracker) copyChanged(id int) {
	if id == box2d.B2_nullNode || !t.copyNode(&t.replica, id) {
		return
	}
	if n := &t.replica.M_nodes[id]; n.Height > 0 {
		t.copyChanged(n.Child1)
		t.copyChanged(n.Child2)
	}
}

// copyNode copies a node to the image, and reports whether it had changed.
func (t *treeTracker) copyNode(tree *box2d.B2DynamicTree, id int) bool {
	t.compared++
	node := savedNode(&tree.M_nodes[id])
	wasLeaf := t.nodes.At(id).Height == 0
	changed := t.nodes.Set(id, &node)
	if wasLeaf && node.Height != 0 {
		t.bounds.Set(id, &box2d.B2AABB{})
	}
	return changed
}

// restore makes the live tree, and the replica, equal to an image. ids are the nodes at which that differs from t's own.
// A leaf that is to have another fixture keeps its old one for now.
func (t *treeTracker) restore(w *World, from *treeImage, shape treeShape, ids []int) {
	apply := func(tree *box2d.B2DynamicTree) {
		tree.M_root = shape.root
		tree.M_freeList = shape.freeList
		tree.M_nodeCount = shape.count
		tree.M_nodeCapacity = shape.capacity
		tree.M_nodes = resized(tree.M_nodes, shape.capacity)
		for _, id := range ids {
			if id < shape.capacity {
				loadNode(&tree.M_nodes[id], from.nodes.At(id))
			}
		}
	}
	apply(&w.M_contactManager.M_broadPhase.M_tree)
	if w.log.complete {
		apply(&t.replica)
	}
	t.capacity = shape.capacity
}

// treeShape is what a tree has besides its nodes.
type treeShape struct{ root, freeList, count, capacity int }

func shapeOf(tree *box2d.B2DynamicTree) treeShape {
	return treeShape{tree.M_root, tree.M_freeList, tree.M_nodeCount, tree.M_nodeCapacity}
}
