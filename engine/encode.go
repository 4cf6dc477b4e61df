package engine

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/archive"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
	"github.com/colonnade-engine/colonnade/engine/internal/key"
	"github.com/colonnade-engine/colonnade/storage/flat"
)

// This file turns a snapshot into bytes. Besides components, a snapshot holds variables: named values that belong to
// no entity, such as resources. Attachments (see [Attach]) are written as variables too. A type or a variable is
// declared if a new process of the same game would have it, and so could find it by name.

var errEmptySnapshot = errors.New("the snapshot is empty; Take it first")

// Portable fails if the snapshot holds a type that a new process could not find by name, or that
// cannot be encoded. Its cost does not depend on the number of entities.
func (s *Snapshot) Portable() error {
	if _, err := s.names(); err != nil {
		return fmt.Errorf("engine: encode: %w", err)
	}
	return nil
}

// names returns the types that a new process could find by name. It fails if the snapshot holds any other.
func (s *Snapshot) names() (codec.Names, error) {
	if s.build == nil { // build describes the app that the snapshot is for
		return codec.Names{}, errEmptySnapshot
	}
	survey, err := archetype.Survey(&s.world)
	names := codec.NewNames(survey.Declared)
	// Boxed lists the types inside interface values, which a decoder must find by name. Held lists the types of the
	// components and variables.
	for _, t := range survey.Boxed {
		err = errors.Join(err, names.Check(t))
	}
	for _, t := range survey.Held {
		err = errors.Join(err, codec.Supports(t))
	}
	for _, state := range s.attachments {
		err = errors.Join(err, codec.Supports(storedType(state)))
	}
	return names, err
}

// Encode returns the snapshot as bytes that describe their own types, for [Snapshot.Decode] in any
// later build. It does not use the app, so it can run on another goroutine while the game goes on.
//
// It refuses a state that Decode would refuse, such as one whose attachment fails its Validate; see [Attach].
func (s *Snapshot) Encode() ([]byte, error) {
	data, err := s.encode()
	if err != nil {
		return nil, fmt.Errorf("engine: encode: %w", err)
	}
	return data, nil
}

func (s *Snapshot) encode() ([]byte, error) {
	names, err := s.names()
	if err != nil {
		return nil, err
	}
	world, err := archetype.Flatten(&s.world)
	if err != nil {
		return nil, err
	}
	for i, state := range s.attachments {
		v := flat.Variable{Name: s.build.attachmentKeys[i], Value: reflect.ValueOf(storedForm(state)), Declared: true}
		if err := validateForWriting(v.Value, world); err != nil {
			return nil, fmt.Errorf("%s: %w", v.Name, err)
		}
		world.Variables = append(world.Variables, v)
	}

	// The symbols are the full names of the systems' functions, by which a decoder recognises the systems. They are
	// marked Zero, so that a program that does not know this variable reports no loss.
	symbols := flat.Variable{Name: key.Key{Kind: key.Functions}.String(), Value: reflect.ValueOf(&s.build.symbols), Zero: true, Declared: true}
	world.Variables = append(world.Variables, symbols)

	// Older programs can read the inline format, and a save's tables can show all its strings, so it is preferred.
	data, err := s.marshal(world, names, codec.InlineUnlessRepeated)
	if !errors.Is(err, codec.ErrRepeated) {
		return data, err
	}
	data, err = s.marshal(world, names, codec.AsObjects)
	if !errors.Is(err, codec.ErrOverBudget) {
		return data, err
	}
	return s.marshal(world, names, codec.Inline) // more bytes allow a decoder more memory
}

// marshal encodes the snapshot's flattened world, which includes its attachments.
func (s *Snapshot) marshal(world *flat.World, names codec.Names, sharing codec.Sharing) (data []byte, err error) {
	out := archive.Archive{TickRate: s.build.rate, Population: world.Population, Shared: sharing == codec.AsObjects}
	e := codec.NewEncoder(names)
	e.Sharing = sharing
	for _, held := range s.held { // the actions that each player held in the latest tick
		out.Held = append(out.Held, uint64(held))
	}
	for _, c := range world.Components {
		saved := archive.Component{Rows: c.Rows}
		if saved.Type, saved.Data, err = e.Encode(c.Values); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Name, err)
		}
		out.Components = append(out.Components, saved)
	}
	for _, v := range world.Variables {
		if !v.Declared {
			continue // s.names has checked that an undeclared variable is zero
		}
		saved := archive.Variable{Name: v.Name, Zero: v.Zero}
		if saved.Type, saved.Data, err = e.Encode(v.Value); err != nil {
			return nil, fmt.Errorf("%s: %w", v.Name, err)
		}
		out.Variables = append(out.Variables, saved)
	}
	// The schema describes the encoded types, and the objects are what the encoded slices, pointers and maps refer to.
	if out.Schema, out.Objects, err = e.Finish(); err != nil {
		return nil, err
	}
	return out.Marshal()
}

// Level returns the snapshot's entities as a level, to be spawned into any world.
func (s *Snapshot) Level() (*archetype.Level, error) {
	if s.build == nil {
		return nil, fmt.Errorf("engine: level: %w", errEmptySnapshot)
	}
	return archetype.NewLevel(&s.world)
}
