package input

// This file numbers and names the common keys. A keyboard key's number is its USB HID usage, which is why the groups start
// where they do. The gamepad and the mouse take numbers that no keyboard key here has. Other code relies on the order
// within their groups, and on the wheel and the mouse buttons coming last.

// Letters, digits and the keys around them.
const (
	KeyA Key = iota + 4
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	Key0
	KeyEnter
	KeyEscape
	KeyBackspace
	KeyTab
	KeySpace
	KeyMinus
	KeyEquals
	KeyLeftBracket
	KeyRightBracket
	KeyBackslash
)

// Punctuation, function keys, navigation and the number pad. KeyISOBackslash is
// the extra key beside the left shift key of most keyboards outside America.
const (
	KeySemicolon Key = iota + 51
	KeyApostrophe
	KeyGrave
	KeyComma
	KeyPeriod
	KeySlash
	KeyCapsLock
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyPrintScreen
	KeyScrollLock
	KeyPause
	KeyInsert
	KeyHome
	KeyPageUp
	KeyDelete
	KeyEnd
	KeyPageDown
	KeyArrowRight
	KeyArrowLeft
	KeyArrowDown
	KeyArrowUp
	KeyNumLock
	KeyPadDivide
	KeyPadMultiply
	KeyPadMinus
	KeyPadPlus
	KeyPadEnter
	KeyPad1
	KeyPad2
	KeyPad3
	KeyPad4
	KeyPad5
	KeyPad6
	KeyPad7
	KeyPad8
	KeyPad9
	KeyPad0
	KeyPadPeriod
	KeyISOBackslash
	KeyMenu
)

// Modifiers. Super is the Windows or Command key.
const (
	KeyLeftCtrl Key = iota + 224
	KeyLeftShift
	KeyLeftAlt
	KeyLeftSuper
	KeyRightCtrl
	KeyRightShift
	KeyRightAlt
	KeyRightSuper
)

// Mouse buttons.
const (
	MouseLeft Key = iota + 248
	MouseMiddle
	MouseRight
	MouseBack
	MouseForward
)

// The mouse wheel. Each notch is a press and a release of one of these keys.
const (
	WheelLeft Key = iota + 240
	WheelRight
	WheelUp
	WheelDown
)

// Gamepad buttons, named for what an Xbox pad has in their place, and the sticks' directions.
// GamepadLeftStick is a click of that stick, and GamepadUp is on the D-pad.
const (
	GamepadA Key = iota + 192
	GamepadB
	GamepadX
	GamepadY
	GamepadBack
	GamepadGuide
	GamepadStart
	GamepadLeftStick
	GamepadRightStick
	GamepadLeftShoulder
	GamepadRightShoulder
	GamepadUp
	GamepadDown
	GamepadLeft
	GamepadRight
	GamepadLeftTrigger
	GamepadRightTrigger
	LeftStickLeft
	LeftStickRight
	LeftStickUp
	LeftStickDown
	RightStickLeft
	RightStickRight
	RightStickUp
	RightStickDown
)

// commonKeyNames names the keys of this file.
var commonKeyNames = [keyCount]string{
	KeyA: "A", KeyB: "B", KeyC: "C", KeyD: "D", KeyE: "E", KeyF: "F", KeyG: "G", KeyH: "H", KeyI: "I",
	KeyJ: "J", KeyK: "K", KeyL: "L", KeyM: "M", KeyN: "N", KeyO: "O", KeyP: "P", KeyQ: "Q", KeyR: "R",
	KeyS: "S", KeyT: "T", KeyU: "U", KeyV: "V", KeyW: "W", KeyX: "X", KeyY: "Y", KeyZ: "Z", Key1: "1",
	Key2: "2", Key3: "3", Key4: "4", Key5: "5", Key6: "6", Key7: "7", Key8: "8", Key9: "9", Key0: "0",
	KeyEnter: "Enter", KeyEscape: "Escape", KeyBackspace: "Backspace", KeyTab: "Tab",
	KeySpace: "Space", KeyMinus: "Minus", KeyEquals: "Equals", KeyLeftBracket: "LeftBracket",
	KeyRightBracket: "RightBracket", KeyBackslash: "Backslash",

	KeySemicolon: "Semicolon", KeyApostrophe: "Apostrophe", KeyGrave: "Grave", KeyComma: "Comma",
	KeyPeriod: "Period", KeySlash: "Slash", KeyCapsLock: "CapsLock", KeyF1: "F1", KeyF2: "F2",
	KeyF3: "F3", KeyF4: "F4", KeyF5: "F5", KeyF6: "F6", KeyF7: "F7", KeyF8: "F8", KeyF9: "F9",
	KeyF10: "F10", KeyF11: "F11", KeyF12: "F12", KeyPrintScreen: "PrintScreen",
	KeyScrollLock: "ScrollLock", KeyPause: "Pause", KeyInsert: "Insert", KeyHome: "Home",
	KeyPageUp: "PageUp", KeyDelete: "Delete", KeyEnd: "End", KeyPageDown: "PageDown",
	KeyArrowRight: "Right", KeyArrowLeft: "Left", KeyArrowDown: "Down", KeyArrowUp: "Up",
	KeyNumLock: "NumLock", KeyPadDivide: "PadDivide", KeyPadMultiply: "PadMultiply",
	KeyPadMinus: "PadMinus", KeyPadPlus: "PadPlus", KeyPadEnter: "PadEnter", KeyPad1: "Pad1",
	KeyPad2: "Pad2", KeyPad3: "Pad3", KeyPad4: "Pad4", KeyPad5: "Pad5", KeyPad6: "Pad6",
	KeyPad7: "Pad7", KeyPad8: "Pad8", KeyPad9: "Pad9", KeyPad0: "Pad0", KeyPadPeriod: "PadPeriod",
	KeyISOBackslash: "ISOBackslash", KeyMenu: "Menu",

	KeyLeftCtrl: "LeftCtrl", KeyLeftShift: "LeftShift", KeyLeftAlt: "LeftAlt",
	KeyLeftSuper: "LeftSuper", KeyRightCtrl: "RightCtrl", KeyRightShift: "RightShift",
	KeyRightAlt: "RightAlt", KeyRightSuper: "RightSuper",

	MouseLeft: "MouseLeft", MouseMiddle: "MouseMiddle", MouseRight: "MouseRight",
	MouseBack: "MouseBack", MouseForward: "MouseForward",
	WheelLeft: "WheelLeft", WheelRight: "WheelRight", WheelUp: "WheelUp",
	WheelDown: "WheelDown",

	GamepadA: "GamepadA", GamepadB: "GamepadB", GamepadX: "GamepadX",
	GamepadY: "GamepadY", GamepadBack: "GamepadBack", GamepadGuide: "GamepadGuide",
	GamepadStart: "GamepadStart", GamepadLeftStick: "GamepadLeftStick", GamepadRightStick: "GamepadRightStick",
	GamepadLeftShoulder: "GamepadLeftShoulder", GamepadRightShoulder: "GamepadRightShoulder", GamepadUp: "GamepadUp",
	GamepadDown: "GamepadDown", GamepadLeft: "GamepadLeft", GamepadRight: "GamepadRight",
	GamepadLeftTrigger: "GamepadLeftTrigger", GamepadRightTrigger: "GamepadRightTrigger", LeftStickLeft: "LeftStickLeft",
	LeftStickRight: "LeftStickRight", LeftStickUp: "LeftStickUp", LeftStickDown: "LeftStickDown",
	RightStickLeft: "RightStickLeft", RightStickRight: "RightStickRight", RightStickUp: "RightStickUp",
	RightStickDown: "RightStickDown",
}

// keyAliases are other names in common use, folded as by foldName.
var keyAliases = map[string]Key{
	"esc": KeyEscape, "return": KeyEnter, "spacebar": KeySpace, "del": KeyDelete, "ins": KeyInsert,
	"pgup": KeyPageUp, "pgdn": KeyPageDown,
	"arrowup": KeyArrowUp, "arrowdown": KeyArrowDown, "arrowleft": KeyArrowLeft, "arrowright": KeyArrowRight,
	"uparrow": KeyArrowUp, "downarrow": KeyArrowDown, "leftarrow": KeyArrowLeft, "rightarrow": KeyArrowRight,
	"-": KeyMinus, "=": KeyEquals, "[": KeyLeftBracket, "]": KeyRightBracket, `\`: KeyBackslash,
	";": KeySemicolon, "'": KeyApostrophe, "`": KeyGrave, ",": KeyComma, ".": KeyPeriod, "/": KeySlash,
}
