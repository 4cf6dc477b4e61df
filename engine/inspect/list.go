package inspect

import (
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/edit"
	"github.com/colonnade-engine/colonnade/engine/inspect/internal/value"
)

const (
	maxRows     = 200
	maxColumns  = 4
	maxName     = 200
	maxExpanded = 256
	maxChildren = 1000 // that are listed under a parent; a search finds the rest
)

// listRequest asks for a page of entities. Without text or components, it is a page of the hierarchy.
type listRequest struct {
	Text          string // part of a name, or a handle
	With, Without []archetype.ComponentID
	Columns       []archetype.ComponentID
	Expanded      []handle
	Offset, Limit int
}

type listing struct {
	Total int   `json:"total"`
	Rows  []row `json:"rows"`

	// Tables has the components of each table that a row is in.
	Tables [][]archetype.ComponentID `json:"tables"`
}

type row struct {
	Entity   handle   `json:"entity"`
	Name     string   `json:"name"`
	Table    int      `json:"table"`
	Depth    int      `json:"depth,omitempty"`
	Parent   bool     `json:"parent,omitempty"`
	Disabled bool     `json:"disabled,omitempty"`
	Values   []string `json:"values"`
}

// lister makes one listing.
type lister struct {
	*Inspector
	listRequest
	listing
	tree     bool
	exact    archetype.Entity
	columns  []archetype.ComponentInfo
	expanded map[archetype.Entity]bool
	uneven   map[archetype.Table]bool // in the tree, an entity of it may take no row, or several
	listed   []archetype.Table
}

func (i *Inspector) list(r listRequest) work {
	r.Text = strings.ToLower(strings.TrimSpace(r.Text))
	r.Offset = max(r.Offset, 0)
	r.Limit = min(r.Limit, maxRows)
	l := &lister{Inspector: i, listRequest: r, tree: r.Text == "" && len(r.With)+len(r.Without) == 0}
	l.Rows = make([]row, 0, max(r.Limit, 0))
	if e, err := value.ParseEntity(r.Text); err == nil {
		l.exact = e
	}
	for _, id := range r.Columns[:min(len(r.Columns), maxColumns)] {
		if c, err := i.component(id); err == nil {
			l.columns = append(l.columns, c)
		}
	}
	if l.tree {
		l.expanded = map[archetype.Entity]bool{}
		l.uneven = map[archetype.Table]bool{}
		for _, h := range r.Expanded[:min(len(r.Expanded), maxExpanded)] {
			if t, ok := i.dynamic.TableOf(h.Entity); ok {
				l.expanded[h.Entity], l.uneven[t] = true, true
			}
		}
	}
	s := sweep{tables: slices.DeleteFunc(i.dynamic.Tables(), func(t archetype.Table) bool {
		return slices.ContainsFunc(r.Without, t.Has) || slices.ContainsFunc(r.With, func(id archetype.ComponentID) bool { return !t.Has(id) })
	})}
	return func(until time.Time) (any, error) { return &l.listing, s.run(until, l.visit) }
}

func (l *lister) visit(t archetype.Table, first int) int {
	entities := t.Entities(first)
	switch {
	case l.Text != "":
		if !t.Has(l.ids.name) && l.exact.IsZero() {
			return t.Len() - first
		}
		for _, e := range entities {
			if name, _ := l.names.Value(e); e == l.exact || containsFolded(string(name), l.Text) {
				l.add(e, 0)
			}
		}
	case l.tree && (t.Has(l.ids.childOf) || l.uneven[t]):
		for _, e := range entities {
			if _, child := l.parents.Target(e); !child {
				l.addBranch(e, 0)
			}
		}
	default:
		// Every row is listed, so those outside the page need only be counted.
		skip := t.Len() - first
		if len(l.Rows) < l.Limit {
			skip = min(skip, l.Offset-l.Total)
		}
		if skip > 0 {
			l.Total += skip
			return skip
		}
		entities = entities[:min(len(entities), l.Limit-len(l.Rows))]
		for _, e := range entities {
			l.add(e, 0)
		}
	}
	return len(entities)
}

func (l *lister) addBranch(e archetype.Entity, depth int) {
	l.add(e, depth)
	if !l.expanded[e] {
		return
	}
	left := maxChildren
	for child := range l.parents.Sources(e) {
		left--
		if left < 0 {
			break
		}
		l.addBranch(child, depth+1)
	}
}

func (l *lister) add(e archetype.Entity, depth int) {
	l.Total++
	if l.Total <= l.Offset || len(l.Rows) >= l.Limit {
		return
	}
	t, _ := l.dynamic.TableOf(e)
	r := row{Entity: handle{e}, Name: l.nameOf(e), Table: slices.Index(l.listed, t), Depth: depth, Disabled: !l.world.Enabled(e)}
	if r.Table < 0 {
		r.Table, l.listed, l.Tables = len(l.listed), append(l.listed, t), append(l.Tables, idsOf(t.Components()))
	}
	r.Parent = l.tree && l.isParent(e)
	r.Values = make([]string, len(l.columns))
	for n, c := range l.columns {
		if v, ok := edit.Read(l.dynamic, e, c); ok {
			r.Values[n] = value.Summary(v)
		}
	}
	l.Rows = append(l.Rows, r)
}

func (i *Inspector) isParent(e archetype.Entity) (parent bool) {
	for range i.parents.Sources(e) {
		parent = true
		break
	}
	return parent
}

func idsOf(components []archetype.ComponentInfo) []archetype.ComponentID {
	ids := make([]archetype.ComponentID, len(components))
	for n, c := range components {
		ids[n] = c.ID
	}
	return ids
}

// containsFolded is for a part in lower case. It allocates only for a name that is long, or not ASCII.
func containsFolded(name, part string) bool {
	var lower [64]byte
	for n := range len(name) {
		c := name[n]
		if n >= len(lower) || c >= utf8.RuneSelf {
			return strings.Contains(strings.ToLower(name), part)
		}
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		lower[n] = c
	}
	return bytes.Contains(lower[:len(name)], []byte(part))
}
