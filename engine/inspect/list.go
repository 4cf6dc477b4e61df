//go:build !js && !noinspector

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

// This file builds the list of entities that the inspector shows in the browser, one page at a time. The list is either the
// parent-child hierarchy or the matches of a search. A column shows one component's value for each listed entity. In the
// relation Inspector.parents, an entity's Target is its parent, and its Sources are its children.

const (
	maxRows     = 200
	maxColumns  = 4
	maxName     = 200  // bytes shown of a name
	maxExpanded = 256  // parents whose children are shown
	maxChildren = 1000 // listed under one parent; a search finds the rest
)

// listRequest asks for a page of entities. Without text or components, it is a page of the hierarchy.
type listRequest struct {
	Text          string                  // part of a name, or an entity's ID
	With, Without []archetype.ComponentID // components that an entity must have, and must lack
	Only          bool                    // an entity must have no components but With, so one table is listed
	Columns       []archetype.ComponentID
	Expanded      []entityID // the parents whose children are shown
	Offset, Limit int        // the page's first row, and its most rows
}

// listing is the reply with one page of the list.
type listing struct {
	Total int   `json:"total"` // rows in the whole list
	Rows  []row `json:"rows"`

	// Tables lists the components of each archetype table that holds a listed entity.
	Tables [][]archetype.ComponentID `json:"tables"`
}

// row is one entity in a listing.
type row struct {
	Entity   entityID `json:"entity"`
	Name     string   `json:"name"`
	Table    int      `json:"table"` // an index of the listing's Tables
	Depth    int      `json:"depth,omitempty"`
	Parent   bool     `json:"parent,omitempty"` // it has children to expand
	Disabled bool     `json:"disabled,omitempty"`
	Values   []string `json:"values"` // one for each column
}

// listBuilder makes one listing.
type listBuilder struct {
	*Inspector
	listRequest
	listing
	tree       bool             // the hierarchy is listed, and not the matches of a search
	exact      archetype.Entity // the entity whose ID is the search text, if any
	columns    []archetype.ComponentInfo
	expanded   map[archetype.Entity]bool
	expandedIn map[archetype.Table]bool // the tables that hold an expanded entity, which takes several rows
	listed     []archetype.Table        // parallel to the listing's Tables
}

// list returns the work that builds a listing. The work walks the tables, and may be spread over several frames.
func (i *Inspector) list(r listRequest) work {
	r.Text = strings.ToLower(strings.TrimSpace(r.Text))
	r.Offset = max(r.Offset, 0)
	r.Limit = min(r.Limit, maxRows)

	l := &listBuilder{Inspector: i, listRequest: r, tree: r.Text == "" && len(r.With)+len(r.Without) == 0 && !r.Only}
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
		l.expandedIn = map[archetype.Table]bool{}
		for _, h := range r.Expanded[:min(len(r.Expanded), maxExpanded)] {
			if t, ok := i.dynamic.TableOf(h.Entity); ok {
				l.expanded[h.Entity] = true
				l.expandedIn[t] = true
			}
		}
	}

	filteredOut := func(t archetype.Table) bool {
		lacks := func(id archetype.ComponentID) bool { return !t.Has(id) }
		if slices.ContainsFunc(r.Without, t.Has) || slices.ContainsFunc(r.With, lacks) {
			return true
		}
		isOther := func(c archetype.ComponentInfo) bool { return !slices.Contains(r.With, c.ID) }
		return r.Only && slices.ContainsFunc(t.Components(), isOther)
	}
	walk := tableWalk{tables: slices.DeleteFunc(i.dynamic.Tables(), filteredOut)}
	return func(until time.Time) (any, error) { return &l.listing, walk.run(until, l.visit) }
}

// visit lists the entities of a table from the row first on, and returns how many rows it has dealt with.
// It lists at most one chunk (a block of rows), but may skip more.
func (l *listBuilder) visit(t archetype.Table, first int) int {
	entities := t.Entities(first)
	switch {
	case l.Text != "":
		if !t.Has(l.ids.name) && l.exact.IsZero() {
			return t.Len() - first // nothing in this table can match
		}
		for _, e := range entities {
			name, _ := l.names.Value(e)
			if e == l.exact || containsFolded(string(name), l.Text) {
				l.add(e, 0)
			}
		}
	case l.tree && (t.Has(l.ids.childOf) || l.expandedIn[t]):
		// Only roots are listed here. A child comes under its parent.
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

// addBranch adds e, and its children if it is expanded.
func (l *listBuilder) addBranch(e archetype.Entity, depth int) {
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

// add counts e, and gives it a row if it is on the requested page.
func (l *listBuilder) add(e archetype.Entity, depth int) {
	l.Total++
	if l.Total <= l.Offset || len(l.Rows) >= l.Limit {
		return
	}

	t, _ := l.dynamic.TableOf(e)
	r := row{Entity: entityID{e}, Name: l.nameOf(e), Table: slices.Index(l.listed, t), Depth: depth, Disabled: !l.world.Enabled(e)}
	if r.Table < 0 {
		r.Table = len(l.listed)
		l.listed = append(l.listed, t)
		l.Tables = append(l.Tables, idsOf(t.Components()))
	}
	r.Parent = l.tree && l.isParent(e)
	r.Values = make([]string, len(l.columns))
	for n, c := range l.columns {
		if v, ok := edit.Read(l.dynamic, e, c); ok {
			r.Values[n] = value.Summary(l.values.Menus, v)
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

// containsFolded reports whether name contains part, ignoring case. part must be in lower case.
// It allocates only for a name that is long, or not ASCII.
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
