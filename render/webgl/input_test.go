//go:build js

package webgl_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/colonnade-engine/colonnade/input"
	"github.com/colonnade-engine/colonnade/render"
)

// This file tests package webinput, through the window that feeds it.

// key is a key's position, and what a layout makes of it.
type key struct {
	code, meaning string
	virtual       int // Windows' number for it, which Chromium's editing commands go by
	text          string
}

var (
	keyA      = key{"KeyA", "a", 'A', "a"}
	space     = key{"Space", " ", ' ', " "}
	tab       = key{"Tab", "Tab", 9, ""}
	enter     = key{"Enter", "Enter", 13, "\r"}
	backspace = key{"Backspace", "Backspace", 8, ""}
)

// The modifiers of the DevTools protocol.
const (
	alt = 1 << iota
	ctrl
	meta
	shift
)

func (p *page) send(kind string, k key, modifiers int) {
	p.t.Helper()
	params := object{"type": kind, "code": k.code, "key": k.meaning, "windowsVirtualKeyCode": k.virtual, "modifiers": modifiers}
	if kind == "keyDown" {
		params["text"] = k.text
	}
	p.devTools("Input.dispatchKeyEvent", params)
}

func (p *page) tap(k key) { p.chord(0, k) }

func (p *page) chord(modifiers int, k key) {
	p.t.Helper()
	p.send("keyDown", k, modifiers)
	p.send("keyUp", k, modifiers)
}

// held has the bits of PointerEvent.buttons.
func (p *page) mouse(kind, button string, held int, x, y float64) {
	p.t.Helper()
	p.devTools("Input.dispatchMouseEvent", object{"type": kind, "button": button, "buttons": held, "x": x, "y": y, "clickCount": 1})
}

func (p *page) click(x, y float64) {
	p.t.Helper()
	p.mouse("mousePressed", "left", 1, x, y)
	p.mouse("mouseReleased", "left", 0, x, y)
}

// sees runs frames until the queue is empty, and takes the events that the game must have had.
func (p *page) sees(what string, want ...string) {
	p.t.Helper()
	p.waitFor(what, func() bool {
		before := len(p.events)
		p.frame()
		return len(p.events) == before && before >= len(want)
	})
	var got []string
	for _, e := range p.events {
		got = append(got, describe(e))
	}
	p.events = nil
	if !slices.Equal(got, want) {
		p.t.Errorf("%s: the game got %q, want %q", what, got, want)
	}
}

func describe(e input.Event) string {
	kind := map[input.EventKind]string{
		input.Down: "down", input.Up: "up", input.Repeat: "repeat", input.FocusLost: "focus lost",
		input.Copy: "copy", input.Cut: "cut", input.SelectAll: "select all",
	}[e.Kind]
	switch {
	case e.Kind == input.Typed:
		return fmt.Sprintf("typed %q", e.Text)
	case e.Kind == input.Scrolled:
		return fmt.Sprintf("scrolled %v,%v", e.Wheel.X+0, e.Wheel.Y+0)
	case e.Key.OnMouse():
		return fmt.Sprintf("%s %v at %v,%v", kind, e.Key, e.Pointer.X, e.Pointer.Y)
	case e.Key != 0:
		return fmt.Sprint(kind, " ", e.Key)
	default:
		return kind
	}
}

// prevented reports whether the game kept the browser from acting on the last event of a name that cause made.
func (p *page) prevented(name string, cause func()) bool {
	p.t.Helper()
	script("globalThis.seen = undefined; addEventListener(%q, e => { seen = e.defaultPrevented }, {once: true, passive: true})", name)
	cause()
	p.waitFor(name, func() bool { return !script("seen").IsUndefined() })
	return script("seen").Bool()
}

func TestEveryKeyIsKnownByItsPosition(t *testing.T) {
	p := openPage(t, "")
	p.tap(key{"KeyW", "z", 'Z', "z"})
	p.sees("a French keyboard", "down W", "up W")

	// The codes are in the order of their USB usages, which are the keys' numbers.
	codes := script(`[
		...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map(c => 'Key' + c), ...[...'1234567890'].map(c => 'Digit' + c),
		...'Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash CapsLock'.split(' '),
		...'F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown'.split(' '),
		...'ArrowRight ArrowLeft ArrowDown ArrowUp NumLock NumpadDivide NumpadMultiply NumpadSubtract NumpadAdd NumpadEnter'.split(' '),
		...[...'1234567890'].map(c => 'Numpad' + c), 'NumpadDecimal', 'IntlBackslash', 'ContextMenu',
		...['Left', 'Right'].flatMap(side => ['Control', 'Shift', 'Alt', 'Meta'].map(name => name + side)),
	]`)
	var want []string
	next := 0
	for k := input.KeyA; k <= input.KeyRightSuper; k++ {
		if !k.OnKeyboard() || k > input.KeyMenu && k < input.KeyLeftCtrl {
			continue
		}
		p.send("keyDown", key{code: codes.Index(next).String()}, 0)
		next++
		if k != input.KeyF5 && k != input.KeyF11 && k != input.KeyF12 {
			want = append(want, "down "+k.String())
		}
	}
	for code, name := range map[string]string{
		"F13": "F13", "F24": "F24", "NumpadEqual": "PadEquals", "NumpadComma": "PadComma", "IntlRo": "Ro", "IntlYen": "Yen",
		"KanaMode": "Kana", "Lang1": "Hangul", "Lang2": "Hanja", "AudioVolumeUp": "VolumeUp", "MediaPlayPause": "MediaPlay",
	} {
		p.send("keyDown", key{code: code}, 0)
		want = append(want, "down "+name)
	}
	p.send("keyDown", key{code: "BrowserSearch"}, 0)
	p.sees("every key", want...)
}

// The DevTools protocol cannot change the layout, so a script gives the browser's answer.
func TestLabelsAreThoseOfTheBrowsersLayout(t *testing.T) {
	script("globalThis.layout = new Map([['KeyW', 'z'], ['Semicolon', 'm']]); navigator.keyboard.getLayoutMap = async () => layout")
	defer script("delete navigator.keyboard.getLayoutMap")
	p := openPage(t, "")
	p.waitForLabel(input.KeyW, "Z")
	p.waitForLabel(input.KeySemicolon, "M")

	script("layout = new Map([['KeyW', 'w'], ['Semicolon', 'ö']])")
	p.tap(key{"KeyW", "w", 'W', "w"})
	p.waitForLabel(input.KeySemicolon, "Ö")
}

func TestLabelsAreLearntWhereTheBrowserRefuses(t *testing.T) {
	script("navigator.keyboard.getLayoutMap = () => Promise.reject(new DOMException('in a frame', 'SecurityError'))")
	defer script("delete navigator.keyboard.getLayoutMap")
	p := openPage(t, "")
	p.tap(key{"KeyW", "ц", 'W', "ц"})
	p.tap(key{"KeyA", "ф", 'A', "ф"})
	p.chord(shift, key{"Digit1", "!", '1', "!"})
	p.waitForLabel(input.KeyW, "Ц")
	p.waitForLabel(input.Key1, "1")

	p.tap(keyA) // the player has changed the layout
	p.waitForLabel(input.KeyW, "W")
}

func (p *page) waitForLabel(k input.Key, label string) {
	p.t.Helper()
	p.waitFor("the label "+label, func() bool {
		p.frame()
		return input.DevicesOf(p.App).KeyLabel(k) == label
	})
}

func TestARepeatIsNoSecondPress(t *testing.T) {
	p := openPage(t, "")
	p.send("keyDown", keyA, 0)
	p.devTools("Input.dispatchKeyEvent", object{"type": "keyDown", "code": "KeyA", "key": "a", "autoRepeat": true})
	p.send("keyUp", keyA, 0)
	p.sees("a held key", "down A", "repeat A", "up A")
}

func TestTheBrowserKeepsOnlyItsShortcuts(t *testing.T) {
	p := openPage(t, embedded)
	for _, c := range []struct {
		modifiers int
		code      string
		taken     bool
	}{
		{0, "Space", true}, {0, "ArrowDown", true}, {0, "PageDown", true}, {shift, "Tab", true}, {0, "F1", true}, {0, "F3", true},
		{0, "F5", false}, {0, "F11", false}, {0, "F12", false}, {0, "BrowserBack", false}, {0, "AudioVolumeUp", false},
		{ctrl, "KeyR", false}, {ctrl | shift, "KeyI", false}, {meta, "KeyL", false}, {alt, "ArrowLeft", false},
	} {
		taken := p.prevented("keydown", func() { p.chord(c.modifiers, key{code: c.code}) })
		want(t, fmt.Sprintf("whether the game takes %+v", c), taken, c.taken)
	}
}

func TestTheRestOfThePageKeepsItsKeys(t *testing.T) {
	p := openPage(t, embedded)
	p.send("keyDown", space, 0)
	p.click(20, 210)
	p.send("keyUp", space, 0)
	p.wantText()
	p.tap(keyA)
	p.sees("typing elsewhere", "down Space", "focus lost", "up Space")
	want(t, "the other field's text", script("other.value").String(), "a")

	p.click(70, 50)
	p.tap(keyA)
	p.sees("after a click", "down MouseLeft at 10,10", "up MouseLeft at 10,10", "down A", `typed "a"`, "up A")
}

func TestAGameThatFillsThePageTakesKeysThatNothingElseHas(t *testing.T) {
	p := openPage(t, "")
	script("game.blur()")
	p.tap(keyA)
	p.sees("with the focus on the body", "focus lost", "down A", "up A")
}

func TestTheMouseHasItsButtonsAndDragsOutOfTheCanvas(t *testing.T) {
	p := openPage(t, embedded)
	p.setViewport(400, 300, 2)
	p.mouse("mouseMoved", "none", 0, 100.5, 90)
	p.waitFor("the move", func() bool {
		p.frame()
		return p.state.Pointer() == vec(40, 50)
	})

	p.mouse("mousePressed", "left", 1, 70, 60)
	menu := p.prevented("contextmenu", func() { p.mouse("mousePressed", "right", 3, 70, 60) })
	want(t, "whether the menu is kept shut", menu, true)
	p.mouse("mouseReleased", "right", 1, 80, 60)
	p.mouse("mouseMoved", "left", 1, 20, 20)
	p.mouse("mouseReleased", "left", 0, 20, 20)
	p.sees("two buttons", "down MouseLeft at 10,20", "down MouseRight at 10,20", "up MouseRight at 20,20", "up MouseLeft at -40,-20")

	for button, c := range map[string]struct {
		bit int
		key input.Key
	}{"middle": {4, input.MouseMiddle}, "back": {8, input.MouseBack}, "forward": {16, input.MouseForward}} {
		p.mouse("mousePressed", button, c.bit, 60, 40)
		p.mouse("mouseReleased", button, 0, 60, 40)
		p.sees(button, fmt.Sprintf("down %v at 0,0", c.key), fmt.Sprintf("up %v at 0,0", c.key))
	}

	p.screen.Resolution = image.Pt(40, 50) // doubled, between bars of 60 points
	p.frame()
	p.click(60+60+21, 40+61)
	p.sees("at a fixed resolution", "down MouseLeft at 10,30", "up MouseLeft at 10,30")
}

func TestTheWheelTurnsInNotchesAndLeavesThePageStill(t *testing.T) {
	p := openPage(t, embedded)
	turn := func(x, y int) bool {
		return p.prevented("wheel", func() {
			p.devTools("Input.dispatchMouseEvent", object{"type": "mouseWheel", "x": 70, "y": 50, "deltaX": x, "deltaY": y})
		})
	}
	want(t, "whether the page is kept still", turn(0, 120) && turn(0, -100) && turn(100, 0), true)
	p.sees("notches", "scrolled 0,-1", "scrolled 0,1", "scrolled 1,0")

	// The protocol makes only whole notches, and only in pixels.
	script("game.dispatchEvent(new WheelEvent('wheel', {deltaY: 25})); game.dispatchEvent(new WheelEvent('wheel', {deltaY: -6, deltaMode: 1}))")
	p.sees("a touchpad, and lines", "scrolled 0,-0.25", "scrolled 0,2")

	// A real turn that is left to the browser would scroll the page later, under the next test.
	zoom := "game.dispatchEvent(new WheelEvent('wheel', {deltaY: 120, ctrlKey: true, cancelable: true}))"
	want(t, "whether zooming is left to the browser", script("%s", zoom).Bool(), true)
	p.sees("zooming")
}

func TestTheFirstFingerIsThePointer(t *testing.T) {
	p := openPage(t, embedded)
	p.devTools("Emulation.setTouchEmulationEnabled", object{"enabled": true, "maxTouchPoints": 5})
	defer p.devTools("Emulation.setTouchEmulationEnabled", object{"enabled": false})
	touch := func(kind string, fingers ...object) {
		p.devTools("Input.dispatchTouchEvent", object{"type": kind, "touchPoints": append([]object{}, fingers...)})
	}
	first := object{"id": 1, "x": 100, "y": 130}
	moved := object{"id": 1, "x": 100, "y": 50}
	second := object{"id": 2, "x": 200, "y": 100}

	touch("touchStart", first)
	touch("touchMove", moved)
	touch("touchStart", moved, second)
	touch("touchEnd")
	p.sees("a drag", "down MouseLeft at 40,90", "up MouseLeft at 40,10")
	want(t, "the page's scroll", script("scrollY").Int(), 0)

	touch("touchStart", first)
	touch("touchCancel")
	p.sees("a cancelled touch", "down MouseLeft at 40,90", "up MouseLeft at 40,90")

	touch("touchStart", first)
	touch("touchEnd")
	p.sees("a tap, which the browser follows with mouse events", "down MouseLeft at 40,90", "up MouseLeft at 40,90")
}

func TestAClosedWindowLeavesInputAlone(t *testing.T) {
	p := openPage(t, embedded)
	p.window.Close()
	script("game.tabIndex = 0; game.focus()")
	want(t, "whether a key is taken", p.prevented("keydown", func() { p.tap(key{code: "Space"}) }), false)
}

// wantText switches text entry on, with the text cursor at 30,20.
func (p *page) wantText() {
	p.draw = func(*render.Canvas) { p.claim.WantText(vec(30, 20)) }
	p.frame()
	p.frame()
}
