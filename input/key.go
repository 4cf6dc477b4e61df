package input

import (
	"fmt"
	"strings"
)

// Key is anything that can be pressed: a key, a mouse button, a notch of the wheel, or a
// gamepad's button, trigger or stick direction. The zero value is none.
//
// A keyboard key is a physical position, named for what a US keyboard has there, so WASD
// keeps its shape under every layout. [Devices.KeyLabel] gives its name under the player's layout. Its number is the USB
// HID usage, except for media keys and the like.
type Key uint8

const keyCount = 256 // the length of an array that is indexed by Key

// ParseKey returns the key with a name such as "W", "Up", "LeftShift", "MouseLeft"
// or "GamepadA". Letter case, spaces and underscores do not matter.
func ParseKey(name string) (Key, error) {
	folded := foldName(name)
	if key, ok := keyAliases[folded]; ok {
		return key, nil
	}
	for key, known := range &keyNames {
		if known != "" && strings.EqualFold(known, folded) {
			return Key(key), nil
		}
	}
	return 0, fmt.Errorf("no key is called %q; the names are %s", name, listNames())
}

// foldName drops the case, the spaces and the underscores of a key's name.
func foldName(name string) string {
	return strings.ToLower(strings.NewReplacer(" ", "", "_", "").Replace(name))
}

// listNames names the common keys, with the numbered ones as ranges.
func listNames() string {
	names := []string{"A to Z", "0 to 9", "F1 to F24", "Pad0 to Pad9"}
	for _, name := range &commonKeyNames {
		if len(name) > 1 && !strings.ContainsAny(name, "0123456789") {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ") + ", and rarer ones such as Yen, VolumeUp and GamepadPaddle1"
}

// Valid reports whether k is a key: one of this package's constants, or a rare key that has only a name.
func (k Key) Valid() bool { return keyNames[k] != "" }

// OnMouse reports whether k is a mouse button or a direction of the wheel. Those have the highest numbers.
func (k Key) OnMouse() bool { return k >= WheelLeft && k.Valid() }

// OnGamepad reports whether k is on a gamepad.
func (k Key) OnGamepad() bool { return k >= GamepadA && k <= GamepadTouchpad }

// OnKeyboard reports whether k is on the keyboard.
func (k Key) OnKeyboard() bool { return k.Valid() && !k.OnMouse() && !k.OnGamepad() }

// String returns the name that [ParseKey] reads.
func (k Key) String() string {
	if !k.Valid() {
		return fmt.Sprintf("Key(%d)", uint8(k))
	}
	return keyNames[k]
}

// MarshalText writes the key's name.
func (k Key) MarshalText() ([]byte, error) {
	if !k.Valid() {
		return nil, fmt.Errorf("input: %v is not a key, so it has no name", k)
	}
	return []byte(keyNames[k]), nil
}

// UnmarshalText reads a name as [ParseKey] does, and leaves k alone on an error.
func (k *Key) UnmarshalText(text []byte) error {
	key, err := ParseKey(string(text))
	if err == nil {
		*k = key
	}
	return err
}
