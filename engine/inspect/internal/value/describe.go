package value

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
)

// Limits on what is described at once.
const (
	PageSize = 50 // elements of one list or map

	maxNodes   = 2000
	maxText    = 4096 // a longer string is cut, and can only be replaced whole
	maxEntries = 4096 // of a map that can be listed, since its keys must be sorted
	maxChoices = 32
)

// Node is one part of a value.
type Node struct {
	Name string `json:"name"` // its step in a path
	Type string `json:"type"`

	// Kind is bool, integer, float, string or entity for a scalar; struct, array, list or map; nil; or opaque.
	Kind string `json:"kind"`

	// Text is a scalar exactly, and anything else in summary.
	Text    string   `json:"text"`
	Note    string   `json:"note,omitempty"`
	Choices []string `json:"choices,omitempty"` // the names of an enumeration's values, from 0
	Cut     bool     `json:"cut,omitempty"`
	Pointer bool     `json:"pointer,omitempty"` // it can be set to nil, or made anew

	Len      int    `json:"len,omitempty"`
	Open     bool   `json:"open,omitempty"`
	Inline   bool   `json:"inline,omitempty"` // its parts fit on its own line
	Offset   int    `json:"offset,omitempty"`
	Children []Node `json:"children,omitempty"`
}

// Describer turns values into nodes, and remembers what it has learnt of types.
type Describer struct {
	// Label returns what to show beside a reference.
	Label func(archetype.Entity) string

	types map[reflect.Type]*facts
	open  map[string]int
	left  int
}

type facts struct {
	name    string
	choices []string
	numbers bool // it is a struct of plain numbers
}

// Begin starts a reply, which has a limited number of nodes. Open has the first element to show of each part that has been
// opened, or -1 if it has been closed. Its keys are paths that begin with the root's name, joined by newlines.
func (d *Describer) Begin(open map[string]int) {
	d.open = open
	d.left = maxNodes
}

// Describe returns a value and those of its parts that are open. At first, levels of them are.
func (d *Describer) Describe(name string, v reflect.Value, levels int) Node {
	return d.node(name, name, v, levels)
}

func (d *Describer) node(name, path string, declared reflect.Value, levels int) Node {
	v := content(declared)
	t := v.Type()
	n := Node{Name: name, Type: d.factsOf(t).name, Kind: scalarKind(t)}
	n.Pointer = !opaque(declared.Type()) && (declared.Kind() == reflect.Pointer || declared.Kind() == reflect.Interface && !declared.IsNil())
	d.left--
	switch kind := t.Kind(); {
	case n.Kind != "":
		d.scalar(&n, v)
		return n
	case opaque(t):
		n.Kind, n.Text = "opaque", t.String()
		return n
	case kind == reflect.Pointer || kind == reflect.Interface:
		n.Kind = "nil"
		n.Text = "nil"
		return n
	case kind == reflect.Struct:
		n.Kind, n.Len = "struct", len(fieldsOf(t))
	case kind == reflect.Slice:
		n.Kind, n.Len = "list", v.Len()
	default:
		n.Kind, n.Len = kind.String(), v.Len()
	}
	n.Text = Summary(v)
	offset, chosen := d.open[path]
	n.Inline = n.Kind == "struct" && n.Len <= 2 && d.factsOf(t).numbers
	n.Open = d.left > 0 && (n.Inline || chosen && offset >= 0 || !chosen && levels > 0 && (n.Kind == "struct" || n.Len <= 4))
	if n.Open {
		d.children(&n, path, v, offset, levels-1)
	}
	return n
}

func (d *Describer) scalar(n *Node, v reflect.Value) {
	switch {
	case n.Kind == "string" && v.Len() > maxText:
		n.Text, n.Cut, n.Note = Cut(v.String(), maxText), true, fmt.Sprintf("%d bytes", v.Len())
		return
	case n.Kind == "entity" && d.Label != nil:
		n.Note = d.Label(entityIn(v))
	case n.Kind == "integer":
		n.Note, n.Choices = stringOf(v), d.factsOf(v.Type()).choices
	}
	n.Text = format(v)
}

func (d *Describer) children(n *Node, path string, v reflect.Value, offset, levels int) {
	add := func(name string, part reflect.Value) {
		n.Children = append(n.Children, d.node(name, path+"\n"+name, part, levels))
	}
	if n.Kind == "struct" {
		for _, f := range fieldsOf(v.Type()) {
			if f.Transient {
				n.Children = append(n.Children, Node{Name: f.Name, Type: d.factsOf(f.Type).name, Kind: "opaque", Text: "transient"})
				continue
			}
			add(f.Name, field(v, f))
			if f.TagError != nil {
				n.Children[len(n.Children)-1].Note = f.TagError.Error()
			}
		}
		return
	}
	if n.Kind == "map" && n.Len > maxEntries {
		n.Note = fmt.Sprintf("a map of over %d entries is not listed", maxEntries)
		return
	}
	n.Offset = min(offset, max(n.Len-1, 0)/PageSize*PageSize)
	end := min(n.Len, n.Offset+PageSize)
	if n.Kind == "map" {
		for _, e := range entries(v)[n.Offset:end] {
			add(e.name, Own(e.value))
		}
		return
	}
	for i := n.Offset; i < end; i++ {
		add(strconv.Itoa(i), v.Index(i))
	}
}

func (d *Describer) factsOf(t reflect.Type) *facts {
	f := d.types[t]
	if f == nil {
		f = (&facts{Short(t.String()), choicesOf(t), allNumbers(t)})
		if d.types == nil {
			d.types = map[reflect.Type]*facts{}
		}
		d.types[t] = f
	}
	return f
}

// allNumbers reports whether each field of t is a simulated number that needs no note beside it.
func allNumbers(t reflect.Type) bool {
	for _, f := range fieldsOf(t) {
		kind := scalarKind(f.Type)
		isNumber := kind == "float" || kind == "integer"
		if !isNumber || f.Type.NumMethod() > 0 || f.Transient || f.TagError != nil {
			return false
		}
	}
	return true
}

// choicesOf counts up from 0 for as long as String gives new names, which an unknown value's number is not.
func choicesOf(t reflect.Type) (names []string) {
	if scalarKind(t) != "integer" {
		return nil
	}
	for i := range maxChoices {
		v, _ := parse(t, strconv.Itoa(i))
		name := stringOf(v)
		if name == "" || strings.Contains(name, strconv.Itoa(i)) || slices.Contains(names, name) {
			return names
		}
		names = append(names, name)
	}
	return nil // a set of flags, more likely
}

type entry struct {
	name       string
	key, value reflect.Value
}

// entries sorts a map by its keys' names, the shorter first so that numbers are in order.
func entries(m reflect.Value) []entry {
	list := make([]entry, 0, m.Len())
	for key, value := range m.Seq2() {
		name := fmt.Sprintf("%#v", key)
		if scalarKind(key.Type()) != "" {
			name = format(Own(key))
		}
		list = append(list, entry{name, key, value})
	}
	slices.SortFunc(list, func(a, b entry) int {
		if a.key.Kind() != reflect.String && len(a.name) != len(b.name) {
			return cmp.Compare(len(a.name), len(b.name))
		}
		return strings.Compare(a.name, b.name)
	})
	return list
}
