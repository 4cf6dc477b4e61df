package engine

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// ByName refers to exactly one system. Pass it in place of a set-up function to [After], [Before],
// [SwitchOf] or [SendTo].
//
// The name is the one that [Named] gave, or else that of the set-up function, with or without its package:
// "steer" or "main.steer". Systems that share a name are numbered in the order of adding, as "steer#1" and
// "steer#2". A name that fits no system, or several, is refused.
func ByName(name string) func(*System) func() { return systemName(name).reveal }

// systemName is the name that was given to ByName. Its method reveal has the type of a set-up function, so the method
// value can carry the name to any parameter of that type.
type systemName string

// reveal is never a real system's set-up function. referenceTo calls it on a blank system to read the name.
func (n systemName) reveal(blank *System) func() {
	blank.name = string(n)
	return nil
}

// reference is how a game has pointed at a system: by its name, or by its set-up function.
type reference struct {
	byName   bool
	name     string
	function function
}

func referenceTo(setup func(*System) func()) reference {
	if reflect.ValueOf(setup).Pointer() != reflect.ValueOf(ByName("")).Pointer() {
		return reference{function: functionOf(setup)}
	}
	var blank System
	setup(&blank)
	return reference{byName: true, name: blank.name}
}

func (r reference) String() string {
	if r.byName {
		return strconv.Quote(r.name)
	}
	return r.function.String()
}

// resolve returns the systems that r means. They are ambiguous if r may have been meant for only one of them.
func (r reference) resolve(candidates []*System) (found []*System, ambiguous bool) {
	if r.byName {
		found = filter(candidates, func(s *System) bool { return s.isCalled(r.name) })
		return found, len(found) > 1
	}
	// A function stands for every system that was added with it: the same value, or the same method of the same object.
	found = filter(candidates, func(s *System) bool { return s.function.same(r.function) })
	if len(found) > 0 {
		return found, false
	}

	// What a closure has captured cannot be compared, and nor can a receiver that is not a pointer. So fall back on
	// functions with the same machine code, and then on closures from the same source line, which inlining may have copied.
	found = filter(candidates, func(s *System) bool { return s.function.sameCode(r.function) })
	if len(found) == 0 {
		found = filter(candidates, func(s *System) bool { return s.function.sameSource(r.function) })
	}
	otherReceiver := len(found) == 1 && r.function.receiver != nil // the one match is the same method of another object
	return found, len(found) > 1 || otherReceiver
}

// ambiguity returns a message that lists the systems that r may mean, and says how to choose one.
func (r reference) ambiguity(found []*System) string {
	return fmt.Sprintf("%v may mean %s; say which with engine.ByName", r, strings.Join(quotedNames(found), " or "))
}

// knownNames lists the names that [ByName] could have been given, to end a message with. It is empty for a function.
func (r reference) knownNames(systems []*System) string {
	if !r.byName || len(systems) == 0 {
		return ""
	}
	return "; the names there are " + strings.Join(quotedNames(systems), ", ")
}

func quotedNames(systems []*System) (names []string) {
	for _, s := range systems {
		names = append(names, strconv.Quote(s.exactName()))
	}
	return names
}

// isCalled reports whether [ByName] may mean s by that name.
func (s *System) isCalled(name string) bool {
	return name == s.name || s.hasName(name) // s.name is the name in messages; hasName knows the other spellings
}

func (s *System) numberedName() string { return fmt.Sprintf("%s#%d", s.id.Name, s.id.Ordinal) }

// exactName is the plainest name by which [ByName] finds s and no other system.
func (s *System) exactName() string {
	if len(filter(s.world.systems, func(other *System) bool { return other.isCalled(s.id.Name) })) > 1 {
		return s.numberedName()
	}
	return s.id.Name
}

// findSystems resolves the reference that was passed to an operation such as SwitchOf. It panics unless there is
// an answer, and warns if a set-up function is ambiguous.
func (w *World) findSystems(operation string, r reference) []*System {
	found, ambiguous := r.resolve(w.systems)
	switch {
	case len(found) == 0:
		misuse(operation, r, "no such system is in this world", "add it first, or use the other world's scope"+r.knownNames(w.systems))
	case ambiguous && r.byName:
		panic(fmt.Sprintf("engine: %s: %s", operation, r.ambiguity(found)))
	case ambiguous:
		w.app.warnOnce("engine: %s is ambiguous: %s", operation, r.ambiguity(found))
	}
	return found
}

func filter[T any](list []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !keep(item) })
}
