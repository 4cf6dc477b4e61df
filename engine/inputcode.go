package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"strings"

	"github.com/colonnade-engine/colonnade/archetype"
	"github.com/colonnade-engine/colonnade/engine/internal/codec"
)

// This file encodes one tick's input, for replays and the network. First come the actions, pointer and stick of each
// seat (player). If any seat's second stick or triggers are in use, analogMark and those of every seat follow. If any
// seat has commands, which are values of the game's own types, all the commands come last, with a description of their
// types. A codec.Wire either writes or reads, so the functions named code serve both directions.

// analogMark cannot begin the commands, whose first byte is from the number of their types. So input that was encoded
// before the mark existed reads as it did.
const analogMark = 0

// maxInputBytes limits the encoded input of one tick.
const maxInputBytes = 1 << 20

// EncodeInputs appends one tick's input, by seat, to data, for a file or for the network. It fails
// on a command whose type no system names in [CommandsOf], unless [archetype.Register] has declared
// the type, and on input that takes over 1 MiB.
//
// It is for add-ons such as replays and network play; games do not need it.
func (a *App) EncodeInputs(data []byte, inputs []Input) ([]byte, error) {
	if err := a.prepare(); err != nil {
		return data, err
	}
	w := codec.Wire{Data: data}
	codeSeats(&w, &inputs)
	if anyAnalog(inputs) {
		w.Data = append(w.Data, analogMark)
		codeAnalog(&w, inputs)
	}
	if slices.ContainsFunc(inputs, func(in Input) bool { return len(in.Commands) > 0 }) {
		if err := a.encodeCommands(&w, inputs); err != nil {
			return data, fmt.Errorf("engine: encode input: %w", err)
		}
	}
	if size := len(w.Data) - len(data); size > maxInputBytes {
		w.Failf("it takes %d bytes, over the limit of %d", size, maxInputBytes)
	}
	if w.Err != nil {
		return data, fmt.Errorf("engine: encode input: %w", w.Err)
	}
	return w.Data, nil
}

// DecodeInputs reads what one call of [App.EncodeInputs] appended. It fails on damaged data,
// and if a command has a type or a field that this game lacks.
//
// It is for add-ons; games do not need it.
func (a *App) DecodeInputs(data []byte) (inputs []Input, err error) {
	if err := a.prepare(); err != nil {
		return nil, err
	}
	w := codec.Wire{Data: data, Reading: true}
	if len(data) > maxInputBytes {
		w.Failf("it has %d bytes, over the limit of %d", len(data), maxInputBytes)
	}
	codeSeats(&w, &inputs)
	if len(w.Data) > 0 && w.Data[0] == analogMark {
		w.Next(1)
		codeAnalog(&w, inputs)
	}
	if len(w.Data) > 0 {
		err = a.decodeCommands(&w, inputs)
	}
	if err = cmp.Or(w.End(), err); err != nil {
		return nil, fmt.Errorf("engine: decode input: %w", err)
	}
	return inputs, nil
}

// codeSeats writes or reads, as w says, each seat's actions, pointer and stick.
func codeSeats(w *codec.Wire, inputs *[]Input) {
	codec.List(w, inputs, MaxSeats, "seats", func(in *Input) {
		for _, actions := range [...]*Actions{&in.Held, &in.Pressed, &in.Released} {
			w.Uint((*uint64)(actions))
		}
		for _, f := range [...]*float32{&in.Pointer.X, &in.Pointer.Y, &in.Stick.X, &in.Stick.Y} {
			// A round number's low bytes are zero. With the bytes reversed, it makes a short varint.
			word := uint64(bits.ReverseBytes32(math.Float32bits(*f)))
			w.Uint(&word)
			if w.Reading {
				*f = math.Float32frombits(bits.ReverseBytes32(uint32(word)))
			}
		}
	})
}

// codeAnalog writes or reads each seat's second stick and triggers.
func codeAnalog(w *codec.Wire, inputs []Input) {
	for seat := range inputs {
		inputs[seat].analog.Code(w)
	}
}

// commandList is the commands of every seat, with the types that describe them.
type commandList struct {
	schema  codec.Schema
	number  int    // the index in schema of the type of one seat's commands
	data    []byte // the encoded commands, by seat
	objects []byte // the encoded values that the slices, pointers and maps in data refer to
}

func (c *commandList) code(w *codec.Wire) {
	c.schema.Code(w)
	if len(c.schema) == 0 {
		w.Failf("the commands have no types")
	}
	w.Number(&c.number, len(c.schema)-1, "the number of a type")
	w.Bytes(&c.data)
	w.Bytes(&c.objects)
}

// commandNames names the types that a command may hold: the declared ones, and those that systems read as commands.
func (a *App) commandNames() codec.Names {
	types := archetype.Declared(a.sim.World)
	registered := slices.Collect(maps.Values(types))
	for name, t := range a.commands {
		if !slices.Contains(registered, t) {
			types[name] = t
		}
	}
	return codec.NewNames(types)
}

func (a *App) encodeCommands(w *codec.Wire, inputs []Input) (err error) {
	bySeat := make([][]any, len(inputs))
	for seat, in := range inputs {
		bySeat[seat] = in.Commands
	}

	var c commandList
	e := codec.NewEncoder(a.commandNames())
	if c.number, c.data, err = e.Encode(reflect.ValueOf(bySeat)); err != nil {
		return err
	}
	c.schema, c.objects, err = e.Finish()
	c.code(w)
	return err
}

func (a *App) decodeCommands(w *codec.Wire, inputs []Input) error {
	var c commandList
	c.code(w)
	if w.Err != nil {
		return w.Err
	}
	d, err := codec.NewDecoder(c.schema, c.objects, a.commandNames(), a.currentName)
	if err != nil {
		return err
	}
	bySeat := make([][]any, len(inputs))
	if err := d.Decode("a command", c.number, c.data, reflect.ValueOf(bySeat)); err != nil {
		return err
	}
	losses, err := d.Finish()
	if len(losses) > 0 {
		return errors.New(strings.Join(losses, "; "))
	}
	for seat := range inputs {
		inputs[seat].Commands = bySeat[seat]
	}
	return err
}
