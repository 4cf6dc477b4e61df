package storetest

import (
	"strconv"
)

// The components have the sizes that stores treat differently.
type (
	// Position takes 16 bytes.
	Position struct{ X, Y float64 }
	// Health takes 8 bytes.
	Health struct{ Points int64 }
	// Odd has a size that no fast path covers.
	Odd [5]byte
	// Frozen is a tag.
	Frozen struct{}
	// Bag holds the only references to one of each kind of heap object.
	Bag struct {
		Text    string
		Numbers []int
		Index   map[string]int
		Pointer *int
	}
)

// Kind stands for a component type.
type Kind int

// The kinds, in the order in which queries name them.
const (
	KindPosition Kind = iota
	KindHealth
	KindOdd
	KindBag
	KindFrozen
	kinds // the number of kinds
)

// encode returns the component that stands for n, which is from 0 to 65,535. The number is spread over the value, so
// that decode can detect a partial copy.
func encode(k Kind, n int) any {
	switch k {
	case KindPosition:
		return Position{float64(n), float64(-n)}
	case KindHealth:
		return Health{int64(n) * (1<<32 + 1)} // n in both halves
	case KindOdd:
		return Odd{0: byte(n), 4: byte(n >> 8)}
	case KindBag:
		text := strconv.Itoa(n)
		return Bag{text, []int{n}, map[string]int{text: n}, &n}
	}
	return Frozen{}
}

// decode returns the number that a component stands for, or -1 if any part of it is damaged.
func decode(pointer any) int {
	switch v := pointer.(type) {
	case *Position:
		if v.X == -v.Y {
			return int(v.X)
		}
	case *Health:
		if v.Points%(1<<32+1) == 0 {
			return int(v.Points >> 32)
		}
	case *Odd:
		return int(v[0]) | int(v[4])<<8
	case *Bag:
		if p := v.Pointer; p != nil && v.Text == strconv.Itoa(*p) && len(v.Numbers) == 1 && v.Numbers[0] == *p && v.Index[v.Text] == *p {
			return *p
		}
	case *Frozen:
		return 0
	}
	return -1
}
