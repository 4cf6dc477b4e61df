package engine

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// attachment is simulated state outside the world, of any type S; see [Attach].
type attachment interface {
	label() string      // the name under which a file stores it
	describe() string   // its name and type, for checking that a snapshot fits the app
	save(state any) any // copies the live state into state, a *S or a *quickState, and returns it; allocates if state is nil
	load(state any)     // sets the live state from state, which is of either form
	digest() (archetype.Digest, error)
	setQuickHash(hash func() uint64)
	quickDigest() (archetype.Digest, error) // see SetQuickHash
	hashParts() *partsFunc                  // see SetHashParts
}

// partsFunc appends the parts of an attachment's hash.
type partsFunc = func(parts []archetype.Digest) []archetype.Digest

// Attach makes state that lives outside the world, such as a physics library's,
// part of the app's snapshots and hashes. Call it before the app starts, or in a
// set-up function.
//
// S is plain data. save must overwrite all of it, may reuse its slices, and must
// give equal values for equal states. load must keep no reference into it.
//
// If *S has a method Validate() error, a state that fails it is neither written to a file nor loaded
// from one. Validate may run on another goroutine, so it must use nothing but the state.
// Fields that an older file lacks are zero.
//
// A method ValidateWrite(nameOf func(archetype.Entity) Name) error is called before Validate, and only
// by [Snapshot.Encode]. It can refuse to write a state that would still load. It sees the state's
// transient fields, and nameOf gives an entity's [Name] in the snapshot, or "".
func Attach[S any](a *App, name string, save, load func(*S)) {
	if a.schedule.prepared {
		misuse("Attach", name, "the app has started", "attach state first")
	}
	if slices.ContainsFunc(a.attachments, func(other attachment) bool { return other.label() == attachmentLabel(name) }) {
		misuse("Attach", name, "the app has a state of that name", "give each its own")
	}
	plan, err := deep.For(reflect.TypeFor[S]())
	if err != nil {
		panic(fmt.Sprintf("engine: Attach %s: %v", name, err))
	}
	a.attachments = append(a.attachments, &attached[S]{name: name, plan: plan, saveTo: save, loadFrom: load})
}

// SetQuickHash gives the state that was attached under a name a hash of its own, for [App.QuickHashes]. Without one,
// the whole state is saved and read for each call. hash must depend on nothing but the state that save would give, so
// it must be the same after a restore, and in another process. Call SetQuickHash before the app starts.
//
// It is for add-ons; games do not need it.
func SetQuickHash(a *App, name string, hash func() uint64) {
	target := a.attachmentToExtend("SetQuickHash", name)
	if hash == nil {
		misuse("SetQuickHash", name, "the function is nil", "pass one")
	}
	target.setQuickHash(hash)
}

// SetHashParts replaces an attached state's one part in [App.Hashes] and [App.QuickHashes] with any number of parts, so
// that a divergence or a desync can name the one that differs. appendParts must give them distinct names and a repeatable
// order. Call SetHashParts before the app starts.
//
// It is for add-ons; games do not need it.
func SetHashParts(a *App, name string, appendParts func(parts []archetype.Digest) []archetype.Digest) {
	target := a.attachmentToExtend("SetHashParts", name)
	if appendParts == nil {
		misuse("SetHashParts", name, "the function is nil", "pass one")
	}
	*target.hashParts() = appendParts
}

// validator is an attachment's state that can check itself.
type validator interface{ Validate() error }

// writeValidator is an attachment's state that has a stricter check for writing than for loading.
type writeValidator interface {
	ValidateWrite(nameOf func(archetype.Entity) Name) error
}

// validateForWriting calls ValidateWrite and then Validate, where state has those methods. state is an attachment's
// *S, and world is the rest of the same snapshot.
func validateForWriting(state reflect.Value, world *flat.World) error {
	if v, ok := reflect.TypeAssert[writeValidator](state); ok {
		nameOf := func(e archetype.Entity) Name { return nameIn(world, e) }
		if err := v.ValidateWrite(nameOf); err != nil {
			return err
		}
	}
	return validateAsLoaded(state)
}

// nameIn returns e's [Name] in a snapshot's world, or "". The search is linear, which is quick enough for an error
// message.
func nameIn(world *flat.World, e archetype.Entity) Name {
	for _, c := range world.Components {
		names, ok := reflect.TypeAssert[[]Name](c.Values)
		if !ok {
			continue
		}
		if i := slices.Index(c.Entities, e); i >= 0 {
			return names[i]
		}
	}
	return ""
}

// validateAsLoaded validates a copy of an attachment's *S. The copy's transient fields (those tagged
// `colonnade:"transient"`) are zero, as they will be when the state is read from a file.
func validateAsLoaded(state reflect.Value) error {
	if _, ok := reflect.TypeAssert[validator](state); !ok {
		return nil
	}
	plan, err := deep.For(state.Type().Elem())
	if err != nil {
		return err
	}
	loaded := reflect.New(state.Type().Elem())
	if err := new(deep.Copier).Copy(plan, loaded.UnsafePointer(), state.UnsafePointer(), 1); err != nil {
		return err
	}
	return loaded.Interface().(validator).Validate()
}

// attached implements attachment for one type.
type attached[S any] struct {
	name             string
	plan             *deep.Plan // describes S, for hashing it
	saveTo, loadFrom func(*S)
	hashed           S             // reused by digest
	memo             deep.Memo     // what digest remembers of large values
	quickHash        func() uint64 // nil unless SetQuickHash has been called
	parts            partsFunc     // nil unless SetHashParts has been called
	quick            quickCopier   // nil unless SetQuickSnapshot has been called
}

func attachmentLabel(name string) string { return key.Key{Kind: key.Attachment, Type: name}.String() }

func (a *attached[S]) label() string { return attachmentLabel(a.name) }

func (a *attached[S]) describe() string { return a.name + " " + typeName[S]() }

func (a *attached[S]) save(state any) any {
	if a.quick != nil {
		return a.quick.take(state)
	}
	typed, ok := state.(*S)
	if !ok {
		typed = new(S)
	}
	a.saveTo(typed)
	return typed
}

func (a *attached[S]) load(state any) {
	if a.quick != nil && a.quick.restore(state) {
		return
	}
	a.loadFrom(storedForm(state).(*S)) // a snapshot is restored only if its attachments have the app's types
}

func (a *attached[S]) digest() (archetype.Digest, error) {
	a.saveTo(&a.hashed)
	h := deep.Hasher{Memo: &a.memo}
	defer a.memo.EndPass()
	if err := h.Values(a.plan, unsafe.Pointer(&a.hashed), 1); err != nil { // the plan is that of S
		return archetype.Digest{}, fmt.Errorf("engine: hash of %s: %w", a.name, err)
	}
	return archetype.Digest{Name: a.name, Sum: h.Sum()}, nil
}

func (a *attached[S]) setQuickHash(hash func() uint64) { a.quickHash = hash }

func (a *attached[S]) quickDigest() (archetype.Digest, error) {
	if a.quickHash == nil {
		return a.digest()
	}
	return archetype.Digest{Name: a.name, Sum: a.quickHash()}, nil
}

func (a *attached[S]) hashParts() *partsFunc { return &a.parts }
