//go:build js

package webgl_test

import (
	"image"
	"testing"
)

func TestTextIsTypedOnlyWhileItIsWanted(t *testing.T) {
	p := openPage(t, embedded)
	p.tap(keyA)
	p.sees("before", "down A", "up A")

	p.send("keyDown", space, 0)
	p.wantText()
	p.send("keyUp", space, 0)
	p.sees("a key that is held as text entry starts", "down Space", "up Space")
	for _, k := range []key{{"KeyQ", "й", 'Q', "й"}, space, backspace, enter, tab} {
		p.tap(k)
	}
	p.sees("typing", "down Q", `typed "й"`, "up Q", "down Space", `typed " "`, "up Space",
		"down Backspace", "up Backspace", "down Enter", "up Enter", "down Tab", "up Tab")
	p.click(60, 40)
	p.tap(keyA)
	p.sees("after a click", "down MouseLeft at 0,0", "up MouseLeft at 0,0", "down A", `typed "a"`, "up A")

	p.draw = nil
	p.frame()
	p.frame()
	p.tap(keyA)
	p.sees("after", "down A", "up A")
}

func TestAnInputMethodComposesAtTheCaret(t *testing.T) {
	p := openPage(t, embedded)
	corner := func() string {
		return script("(r => r.left + ',' + r.bottom)(document.activeElement.getBoundingClientRect())").String()
	}
	p.wantText()
	want(t, "the field's place", corner(), "90,60")
	p.screen.Resolution = image.Pt(100, 50)
	p.wantText()
	want(t, "the field's place at a fixed resolution", corner(), "120,80")

	compose := func(text string) {
		p.devTools("Input.imeSetComposition", object{"text": text, "selectionStart": 0, "selectionEnd": 0})
	}
	compose("に")
	p.tap(key{"KeyH", "Process", 229, ""})
	compose("にほん")
	p.sees("composing")
	p.devTools("Input.insertText", object{"text": "日本"})
	p.sees("the choice", `typed "日本"`)

	compose("ご")
	compose("")
	p.devTools("Input.insertText", object{"text": "😀"})
	p.sees("a cancelled composition, and an emoji", `typed "😀"`)

	compose("ご")
	p.draw = nil
	p.frame()
	p.wantText()
	p.sees("a composition that text entry ended in")
}

func TestAPhonesKeyboardEditsWithoutKeys(t *testing.T) {
	p := openPage(t, "")
	p.wantText()
	for _, edit := range []string{"DeleteBackward", "InsertLineBreak"} {
		p.devTools("Input.dispatchKeyEvent", object{"type": "keyDown", "key": "Unidentified", "commands": []string{edit}})
	}
	p.sees("its edits", "down Backspace", "up Backspace", "down Enter", "up Enter")
}

func TestTheClipboardIsWrittenAndPasted(t *testing.T) {
	p := openPage(t, "")
	p.wantText()
	p.chord(ctrl, key{"KeyQ", "a", 'A', ""}) // a French keyboard
	p.chord(ctrl, key{"KeyX", "ч", 'X', ""}) // a Russian one
	p.chord(ctrl, key{"KeyC", "c", 'C', ""})
	p.sees("shortcuts", "down Q", "select all", "up Q", "down X", "cut", "up X", "down C", "copy", "up C")

	p.claim.SetClipboard("two\nlines é")
	p.frame()
	p.chord(ctrl, key{"KeyV", "v", 'V', ""})
	p.chord(ctrl, key{"KeyZ", "z", 'Z', ""})
	p.sees("a paste, and an undo", "down V", `typed "two\nlines é"`, "up V", "down Z", "up Z")

	p.draw = nil
	p.frame()
	p.claim.SetClipboard("a seed")
	p.frame()
	p.wantText()
	p.chord(shift, key{"Insert", "Insert", 45, ""})
	p.sees("what was copied outside text entry", "down Insert", `typed "a seed"`, "up Insert")
}

func TestAMacUsesCommand(t *testing.T) {
	p := newPage(t, "")
	p.devTools("Emulation.setUserAgentOverride", object{"userAgent": "Mac", "platform": "MacIntel"})
	defer p.devTools("Emulation.setUserAgentOverride", object{"userAgent": ""})
	p = openPage(t, "")
	p.wantText()
	command := key{"MetaLeft", "Meta", 91, ""}
	p.send("keyDown", command, meta)
	p.send("keyDown", key{"KeyC", "c", 'C', ""}, meta) // macOS sends no release for it
	p.send("keyUp", command, 0)
	p.sees("Command+C", "down LeftSuper", "down C", "copy", "up LeftSuper", "up C")
}
