package input

// This file has the keys beyond an ISO keyboard, a five-button mouse and an Xbox pad. Up to 164, a key's number is its
// USB HID usage. The media keys, whose usages are on another page, take numbers that are free. Rare keys have a name,
// by which they can be bound and stored, but no constant.

// The number pad's equals sign, and the function keys beyond F12.
const (
	KeyPadEquals Key = iota + 103
	KeyF13
	KeyF14
	KeyF15
	KeyF16
	KeyF17
	KeyF18
	KeyF19
	KeyF20
	KeyF21
	KeyF22
	KeyF23
	KeyF24
)

// Keys of Brazilian (ABNT2), Japanese (JIS) and Korean keyboards.
const (
	KeyPadComma   Key = 133 // the second separator on an ABNT2 number pad
	KeyRo         Key = 135 // beside the right shift key: "/" on ABNT2, and "ろ" on JIS
	KeyKana       Key = 136
	KeyYen        Key = 137
	KeyConvert    Key = 138
	KeyNonConvert Key = 139
	KeyHangul     Key = 144
	KeyHanja      Key = 145
)

// Volume and media keys.
const (
	KeyMute          Key = 127
	KeyVolumeUp      Key = 128
	KeyVolumeDown    Key = 129
	KeyMediaNext     Key = 165
	KeyMediaPrevious Key = 166
	KeyMediaStop     Key = 167
	KeyMediaPlay     Key = 168
)

// Buttons that only some gamepads have. GamepadMisc is Share, Capture or the microphone's button, and GamepadTouchpad
// is a click of the touchpad.
const (
	GamepadMisc Key = iota + RightStickDown + 1
	GamepadPaddle1
	GamepadPaddle2
	GamepadPaddle3
	GamepadPaddle4
	GamepadTouchpad
)

var extraKeyNames = [keyCount]string{
	102: "Power", KeyPadEquals: "PadEquals",
	KeyF13: "F13", KeyF14: "F14", KeyF15: "F15", KeyF16: "F16", KeyF17: "F17", KeyF18: "F18",
	KeyF19: "F19", KeyF20: "F20", KeyF21: "F21", KeyF22: "F22", KeyF23: "F23", KeyF24: "F24",
	116: "Execute", 117: "Help", 118: "Props", 119: "Select", 120: "Stop", 121: "Again", 122: "Undo",
	123: "Cut", 124: "Copy", 125: "Paste", 126: "Find",
	KeyMute: "Mute", KeyVolumeUp: "VolumeUp", KeyVolumeDown: "VolumeDown",

	KeyPadComma: "PadComma", KeyRo: "Ro", KeyKana: "Kana", KeyYen: "Yen", KeyConvert: "Convert",
	KeyNonConvert: "NonConvert", 140: "International6", 141: "International7", 142: "International8",
	143: "International9", KeyHangul: "Hangul", KeyHanja: "Hanja", 146: "Katakana", 147: "Hiragana",
	148: "ZenkakuHankaku", 149: "Language6", 150: "Language7", 151: "Language8", 152: "Language9",

	153: "AltErase", 154: "SysReq", 155: "Cancel", 156: "Clear", 157: "Prior", 158: "SecondReturn",
	159: "Separator", 160: "Out", 161: "Oper", 162: "ClearAgain", 163: "CrSel", 164: "ExSel",

	KeyMediaNext: "MediaNext", KeyMediaPrevious: "MediaPrevious", KeyMediaStop: "MediaStop", KeyMediaPlay: "MediaPlay",
	169: "MediaSelect", 170: "Browser", 171: "Mail", 172: "Calculator", 173: "Computer",
	174: "BrowserSearch", 175: "BrowserHome", 176: "BrowserBack", 177: "BrowserForward", 178: "BrowserStop",
	179: "BrowserRefresh", 180: "BrowserBookmarks", 181: "BrightnessDown", 182: "BrightnessUp", 183: "DisplaySwitch",
	184: "BacklightToggle", 185: "BacklightDown", 186: "BacklightUp", 187: "Eject", 188: "Sleep",
	189: "App1", 190: "App2", 191: "MediaRewind",
	232: "MediaFastForward", 233: "PadDoubleZero", 234: "PadTripleZero", 235: "PadLeftParen", 236: "PadRightParen",
	237: "PadPlusMinus", 238: "PadClear", 239: "Currency",

	GamepadMisc: "GamepadMisc", GamepadPaddle1: "GamepadPaddle1", GamepadPaddle2: "GamepadPaddle2",
	GamepadPaddle3: "GamepadPaddle3", GamepadPaddle4: "GamepadPaddle4", GamepadTouchpad: "GamepadTouchpad",

	253: "Mouse6", 254: "Mouse7", 255: "Mouse8", // they follow MouseForward, the fifth button
}

// keyNames has an entry for every Key that exists.
var keyNames = func() [keyCount]string {
	names := commonKeyNames
	for key, name := range extraKeyNames {
		if name != "" {
			names[key] = name
		}
	}
	return names
}()
