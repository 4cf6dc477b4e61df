package engine

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/storage/deep"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// This file decodes a snapshot that another version of the game may have written. The archive is the parsed file. The
// outline is the app's world without entities, which the decoder fills in. A variable is a named value that belongs to
// no entity, such as a resource or an event queue. An attachment is state outside the world; see [Attach].

// Decode replaces the snapshot with what [Snapshot.Encode] returned, in the types that the app has now.
// It checks everything, and does not change the app. After an error, the snapshot is empty.
//
// Each loss is a sentence about saved data that the game has no place for. Where the game has more than was saved, new
// fields of components and attachments are zero. New resources, new fields of resources, and the state of new systems
// keep the values that they have in the app.
func (s *Snapshot) Decode(a *App, data []byte) (losses []string, err error) {
	return s.decode(a, data, false)
}

// decode implements Decode, and with retime set, DecodeRetimed.
func (s *Snapshot) decode(a *App, data []byte, retime bool) (losses []string, err error) {
	s.build = nil // a snapshot counts as empty until it has a build, which describes the app that it fits
	if err := a.prepare(); err != nil {
		return nil, err
	}
	in, err := archive.Unmarshal(data)
	if err != nil {
		return nil, err
	}
	if in.TickRate == 0 {
		return nil, archive.Damaged(errors.New("its tick rate is 0"))
	}
	d := decoding{app: a, in: in, rates: retiming{from: in.TickRate, to: in.TickRate}}
	if retime {
		d.rates.to = a.rate
	}
	if d.out, err = archetype.Outline(a.sim.World); err != nil {
		return nil, fmt.Errorf("engine: decode: %w", err)
	}
	losses, err = d.into(s)
	if _, isTypeError := errors.AsType[typeError](err); isTypeError {
		return nil, fmt.Errorf("engine: decode: %w", err)
	} else if err != nil {
		return nil, archive.Damaged(err)
	}
	s.held = s.held[:0] // the actions that each player held in the saved tick
	for _, held := range in.Held {
		s.held = append(s.held, Actions(held))
	}
	s.build = new(*a.currentBuild())
	s.build.rate = d.rates.to
	return losses, nil
}

// typeError is a fault in one of the game's types. It does not mean that the data is damaged.
type typeError struct{ error }

// decoding fills the outline of an app from an archive.
type decoding struct {
	*codec.Decoder
	app   *App
	in    *archive.Archive
	out   *flat.World // the outline
	rates retiming    // the tick rates of the archive and of the snapshot

	systems map[key.System]key.System // from a system's id in the archive to its id in the app
	loaded  []*flat.Variable          // the attachments that the archive has
}

// into decodes the archive into a snapshot.
func (d *decoding) into(s *Snapshot) (losses []string, err error) {
	// The attachments are stored as variables, after the world's own.
	own := len(d.out.Variables)
	s.attachments = make([]any, len(d.app.attachments))
	for i, attached := range d.app.attachments {
		s.attachments[i] = storedForm(attached.save(nil))
		d.out.Variables = append(d.out.Variables, flat.Variable{Name: attached.label(), Value: reflect.ValueOf(s.attachments[i])})
	}
	types := map[string]reflect.Type{}
	for _, c := range d.out.Components {
		types[c.Name] = c.Values.Type().Elem()
	}
	if d.Decoder, err = codec.NewDecoder(d.in.Schema, d.in.Objects, codec.NewNames(types), d.app.currentName); err != nil {
		return nil, err
	}
	d.Shared = d.in.Shared
	if d.rates.from != d.rates.to {
		d.Adjust = d.rates.adjustment // rescales each timer as it is read
	}
	// The decoder may use memory only in proportion to the encoded bytes, so that a damaged file cannot exhaust it.
	for i := range d.in.Components {
		d.Allow(len(d.in.Components[i].Data))
	}
	for _, v := range d.in.Variables {
		d.Allow(len(v.Data))
	}
	if err := d.identifySystems(); err != nil {
		return nil, err
	}
	if err := d.components(); err != nil {
		return nil, err
	}
	if err := d.variables(d.out.Variables[own:]); err != nil {
		return nil, err
	}
	if losses, err = d.Finish(); err != nil {
		return nil, err
	}
	if err := d.check(); err != nil {
		return nil, err
	}
	d.out.Population = d.in.Population // which entities are alive or disabled, and which IDs are free
	d.out.Variables = d.out.Variables[:own]
	cleared, err := archetype.Assemble(&s.world, d.out) // cleared reports the invalid links that were dropped
	return append(losses, cleared...), err
}

// identifySystems pairs the archive's systems with the app's. The archive has no list of systems, but it has a
// variable for each system's on/off switch. One more variable, of the kind Functions, lists their symbols: the full
// names of their set-up functions.
func (d *decoding) identifySystems() error {
	var symbols string
	var saved []identity
	for _, v := range d.in.Variables {
		switch k := key.Parse(v.Name); k.Kind {
		case key.Switch:
			saved = append(saved, identity{id: k.System})
		case key.Functions:
			if err := d.Decode(v.Name, v.Type, v.Data, reflect.ValueOf(&symbols)); err != nil {
				return fmt.Errorf("%s: %w", v.Name, err)
			}
		}
	}
	if _, err := d.Finish(); err != nil { // reads what the decoded values refer to, so that symbols is complete
		return err
	}
	symbolOf := decodeSymbols(symbols)
	for i := range saved {
		saved[i].symbol = symbolOf[saved[i].id]
	}
	d.systems = d.app.pairSystems(saved)
	return nil
}

// withCurrentSystem replaces the saved system id in k with the id of the app's system that was paired with it.
func (d *decoding) withCurrentSystem(k key.Key) key.Key {
	if current, ok := d.systems[k.System]; ok {
		k.System = current
	}
	return k
}

// claim returns the value of the first name that is in unfilled, or nil. It deletes that entry, so that nothing is
// filled twice.
func claim[T any](unfilled map[string]*T, names ...string) *T {
	for _, name := range names {
		if value := unfilled[name]; value != nil {
			delete(unfilled, name)
			return value
		}
	}
	return nil
}

// components fills the outline's components from the archive, and reports the saved ones that the game lacks.
func (d *decoding) components() error {
	unfilled := map[string]*flat.Component{}
	for i := range d.out.Components {
		unfilled[d.out.Components[i].Name] = &d.out.Components[i]
	}
	// A type may have been given a name with archetype.Register since it was saved under its Go name.
	registered := map[string]string{} // from each component's Go name to the name that it is saved under now
	for _, c := range d.out.Components {
		registered[deep.Name(c.Values.Type().Elem())] = c.Name
	}
	for _, saved := range d.in.Components {
		renamed := d.app.currentName(saved.Name)
		c := claim(unfilled, saved.Name, renamed, registered[renamed])
		if c == nil {
			d.Lose("%s, on %s: the game has no such component", saved.Name, words.Count(len(saved.Entities), "entity", "entities"))
			continue
		}
		if err := d.component(c, saved); err != nil {
			return fmt.Errorf("%s: %w", c.Name, err)
		}
	}
	return nil
}

// component fills one component of the outline. It fails with a typeError if the game's type cannot be stored.
func (d *decoding) component(c *flat.Component, saved archive.Component) (err error) {
	if _, err := deep.For(c.Values.Type().Elem()); err != nil {
		return typeError{err}
	}
	saved.Name = c.Name
	c.Rows = saved.Rows // all but the values: the name, the entities, and the Tracks of changes
	// Change tracking stores the name of each query that reads the changes, and that name includes a system's id.
	for _, track := range c.Tracks {
		for i, reader := range track.Readers {
			track.Readers[i].Name = d.withCurrentSystem(key.ParseChanges(reader.Name)).String()
		}
	}
	if c.Values, err = d.Make(c.Values.Type(), len(c.Entities)); err != nil {
		return err
	}
	return d.Decode(c.Name, saved.Type, saved.Data, c.Values)
}

// variables fills the outline's variables from the archive. attachments says which of them are attachments.
func (d *decoding) variables(attachments []flat.Variable) error {
	unfilled := map[string]*flat.Variable{}
	for i, v := range d.out.Variables {
		unfilled[v.Name] = &d.out.Variables[i]
	}
	// The outline holds copies of the app's unread events and of its readers' positions. Those are no part of the
	// save.
	for reader, events := range d.app.sim.readerQueues {
		unfilled[reader].Value.Elem().SetZero()
		unfilled[events].Value.Elem().SetZero()
	}
	for _, saved := range d.in.Variables {
		k := d.withCurrentSystem(key.Parse(saved.Name))
		renamed := k
		renamed.Type = d.app.currentName(k.Type)
		if v := claim(unfilled, k.String(), renamed.String()); v != nil {
			// The parts of an attachment refer to one another by index, so saved parts must not be mixed with the app's.
			if slices.ContainsFunc(attachments, func(a flat.Variable) bool { return a.Name == v.Name }) {
				v.Value.Elem().SetZero()
				d.loaded = append(d.loaded, v)
			}
			if err := d.Decode(v.Name, saved.Type, saved.Data, v.Value); err != nil {
				return fmt.Errorf("%s: %w", v.Name, err)
			}
		} else if !saved.Zero { // dropping a zero value loses nothing
			d.Lose("%s: the game no longer has it", k)
		}
	}
	return nil
}

// check fails if an event reader's position lies outside its queue, or if an attachment fails its own validation.
func (d *decoding) check() error {
	for _, v := range d.out.Variables {
		if events, ok := d.app.sim.readerQueues[v.Name]; ok {
			i := slices.IndexFunc(d.out.Variables, func(other flat.Variable) bool { return other.Name == events })
			cursor := v.Value.Elem().Int()
			count := d.out.Variables[i].Value.Elem().Len()
			if cursor < 0 || cursor > int64(count) {
				return fmt.Errorf("%s is at %d of %d events", v.Name, cursor, count)
			}
		}
	}
	for _, v := range d.loaded {
		if state, ok := v.Value.Interface().(validator); ok {
			if err := state.Validate(); err != nil {
				return fmt.Errorf("%s: %w", v.Name, err)
			}
		}
	}
	return nil
}
