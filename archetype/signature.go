package archetype

// signature is a set of component ids, as bits. It grows without limit.
type signature []byte

func (s signature) has(c *component) bool {
	return c.id/8 < len(s) && s[c.id/8]&(1<<(c.id%8)) != 0
}

// with adds c in place. The last byte is never zero, so equal sets are equal bytes.
func (s signature) with(c *component) signature {
	for len(s) <= c.id/8 {
		s = append(s, 0)
	}
	s[c.id/8] |= 1 << (c.id % 8)
	return s
}
