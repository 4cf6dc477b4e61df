package settings

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// checker walks a well-formed document beside the type that it will be stored in.
type checker struct {
	parser unstable.Parser
	lines  Lines
	tables map[string]int // how many [[name]] tables have begun

	// The line being checked, and the offset up to which lines have been counted.
	line, offset int

	assigned place // by the latest key, if that names a setting
}

// place is a setting, or a table of them.
type place struct {
	name string
	typ  reflect.Type
}

func newChecker(text []byte) *checker {
	c := &checker{lines: Lines{}, tables: map[string]int{}, line: 1}
	c.parser.Reset(text)
	return c
}

func (c *checker) document(root reflect.Type) *Error {
	top := place{typ: root}
	table := top
	for c.parser.NextExpression() {
		var mistake *Error
		if node := c.parser.Expression(); node.Kind == unstable.KeyValue {
			mistake = c.keyValue(table, node)
		} else {
			table, mistake = c.header(top, node)
		}
		if mistake != nil {
			return mistake
		}
	}
	return nil
}

// reach moves the current line on to a node. Lists have no position of their own.
func (c *checker) reach(node *unstable.Node) {
	for ; c.offset < int(node.Raw.Offset); c.offset++ {
		if c.parser.Data()[c.offset] == '\n' {
			c.line++
		}
	}
}

func (c *checker) errorf(format string, args ...any) *Error {
	return &Error{Line: c.line, Message: fmt.Sprintf(format, args...)}
}

func (c *checker) mismatch(at place, got string) *Error {
	return c.errorf("%s must be %s, not %.60s", at.name, allowed(at.typ), got)
}

// header enters a [table] or a [[table]].
func (c *checker) header(top place, node *unstable.Node) (place, *Error) {
	at, mistake := c.follow(top, node.Key())
	if mistake != nil {
		return at, mistake
	}
	if node.Kind == unstable.ArrayTable {
		if !isList(at.typ) || at.typ.Kind() == reflect.Array && c.tables[at.name] == at.typ.Len() {
			return at, c.mismatch(at, "one more [[table]]")
		}
		c.tables[at.name]++
		at = c.latest(at)
	}
	if !isTable(at.typ) {
		return at, c.mismatch(at, "a table")
	}
	c.lines[at.name] = c.line
	return at, nil
}

// latest steps from a list of [[tables]] into the last one begun.
func (c *checker) latest(at place) place {
	if n := c.tables[at.name]; n > 0 {
		return item(at, n-1)
	}
	return at
}

// follow walks a dotted key down from a table.
func (c *checker) follow(at place, key unstable.Iterator) (place, *Error) {
	for key.Next() {
		c.reach(key.Node())
		var mistake *Error
		at, mistake = c.member(c.latest(at), string(key.Node().Data))
		if mistake != nil {
			return at, mistake
		}
	}
	return at, nil
}

func (c *checker) member(table place, key string) (place, *Error) {
	switch {
	case !isTable(table.typ):
		return table, c.mismatch(table, "a table")
	case table.typ.Kind() == reflect.Interface:
		return place{join(table.name, key), table.typ}, nil
	case table.typ.Kind() == reflect.Map:
		if reader, ok := textual(table.typ.Key()); ok {
			if err := reader.UnmarshalText([]byte(key)); err != nil {
				return table, c.errorf("%s: %v", table.name, err)
			}
		}
		return place{join(table.name, key), pointee(table.typ.Elem())}, nil
	}
	var names []string
	for _, f := range fieldsOf(table.typ) {
		if strings.EqualFold(f.name, key) {
			return place{join(table.name, f.name), pointee(f.Type)}, nil
		}
		names = append(names, f.name)
	}
	where := "the top of the file"
	if table.name != "" {
		where = "[" + table.name + "]"
	}
	if len(names) == 0 {
		names = []string{"none"}
	}
	return table, c.errorf("unknown setting %q; %s allows %s", key, where, strings.Join(names, ", "))
}

func (c *checker) keyValue(table place, node *unstable.Node) *Error {
	at, mistake := c.follow(table, node.Key())
	c.assigned = at
	if mistake != nil {
		c.assigned = place{}
		return mistake
	}
	// TOML has refused plain repeats, but names here match in any letter case.
	if first, ok := c.lines[at.name]; ok {
		return c.errorf("%s is already set on line %d", at.name, first)
	}
	return c.value(at, node.Value())
}

func (c *checker) value(at place, node *unstable.Node) *Error {
	c.reach(node)
	c.lines[at.name] = c.line
	reader, isText := textual(at.typ)
	switch {
	case at.typ.Kind() == reflect.Interface:
	case node.Kind == unstable.Array:
		return c.list(at, node)
	case node.Kind == unstable.InlineTable:
		if !isTable(at.typ) {
			return c.mismatch(at, "a table")
		}
		for members := node.Children(); members.Next(); {
			if mistake := c.keyValue(at, members.Node()); mistake != nil {
				return mistake
			}
		}
	case isText && node.Kind == unstable.String:
		if err := reader.UnmarshalText(node.Data); err != nil {
			return c.errorf("%s: %v", at.name, err)
		}
	case isText || !fits(node, at.typ):
		written, _, _ := strings.Cut(string(c.parser.Raw(node.Raw)), "\n")
		return c.mismatch(at, written)
	}
	return nil
}

func (c *checker) list(at place, node *unstable.Node) *Error {
	if !isList(at.typ) {
		return c.mismatch(at, "a list")
	}
	n := 0
	for items := node.Children(); items.Next(); n++ {
		if mistake := c.value(item(at, n), items.Node()); mistake != nil {
			return mistake
		}
	}
	if at.typ.Kind() == reflect.Array && n != at.typ.Len() {
		return c.mismatch(at, fmt.Sprintf("a list of %d", n))
	}
	return nil
}

func item(list place, i int) place {
	if list.typ.Kind() == reflect.Interface {
		return place{element(list.name, i), list.typ}
	}
	return place{element(list.name, i), pointee(list.typ.Elem())}
}

// fits reports whether a plain value can be stored in a t.
func fits(node *unstable.Node, t reflect.Type) bool {
	// Go's number literals include all of TOML's.
	v := reflect.Zero(t)
	number := string(node.Data)
	switch {
	case node.Kind == unstable.String:
		return t.Kind() == reflect.String
	case node.Kind == unstable.Bool:
		return t.Kind() == reflect.Bool
	case node.Kind == unstable.Integer && v.CanInt():
		_, err := strconv.ParseInt(number, 0, t.Bits())
		return err == nil
	case node.Kind == unstable.Integer && v.CanUint():
		n, err := strconv.ParseInt(number, 0, 64)
		return err == nil && n >= 0 && !v.OverflowUint(uint64(n))
	case (node.Kind == unstable.Integer || node.Kind == unstable.Float) && v.CanFloat():
		f, err := strconv.ParseFloat(strings.ReplaceAll(number, "_", ""), t.Bits())
		return err == nil && !math.IsInf(f, 0) && !math.IsNaN(f)
	}
	return false
}

func isList(t reflect.Type) bool { return isContainer(t, reflect.Slice, reflect.Array) }

func isTable(t reflect.Type) bool { return isContainer(t, reflect.Struct, reflect.Map) }

func isContainer(t reflect.Type, one, other reflect.Kind) bool {
	_, isText := textual(t)
	return !isText && (t.Kind() == one || t.Kind() == other || t.Kind() == reflect.Interface)
}
