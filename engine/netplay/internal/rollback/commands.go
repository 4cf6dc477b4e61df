package rollback

import (
	"errors"
	"fmt"
	"math"
	"math/cmplx"
	"reflect"
	"time"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/internal/words"
	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
	"github.com/colonnade-engine/colonnade/storage/deep"
)

// This file encodes, checks and rate-limits commands. A command is a one-off Go value in a player's input, such as an order
// to restart. A frame is one player's input for one tick.

const (
	commandRate      = 16 << 10 // bytes a second for each player, and the most in a burst
	maxFrameCommands = 64

	// maxValues is how many values checkValue visits in one command. wire.MaxCommands is the limit
	// in bytes of a frame's encoded commands, so only shared or cyclic pointers lead to more.
	maxValues = 4 * wire.MaxCommands
)

// budget limits the bytes of a player's commands. It counts time in ticks, so that the player
// and the host work out exactly the same limit.
type budget struct {
	spent int    // bytes that have been sent and not yet credited back
	tick  uint64 // the tick of the latest refill
}

// refill credits the ticks that have passed, up to the given one. period is the length of a tick.
func (b *budget) refill(tick uint64, period time.Duration) {
	ticks := int(min(tick-b.tick, commandRate)) // capped against overflow; that many ticks credit everything
	b.spent = max(b.spent-ticks*int(commandRate*period/time.Second), 0)
	b.tick = tick
}

func (b *budget) left() int { return commandRate - b.spent }

// encodeCommands returns commands as a frame holds them: in the engine's encoding of one seat's input.
func encodeCommands(app *engine.App, commands []any) (string, error) {
	data, err := app.EncodeInputs(nil, []engine.Input{{Commands: commands}})
	return string(data), err
}

// decodeCommands reads a frame's commands, and fails on any that a player may not send.
func decodeCommands(app *engine.App, data string) ([]any, error) {
	if data == "" {
		return nil, nil
	}
	inputs, err := app.DecodeInputs([]byte(data))
	if err != nil {
		return nil, err
	}
	if len(inputs) != 1 {
		return nil, fmt.Errorf("a frame has commands for %s", words.Count(len(inputs), "seat", "seats"))
	}
	commands := inputs[0].Commands
	if len(commands) > maxFrameCommands {
		return nil, fmt.Errorf("a frame has %d commands, over the limit of %d", len(commands), maxFrameCommands)
	}
	for _, command := range commands {
		if err := checkCommand(command); err != nil {
			return nil, err
		}
	}
	return commands, nil
}

// checkCommand refuses the commands that only the network session may generate, and those that would make any game fail.
func checkCommand(command any) error {
	switch command.(type) {
	case engine.Seated, engine.Unseated: // these tell the game that a player has come or gone
		return fmt.Errorf("the command %T is the session's alone", command)
	}
	// Pointers are refused: a nil one still satisfies an interface, so a system could call a method on it and panic.
	v := reflect.ValueOf(command)
	if !v.IsValid() || v.Kind() == reflect.Pointer {
		return fmt.Errorf("a command is %T, where it must be a value", command)
	}
	left := maxValues
	if err := checkValue(v, &left); err != nil {
		return fmt.Errorf("the command %T %w", command, err)
	}
	return nil
}

// checkValue refuses NaN and infinities anywhere in v. left counts down the values that it may still visit.
func checkValue(v reflect.Value, left *int) (err error) {
	*left--
	if *left < 0 {
		return errors.New("is too large, or refers to itself")
	}

	badFloat := v.CanFloat() && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0))
	badComplex := v.CanComplex() && (cmplx.IsNaN(v.Complex()) || cmplx.IsInf(v.Complex()))
	switch kind := v.Kind(); {
	case badFloat || badComplex:
		return errors.New("holds a number that is not finite")
	case kind == reflect.Pointer && deep.Classify(v.Type()).Kind == deep.Zone: // a time zone holds no data from the sender
	case kind == reflect.Pointer || kind == reflect.Interface:
		return checkValue(v.Elem(), left)
	case kind == reflect.Struct:
		for _, field := range deep.Classify(v.Type()).Fields {
			if err == nil && !field.Transient { // a transient field is not encoded, so it is never sent
				err = checkValue(v.FieldByIndex(field.Index), left)
			}
		}
	case kind == reflect.Slice || kind == reflect.Array:
		for i := 0; i < v.Len() && err == nil; i++ {
			err = checkValue(v.Index(i), left)
		}
	case kind == reflect.Map:
		for entries := v.MapRange(); err == nil && entries.Next(); {
			err = checkValue(entries.Key(), left)
			if err == nil {
				err = checkValue(entries.Value(), left)
			}
		}
	}
	return err
}
