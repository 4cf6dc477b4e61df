package value

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/choice"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file turns a value into a tree of nodes, which the inspector's page shows in the browser. A value's parts are its
// fields, elements or map entries, and a scalar has none. A path is the names that lead from the root to a part. An open
// node is one that is expanded. Opaque types, whose content is hidden, and fields tagged transient, which are not
// simulated state, are listed but never expanded.

// Limits on what is described at once.
const (
	PageSize = 50 // elements of one list or map

	maxNodes   = 2000 // in one reply
	maxText    = 4096 // a longer string is cut, and can only be replaced whole
	maxEntries = 4096 // a larger map is not listed, since its keys would have to be sorted

	namesPerNode = 16 // this many names in a menu count as a node
)

// Node is one part of a value.
type Node struct {
	Name string `json:"name"` // its step in a path
	Type string `json:"type"`

	// Kind is bool, integer, float, string, entity or asset for a scalar; struct, array, list or map; nil; or opaque.
	Kind string `json:"kind"`

	// Text is the exact value of a scalar, or a summary of any other value.
	Text    string   `json:"text"`
	Note    string   `json:"note,omitempty"`    // shown beside the text
	Choices []string `json:"choices,omitempty"` // the names of an enumeration's values, from 0 to the first gap
	Cut     bool     `json:"cut,omitempty"`     // Text is only the start of a long string
	Pointer bool     `json:"pointer,omitempty"` // it can be set to nil, or made anew

	Menu   []string `json:"menu,omitempty"`   // the names that can be chosen
	Chosen string   `json:"chosen,omitempty"` // the one that fits the value, if any
	Asset  string   `json:"asset,omitempty"`  // an asset's kind, if it is known: image, font, sound or shader
	Colour string   `json:"colour,omitempty"` // the exact text of a struct that is a colour

	Len      int    `json:"len,omitempty"`    // how many parts it has
	Open     bool   `json:"open,omitempty"`   // Children is filled in
	Inline   bool   `json:"inline,omitempty"` // its parts fit on its own line
	Offset   int    `json:"offset,omitempty"` // the index of the first child, in a list or a map
	Children []Node `json:"children,omitempty"`
}

// Describer turns values into nodes, and caches information about their types.
type Describer struct {
	// Label returns what to show beside an entity. It may be nil.
	Label func(archetype.Entity) string
	// Menus holds what the game has offered for its types. It may be nil.
	Menus *choice.Menus

	types     map[reflect.Type]*typeInfo
	open      map[string]int // see Begin
	nodesLeft int            // how many more nodes the reply has room for; at 0, no more are opened
}

// typeInfo is what a Describer works out once for each type.
type typeInfo struct {
	name    string // without packages
	numbers bool   // see allNumbers
}

// Begin starts a reply to the page, which has a limited number of nodes.
//
// open lists the parts that the user has opened or closed. Each key is the root's name and the steps of a path, joined
// by newlines. Each value is the index of the first element to show, or -1 for a part that has been closed.
func (d *Describer) Begin(open map[string]int) {
	d.open = open
	d.nodesLeft = maxNodes
}

// Describe returns the node for a value, with nodes for the parts that are open. Where the user has not chosen,
// structs and short collections are open to a depth of levels.
func (d *Describer) Describe(name string, v reflect.Value, levels int) Node {
	return d.node(name, name, v, levels)
}

// node describes one part. declared is the part as its owner holds it, before any pointer or interface is followed.
func (d *Describer) node(name, path string, declared reflect.Value, levels int) Node {
	v := content(declared)
	t := v.Type()
	n := Node{Name: name, Type: d.infoFor(t).name, Kind: scalarKind(t), Pointer: canClear(declared)}
	d.nodesLeft--
	if fields := d.menu(&n, v); fields.IsValid() { // the value has a form, whose fields stand in for its own
		n.Kind = "struct"
		n.Len = len(fieldsOf(fields.Type()))
		n.Text = Summary(d.Menus, v)
		d.expand(&n, path, fields, 1)
		return n
	}

	switch kind := t.Kind(); {
	case n.Kind != "": // a scalar
		d.scalar(&n, v)
		return n
	case opaque(t):
		n.Kind = "opaque"
		n.Text = t.String()
		return n
	case kind == reflect.Pointer || kind == reflect.Interface: // content stopped here, as it does at nil
		n.Kind = "nil"
		n.Text = "nil"
		return n
	case kind == reflect.Struct:
		n.Kind = "struct"
		n.Len = len(fieldsOf(t))
	case kind == reflect.Slice:
		n.Kind = "list"
		n.Len = v.Len()
	default: // an array or a map
		n.Kind = kind.String()
		n.Len = v.Len()
	}
	n.Text = Summary(d.Menus, v)
	n.Inline = n.Kind == "struct" && n.Len <= 2 && n.Menu == nil && d.infoFor(t).numbers && !d.hasMenus(t) // such as a vector
	if isColour(t) {
		n.Colour = formatColour(v)
	}
	d.expand(&n, path, v, levels)
	return n
}

// expand describes v's parts, if the user has opened the node, or has not chosen and there are levels left.
func (d *Describer) expand(n *Node, path string, v reflect.Value, levels int) {
	wanted := levels > 0 && (n.Kind == "struct" || n.Len <= 4)
	offset, chosen := d.open[path]
	if chosen {
		wanted = offset >= 0
	}
	n.Open = d.nodesLeft > 0 && (n.Inline || wanted)
	if n.Open {
		d.children(n, path, v, offset, levels-1)
	}
}

// menu fills in the names that can be chosen for v. It returns the fields to show in place of v's own, as [match] does.
func (d *Describer) menu(n *Node, v reflect.Value) (fields reflect.Value) {
	menu := menuOf(d.Menus, v.Type())
	d.nodesLeft -= len(menu) / namesPerNode
	for i, c := range menu {
		n.Menu = append(n.Menu, c.Name)
		if n.Kind == "integer" && len(n.Choices) == i && format(reflect.ValueOf(c.Value)) == strconv.Itoa(i) {
			n.Choices = n.Menu
		}
	}
	entry, fields := match(menu, v)
	n.Chosen = entry.Name
	return fields
}

// hasMenus reports whether the game has offered values for the type of any of t's fields.
func (d *Describer) hasMenus(t reflect.Type) bool {
	return slices.ContainsFunc(fieldsOf(t), func(f deep.Field) bool { return d.Menus.Of(f.Type) != nil })
}

// canClear reports whether the page should offer to set v to nil, or to make a value for it.
func canClear(v reflect.Value) bool {
	if v.Kind() == reflect.Interface {
		return !v.IsNil()
	}
	return v.Kind() == reflect.Pointer && !opaque(v.Type())
}

// scalar fills in the text and the note of a value with no parts.
func (d *Describer) scalar(n *Node, v reflect.Value) {
	switch {
	case n.Kind == "string" && v.Len() > maxText:
		n.Text = Cut(v.String(), maxText)
		n.Cut = true
		n.Note = words.Count(v.Len(), "byte", "bytes")
		return
	case n.Kind == "entity" && d.Label != nil:
		n.Note = d.Label(entityIn(v))
	case n.Kind == "integer":
		n.Note = n.Chosen
		if n.Note == "" {
			n.Note = stringOf(v)
		}
	case n.Kind == "asset":
		n.Asset = assetKind(v.Type())
	}
	n.Text = format(v)
}

// children describes a struct's fields, or one page of a collection's elements from offset on.
func (d *Describer) children(n *Node, path string, v reflect.Value, offset, levels int) {
	add := func(name string, part reflect.Value) {
		n.Children = append(n.Children, d.node(name, path+"\n"+name, part, levels))
	}
	if n.Kind == "struct" {
		for _, f := range fieldsOf(v.Type()) {
			if f.Transient {
				n.Children = append(n.Children, Node{Name: f.Name, Type: d.infoFor(f.Type).name, Kind: "opaque", Text: "transient"})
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

	lastPage := max(n.Len-1, 0) / PageSize * PageSize
	n.Offset = min(offset, lastPage)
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

func (d *Describer) infoFor(t reflect.Type) *typeInfo {
	info := d.types[t]
	if info == nil {
		info = &typeInfo{name: Short(t.String()), numbers: allNumbers(t)}
		if d.types == nil {
			d.types = map[reflect.Type]*typeInfo{}
		}
		d.types[t] = info
	}
	return info
}

// allNumbers reports whether each field of t is a number that is not transient and needs no note beside it.
func allNumbers(t reflect.Type) bool {
	for _, f := range fieldsOf(t) {
		kind := scalarKind(f.Type)
		isNumber := kind == "float" || kind == "integer"
		if !isNumber || stringerOf(f.Type) != nil || f.Transient || f.TagError != nil {
			return false
		}
	}
	return true
}

// entry is one entry of a map. Its name is its key as text, which is its step in a path.
type entry struct {
	name       string
	key, value reflect.Value
}

// entries lists a map in the order of its keys' names. Unless the keys are strings, shorter names come first, so that numbers are in order.
func entries(m reflect.Value) []entry {
	list := make([]entry, 0, m.Len())
	for key, value := range m.Seq2() {
		name := fmt.Sprintf("%#v", key)
		if scalarKind(key.Type()) != "" {
			name = format(Own(key))
		}
		list = append(list, entry{name: name, key: key, value: value})
	}
	slices.SortFunc(list, func(a, b entry) int {
		if a.key.Kind() != reflect.String && len(a.name) != len(b.name) {
			return cmp.Compare(len(a.name), len(b.name))
		}
		return strings.Compare(a.name, b.name)
	})
	return list
}
