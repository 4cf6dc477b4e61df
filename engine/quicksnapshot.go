package engine

import (
	"reflect"
	"slices"
)

// SetQuickSnapshot makes snapshots hold the state that was attached under a name in a second form, Q. It is for a large
// state, of which a Q can be brought up to date without copying all of it. Files and [App.Hash] still use S, the type
// that was attached. Call SetQuickSnapshot before the app starts.
//
// take overwrites a Q, which is zero or one that it has filled before. restore sets the live state from a Q, which may
// come from another app, and must not change it. expand fills a zero S with what Attach's save would have given when the
// Q was taken. It may run on another goroutine, so it must only read the Q.
//
// It is for add-ons; games do not need it.
func SetQuickSnapshot[S, Q any](a *App, name string, take, restore func(*Q), expand func(*Q, *S)) {
	target, ok := a.attachmentToExtend("SetQuickSnapshot", name).(*attached[S])
	switch {
	case !ok:
		misuse("SetQuickSnapshot", name, "the type of the state is not "+typeName[S](), "expand into the type that was attached")
	case take == nil || restore == nil || expand == nil:
		misuse("SetQuickSnapshot", name, "a function is nil", "pass all three")
	}
	target.quick = &quickForm[S, Q]{takeTo: take, restoreFrom: restore, expand: expand}
}

// attachmentToExtend returns the attachment of a name. It panics if there is none, or if it is too late to change it.
func (a *App) attachmentToExtend(operation, name string) attachment {
	i := slices.IndexFunc(a.attachments, func(other attachment) bool { return other.label() == attachmentLabel(name) })
	switch {
	case a.schedule.prepared:
		misuse(operation, name, "the app has started", "call it just after Attach")
	case i < 0:
		misuse(operation, name, "the app has no state of that name", "call Attach first")
	}
	return a.attachments[i]
}

// quickCopier is a *quickForm, of any types.
type quickCopier interface {
	take(state any) any     // like attachment.save, but gives a *quickState
	restore(state any) bool // reports false, and does nothing, if state is of another form
}

// quickForm holds the arguments of SetQuickSnapshot.
type quickForm[S, Q any] struct {
	takeTo, restoreFrom func(*Q)
	expand              func(*Q, *S)
}

// quickState is what a snapshot holds in place of a *S.
type quickState[S, Q any] struct {
	value  Q
	expand func(*Q, *S)
}

func (f *quickForm[S, Q]) take(state any) any {
	typed, ok := state.(*quickState[S, Q])
	if !ok {
		typed = &quickState[S, Q]{expand: f.expand}
	}
	f.takeTo(&typed.value)
	return typed
}

func (f *quickForm[S, Q]) restore(state any) bool {
	typed, ok := state.(*quickState[S, Q])
	if ok {
		f.restoreFrom(&typed.value)
	}
	return ok
}

// expander is a *quickState, of any types.
type expander interface {
	expanded() any
	expandedType() reflect.Type
}

func (s *quickState[S, Q]) expanded() any {
	stored := new(S)
	s.expand(&s.value, stored)
	return stored
}

func (s *quickState[S, Q]) expandedType() reflect.Type { return reflect.TypeFor[S]() }

// storedForm returns an attachment's state from a snapshot as a *S.
func storedForm(state any) any {
	if quick, ok := state.(expander); ok {
		return quick.expanded()
	}
	return state
}

// storedType returns the S of an attachment's state from a snapshot.
func storedType(state any) reflect.Type {
	if quick, ok := state.(expander); ok {
		return quick.expandedType()
	}
	return reflect.TypeOf(state).Elem()
}
