package structfile

import (
	"fmt"
	"reflect"
)

// tableList is a list that a TOML file gives as [[tables]].
type tableList struct {
	place
	header string // its dotted key, as the first table spells it
	count  int    // how many tables have begun
}

// beginTable counts one more [[table]] of a list.
func (o *outline) beginTable(at place, header string) *Error {
	if !isList(at.typ) {
		return o.mismatch(at, "one more [[table]]")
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
	return fmt.Sprintf("the number of [[%s]] tables must be exactly %d", l.header, l.typ.Len())
}

// latestTable steps from a list of [[tables]] into the last one begun. Any other place is returned as it is.
func (o *outline) latestTable(at place) place {
	if list := o.tables[at.name]; list != nil {
		return item(at, list.count-1)
	}
	return at
}

// checkSpelling refuses a header that names a list of tables in another letter case than its first table did. go-toml
// would start the list again, and lose the tables before.
func (o *outline) checkSpelling(at place, header string) *Error {
	if list := o.tables[at.name]; o.data && list != nil && list.header != header {
		return o.errorf("%s is spelled %s on line %d; spell it the same way each time", header, list.header, o.lines[element(at.name, 0)])
	}
	return nil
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
