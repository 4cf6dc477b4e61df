package screenshot

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/input"
)

// This file reads the script of -input-script. A script is steps, such as "Escape; wait 30; click 100 40". Each step
// takes two ticks, and most do something to the devices in each: a key goes down in the first, and up in the second.
// So the game sees the key held, and a menu is drawn in its new state before the next step.

const (
	stepTicks = 2
	maxWait   = 1 << 26 // ticks; as many as a replay can hold
)

// script is a list of steps that has been checked.
type script struct {
	steps    []step
	gamepads int // how many gamepads it needs plugged in
}

type step struct {
	text          string
	ticks         int                  // how long it takes
	first, second func(*input.Devices) // what it does in its first two ticks; either may be nil
}

// ticks returns how long the whole script takes.
func (s *script) ticks() (total uint64) {
	for _, step := range s.steps {
		total += uint64(step.ticks)
	}
	return total
}

// parser turns steps into a script. It follows what is held, to refuse a step that would do nothing.
type parser struct {
	script
	gamepad int // the one that the steps now address
	held    map[button]bool
}

// button is a key on one device. For the keyboard and the mouse, gamepad is 0.
type button struct {
	key     input.Key
	gamepad int
}

// parseScript reads steps that are separated by semicolons or line ends. An error names the step at fault.
func parseScript(text string) (*script, error) {
	p := parser{held: map[button]bool{}}
	text = strings.TrimPrefix(text, "\ufeff") // the byte-order mark of a file that the shell has pasted in
	for _, source := range splitSteps(text) {
		next, err := p.parseStep(source)
		if err != nil {
			return nil, fmt.Errorf("step %d, %.60q: %w", len(p.steps)+1, source, err)
		}
		next.text = source
		p.steps = append(p.steps, next)
	}
	if p.ticks() == 0 {
		return nil, errors.New(`the script does nothing; give steps such as "Escape; Down; Enter"`)
	}
	return &p.script, nil
}

// splitSteps cuts text at each line end, and at each semicolon outside double quotes. It drops empty steps.
func splitSteps(text string) (steps []string) {
	quoted := false
	escaped := false
	start := 0
	for i, r := range text + "\n" {
		switch {
		case r == '\n' || r == '\r' || r == ';' && !quoted:
			if source := strings.TrimSpace(text[start:i]); source != "" {
				steps = append(steps, source)
			}
			start = i + 1
			quoted = false
		case r == '"' && !escaped:
			quoted = !quoted
		}
		escaped = r == '\\' && quoted && !escaped
	}
	return steps
}

func (p *parser) parseStep(source string) (step, error) {
	words := strings.Fields(source)
	rest := strings.TrimSpace(source[len(words[0]):])
	switch verb := strings.ToLower(words[0]); verb {
	case "wait":
		ticks, err := wholeNumber(rest, 1, maxWait, "the number of ticks")
		return step{ticks: ticks}, err
	case "hold", "release":
		return p.holdStep(rest, verb == "hold")
	case "move", "click":
		return p.pointerStep(words[1:], verb == "click")
	case "type":
		return typeStep(rest)
	case "gamepad":
		return p.gamepadStep(source, rest)
	case "axis":
		return p.axisStep(words[1:])
	}
	return p.tapStep(source)
}

// tapStep presses and releases keys that are joined by +.
func (p *parser) tapStep(names string) (step, error) {
	buttons, err := p.parseButtons(names, true)
	if err != nil {
		return step{}, err
	}
	return step{ticks: stepTicks, first: setting(buttons, true), second: setting(buttons, false)}, nil
}

func (p *parser) holdStep(names string, down bool) (step, error) {
	buttons, err := p.parseButtons(names, down)
	if err != nil {
		return step{}, err
	}
	for _, b := range buttons {
		if _, turns := notches[b.key]; turns {
			return step{}, fmt.Errorf("%v cannot be held; give it as a step by itself", b.key)
		}
		p.held[b] = down
	}
	return step{ticks: stepTicks, first: setting(buttons, down)}, nil
}

// parseButtons reads keys that are joined by +, and checks that each can go down, or come up.
func (p *parser) parseButtons(names string, down bool) (buttons []button, err error) {
	for name := range strings.SplitSeq(names, "+") {
		key, err := input.ParseKey(strings.TrimSpace(name))
		if err != nil {
			return nil, fmt.Errorf("a step is a key, or begins with wait, hold, release, move, click, type, gamepad or axis, and %w", err)
		}
		b := button{key: key}
		if key.OnGamepad() {
			b.gamepad = p.useGamepad()
		}
		switch {
		case down && p.held[b]:
			return nil, fmt.Errorf("%v is held already; release it first", key)
		case !down && !p.held[b]:
			return nil, fmt.Errorf("%v is not held", key)
		}
		buttons = append(buttons, b)
	}
	return buttons, nil
}

// useGamepad returns the gamepad that the steps now address, and notes that it must be plugged in.
func (p *parser) useGamepad() int {
	p.gamepads = max(p.gamepads, p.gamepad+1)
	return p.gamepad
}

var (
	notches = map[input.Key]engine.Vec2{
		input.WheelLeft: {X: -1}, input.WheelRight: {X: 1}, input.WheelUp: {Y: 1}, input.WheelDown: {Y: -1},
	}
	shortcuts = map[input.Key]input.EventKind{input.KeyA: input.SelectAll, input.KeyC: input.Copy, input.KeyX: input.Cut}
)

// setting returns a function that puts buttons down or lets them up, and reports that as a window would.
func setting(buttons []button, down bool) func(*input.Devices) {
	return func(d *input.Devices) {
		ctrl := false
		for _, b := range buttons {
			notch, turns := notches[b.key]
			switch {
			case b.key.OnGamepad():
				d.SetButton(b.gamepad, b.key, down)
			case !down:
				d.Release(b.key)
			case turns:
				d.Scroll(notch)
			default:
				d.Press(b.key)
			}
			if kind, ok := shortcuts[b.key]; ok && ctrl && down {
				d.Shortcut(kind)
			}
			ctrl = ctrl || b.key == input.KeyLeftCtrl || b.key == input.KeyRightCtrl
		}
	}
}

// pointerStep moves the pointer, and perhaps clicks there.
func (p *parser) pointerStep(words []string, clicks bool) (s step, err error) {
	if len(words) != 2 {
		return s, errors.New("give the pointer's x and y, as in 100 40")
	}
	var to engine.Vec2
	for i, coordinate := range [...]*float32{&to.X, &to.Y} {
		*coordinate, err = number(words[i], -math.MaxInt16, math.MaxInt16, "a coordinate")
		if err != nil {
			return s, err
		}
	}
	if !clicks {
		return step{ticks: stepTicks, first: func(d *input.Devices) { d.MovePointer(to) }}, nil
	}

	s, err = p.tapStep("MouseLeft")
	press := s.first
	s.first = func(d *input.Devices) {
		d.MovePointer(to)
		press(d)
	}
	return s, err
}

// typeStep types text, which may be in double quotes, with Go's escapes.
func typeStep(text string) (s step, err error) {
	if strings.Contains(text, `"`) {
		text, err = strconv.Unquote(text)
	}
	if err != nil || text == "" {
		return s, errors.New(`give the text to type, as in type Ann or type "say \"hi\"; bye"`)
	}
	return step{ticks: stepTicks, first: func(d *input.Devices) { d.Type(text) }}, nil
}

// gamepadStep chooses the gamepad of the steps that follow. It takes no time.
func (p *parser) gamepadStep(source, rest string) (s step, err error) {
	if _, err := input.ParseKey(source); err == nil { // a key's name with a space in it, such as "Gamepad A"
		return p.tapStep(source)
	}
	p.gamepad, err = wholeNumber(rest, 0, input.MaxGamepads-1, "the gamepad's number")
	p.useGamepad()
	return s, err
}

var axes = map[string]input.Axis{
	"leftx": input.LeftX, "lefty": input.LeftY, "rightx": input.RightX, "righty": input.RightY,
	"lefttrigger": input.LeftTrigger, "righttrigger": input.RightTrigger,
}

// axisStep moves a stick or a trigger, and leaves it there.
func (p *parser) axisStep(words []string) (step, error) {
	usage := errors.New("give LeftX, LeftY, RightX, RightY, LeftTrigger or RightTrigger and a value, as in axis LeftX -0.5")
	if len(words) != 2 {
		return step{}, usage
	}
	axis, ok := axes[strings.ToLower(words[0])]
	if !ok {
		return step{}, usage
	}
	least := -1.0
	if axis == input.LeftTrigger || axis == input.RightTrigger {
		least = 0
	}
	value, err := number(words[1], least, 1, "the value")
	gamepad := p.useGamepad()
	return step{ticks: stepTicks, first: func(d *input.Devices) { d.SetAxis(gamepad, axis, value) }}, err
}

func wholeNumber(text string, least, most int, what string) (int, error) {
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s must be a whole number from %d to %d", what, least, most)
	}
	return n, nil
}

func number(text string, least, most float64, what string) (float32, error) {
	n, err := strconv.ParseFloat(text, 32)
	if err != nil || !(n >= least && n <= most) {
		return 0, fmt.Errorf("%s must be a number from %v to %v", what, least, most)
	}
	return float32(n), nil
}
