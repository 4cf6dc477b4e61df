package path

// buckets holds cells until a later layer of a flood. No cost is over 255, so a ring of 256 lists is enough. The
// lists share one pool of nodes, which stops growing once it has held the longest front.
type buckets struct {
	now     uint8
	heads   [256]int32 // each a node's index plus one, as are free and next
	nodes   []bucketNode
	free    int32
	waiting int
}

type bucketNode struct{ cell, next int32 }

// exchange takes the cells that a layer has queued, and returns the next layer that has any cells, in the same memory.
// Each cell is due as many layers from now as it costs.
func (b *buckets) exchange(cells []int32, costs []Cost) []int32 {
	due := cells[:0]
	for _, cell := range cells {
		if costs[cell] == Open {
			due = append(due, cell)
		} else {
			b.add(cell, b.now+uint8(costs[cell]))
		}
	}
	for {
		b.now++
		due = b.take(due)
		if len(due) > 0 || b.waiting == 0 {
			return due
		}
	}
}

func (b *buckets) add(cell int32, layer uint8) {
	if b.free == 0 {
		b.nodes = append(b.nodes, bucketNode{})
		b.free = int32(len(b.nodes))
	}
	id := b.free
	node := &b.nodes[id-1]
	b.free = node.next
	*node = bucketNode{cell, b.heads[layer]}
	b.heads[layer] = id
	b.waiting++
}

// take moves the cells that are due now to the end of due.
func (b *buckets) take(due []int32) []int32 {
	first := b.heads[b.now]
	if first == 0 {
		return due
	}
	b.heads[b.now] = 0
	before := len(due)
	var node *bucketNode
	for id := first; id != 0; id = node.next {
		node = &b.nodes[id-1]
		due = append(due, node.cell)
	}
	node.next = b.free
	b.free = first
	b.waiting -= len(due) - before
	return due
}
