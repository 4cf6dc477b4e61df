package engine

import (
	"fmt"
	"path"
	"reflect"
	"regexp"
	"runtime"
	"strings"
	"unsafe"
)

// A system is added to an app as its set-up function, and options such as [After] refer to it by that function. Go
// cannot compare functions, so this file identifies them by their symbols, source positions and addresses.

// function is what the runtime can tell about a system's set-up function.
type function struct {
	symbol   string  // such as "example.com/game/enemies.(*Wave).Spawn"
	position string  // the file and line of a closure, and otherwise empty
	code     uintptr // the address of its code, which differs among the inlined copies of one closure
	name     string  // from [DefaultName], and otherwise empty

	value    unsafe.Pointer // the function value, with whatever it has captured
	receiver unsafe.Pointer // the receiver of a method value, if that is a pointer, and otherwise nil
}

// DefaultName returns a set-up function that has a name, as if it were always added with [Named]. That option still
// overrides the name. It is for an add-on's function that returns a system, which would otherwise be a nameless closure.
//
// As an argument of [After] and the like, the result means only the systems that were added with the same default name.
func DefaultName(name string, setup func(*System) func()) func(*System) func() {
	return (&namedSetUp{name: name, setup: setup}).call
}

// namedSetUp holds the arguments of DefaultName, where functionOf can find them.
type namedSetUp struct {
	name  string
	setup func(*System) func()
}

func (n *namedSetUp) call(s *System) func() { return n.setup(s) }

// closureSymbol matches the names that the compiler makes up for closures.
var closureSymbol = regexp.MustCompile(`\.func\d`)

func functionOf(setup func(*System) func()) function {
	if setup == nil {
		return function{symbol: "nil"}
	}
	f := function{code: reflect.ValueOf(setup).Pointer()}
	f.value = *(*unsafe.Pointer)(unsafe.Pointer(&setup)) // a function value is one pointer
	compiled := runtime.FuncForPC(f.code)
	symbol, isMethodValue := strings.CutSuffix(compiled.Name(), "-fm") // the compiler's suffix for a method value
	f.symbol = symbol

	switch {
	case closureSymbol.MatchString(path.Base(symbol)):
		file, line := compiled.FileLine(compiled.Entry())
		f.position = fmt.Sprintf("%s:%d", file, line)
	case isMethodValue && strings.Contains(symbol, ".(*"):
		// In memory, a method value is the address of its code, followed by its receiver.
		f.receiver = *(*unsafe.Pointer)(unsafe.Add(f.value, unsafe.Sizeof(f.code)))
	}
	if f.code == reflect.ValueOf(DefaultName("", nil)).Pointer() {
		named := (*namedSetUp)(f.receiver) // only a method value of a *namedSetUp has that code
		f = functionOf(named.setup)
		f.name = named.name
	}
	return f
}

func (f function) isClosure() bool { return f.position != "" }

// String names the function in messages, as "enemies.Spawn" or "the system at main.go:12".
func (f function) String() string {
	if f.name != "" {
		return f.name
	}
	if f.isClosure() {
		return "the system at " + path.Base(f.position)
	}
	return path.Base(f.symbol)
}

// storedName is the name under which a system's state is saved. It leaves out what depends on the build: the package,
// which differs in a test binary, and a closure's symbol, which differs wherever the enclosing function is inlined.
func (f function) storedName() string {
	if f.name != "" {
		return f.name
	}
	if f.isClosure() {
		return "closure"
	}
	return withoutPackage(f.symbol)
}

// withoutPackage turns "example.com/game/enemies.Spawn" or "enemies.Spawn" into "Spawn".
func withoutPackage(symbol string) string {
	_, name, _ := strings.Cut(path.Base(symbol), ".")
	return name
}

// same reports whether f and other are certain to do the same: they are one value, or one method of one object. If other
// has a default name, f must have it too.
func (f function) same(other function) bool {
	if other.name != "" && f.name != other.name {
		return false
	}
	return f.value == other.value || f.receiver != nil && f.receiver == other.receiver && f.code == other.code
}

// sameCode reports whether f and other differ at most in what they have captured.
func (f function) sameCode(other function) bool { return f.code == other.code && f.name == other.name }

// sameSource reports whether f and other are closures from the same source line. It finds what sameCode misses when
// the enclosing function has been inlined, which copies the closure's code.
func (f function) sameSource(other function) bool {
	return f.isClosure() && f.position == other.position && f.name == other.name
}
