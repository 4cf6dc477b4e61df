package archetype

// entitySet is a set of entities, with one bit for each entity index. It ignores generations.
type entitySet []uint64

func (s entitySet) has(e Entity) bool {
	word := int(e.Index() / 64)
	return word < len(s) && s[word]>>(e.Index()%64)&1 != 0
}

func (s *entitySet) add(e Entity) {
	for int(e.Index()/64) >= len(*s) {
		*s = append(*s, 0)
	}
	(*s)[e.Index()/64] |= 1 << (e.Index() % 64)
}

// clearAround removes e, which must have been added, and the 63 other indices that share its word. Calling it for
// every member empties the set.
func (s entitySet) clearAround(e Entity) { s[e.Index()/64] = 0 }
