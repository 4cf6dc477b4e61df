package archetype

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file implements checked mode, which finds the reads and writes that a system did not declare. A stage is one
// system's view of a world. It declares what it uses by making handles and queries, and each declared read or write of
// a component or a variable (such as a resource) is a claim.

// Trespass is for schedulers; games do not need it. It is an access violation: a use of a world that a [Stage] did
// not declare.
type Trespass struct {
	// Name names the component, or the variable if Variable is set. It is empty for a structural change through
	// another scope.
	Name     string
	Variable bool

	// Write is whether the use was a write. ReadOnly is whether the stage declared that it reads the component or
	// variable.
	Write, ReadOnly bool
}

func (t *Trespass) Error() string { return fmt.Sprintf("archetype: an undeclared use: %+v", *t) }

// violation returns a *Trespass for a use that is not declared, and otherwise nil.
func (a *access) violation(use claim) error {
	if a.allows(use) {
		return nil
	}
	return &Trespass{Name: use.name(), Variable: use.variable != nil, Write: use.write, ReadOnly: a.allows(use.asRead())}
}

// guarded is a component or a variable that a checked stage must not write, with its hash from before the stage
// ran. Its claim is the forbidden write.
type guarded struct {
	claim
	sum uint64
}

// BeginCheck restricts all use of the world to what this stage has declared, until EndCheck. Any other use of a handle
// or a query panics with a [*Trespass]. Writes through pointers are found by hashing. BeginCheck hashes what the stage
// only reads, and if thorough is set, also all that the stage did not declare.
//
// Call it inside [World.Defer], while nothing else runs in the world. A stage that may write everything is only
// checked for [Stage.Clashes].
func (s *Stage) BeginCheck(thorough bool) {
	w := s.inner.world
	w.running = &s.inner // calls now look for clashes with the queues of earlier stages
	a := &s.inner.access
	if a.writesAnything() {
		return
	}
	w.checking = &s.inner // loops and structural changes are now checked against the stage's claims
	guard := func(read claim) {
		write := read.asWrite()
		if !a.allows(write) && (thorough || a.allows(read)) {
			w.guarded = append(w.guarded, guarded{claim: write, sum: w.digest(read)})
		}
	}
	for _, c := range w.components {
		// A handle's look-up to read, or to write, now panics with the matching error, unless that is nil.
		c.Forbid(a.violation(claim{component: c}), a.violation(claim{component: c, write: true}))
		guard(claim{component: c})
	}
	for _, v := range w.variables {
		guard(claim{variable: v})
	}
	w.scratch.memos.checks.EndPass()
}

// EndCheck ends the check. It returns a [*Trespass] if the stage wrote something that it may not write.
func (s *Stage) EndCheck() (err error) {
	w := s.inner.world
	for _, c := range w.components {
		c.Forbid(nil, nil)
	}
	for _, before := range w.guarded {
		if err == nil && w.digest(before.claim) != before.sum {
			err = s.inner.access.violation(before.claim)
		}
	}
	w.scratch.memos.checks.EndPass()
	w.running = nil
	w.checking = nil
	w.guarded = w.guarded[:0]
	return err
}

// checkLoop panics if a loop over q would use more than the checked stage declared. A query from another scope is
// allowed if it stays within those declarations.
func (q *query) checkLoop() {
	for _, c := range q.components {
		if err := q.world.checking.access.violation(claim{component: c, write: q.writes(c)}); err != nil {
			panic(err)
		}
	}
}

// digest hashes a variable, or every value of a component. The sum is never stored, so it can be of the kind that
// reads a shared value only once. The caller must end the memo's pass before anything is written.
func (w *World) digest(of claim) uint64 {
	h := deep.Hasher{Memo: &w.scratch.memos.checks, DigestAll: true}
	if of.variable != nil {
		hashLeniently(&h, of.variable.typ, of.variable.value, 1)
		return h.Sum()
	}
	for t := range w.occupiedTables() {
		if t.signature.has(of.component) {
			for r := range t.runs(0) {
				hashLeniently(&h, of.component.Reflect(), of.component.At(r.place), r.len)
			}
		}
	}
	return h.Sum()
}

// hashLeniently adds n values to h. If their type cannot be hashed deeply, because it holds functions or channels,
// it adds the values' own bytes.
func hashLeniently(h *deep.Hasher, t reflect.Type, values unsafe.Pointer, n int) {
	if plan, err := deep.For(t); err != nil || h.Values(plan, values, n) != nil {
		h.String(unsafe.String((*byte)(values), n*int(t.Size())))
	}
}
