package structfile

import (
	"fmt"
	"reflect"
	"slices"
)

// tableList is a list that a TOML file gives as [[tables]].
type tableList struct {
	place
	header []keyPart // that of its first table
	count  int       // how many tables have begun
}

// beginTable counts one more [[table]] of a list.
func (o *outline) beginTable(at place, header []keyPart) *Error {
	if !isList(at.typ) {
		return o.mismatch(at, "one more [[table]]")
	}
	if first, ok := o.lines[at.name]; ok && o.data {
		return o.errorf("%s is already set on line %d", at.name, first)
	}
	list := o.tables[at.name]
	if list == nil {
		list = &tableList{place: at, header: header}
		o.tables[at.name] = list
		o.tableOrder = append(o.tableOrder, list)
	}

	full := at.typ.Kind() == reflect.Array && list.count == at.typ.Len()
	switch {
	case full && o.data:
		return o.errorf("%s, and this is one more", list.rule())
	case full:
		return o.mismatch(at, "one more [[table]]")
	}
	list.count++
	return nil
}

// rule says how many tables an array takes.
func (l *tableList) rule() string {
	header := ""
	for _, part := range l.header {
		header = join(header, part.text)
	}
	return fmt.Sprintf("the number of [[%s]] tables must be exactly %d", header, l.typ.Len())
}

// latestTable steps from a list of [[tables]] into the last one begun. Any other place is returned as it is.
func (o *outline) latestTable(at place) place {
	if list := o.tables[at.name]; list != nil {
		return item(at, list.count-1)
	}
	return at
}

// lastListIn returns the innermost list of tables that a key leads into, or nil.
func (o *outline) lastListIn(key []keyPart) *tableList {
	for _, part := range slices.Backward(key) {
		if list := o.tables[part.name]; list != nil {
			return list
		}
	}
	return nil
}

// respell makes a header that leads into the list spell it as its first table did. Given another letter case, go-toml
// would start the list again, and lose the tables before.
func (l *tableList) respell(header []keyPart) {
	for i, part := range l.header {
		if i == len(header) || header[i].name != part.name {
			return // it is another list, which has the same dotted name because a map's key has a dot in it
		}
		header[i].text = part.text
	}
}

// checkArrays refuses a data file that gives an array too few tables. The error is on the line of the last one.
func (o *outline) checkArrays() *Error {
	for _, list := range o.tableOrder {
		if o.data && list.typ.Kind() == reflect.Array && list.count < list.typ.Len() {
			return &Error{Line: o.lines[element(list.name, list.count-1)], Message: fmt.Sprintf("%s, not %d", list.rule(), list.count)}
		}
	}
	return nil
}
