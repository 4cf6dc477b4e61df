package value

import (
	"encoding/hex"
	"errors"
	"image/color"
	"reflect"
	"strings"
)

// This file converts colours to and from hex text. A colour is four bytes, so the text is exact.

var colourType = reflect.TypeFor[color.NRGBA]()

// isColour reports whether t is a struct of the bytes R, G, B and A, as render.Color is. color.RGBA is left out, because
// its alpha is premultiplied.
func isColour(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.Size() == 4 && t.ConvertibleTo(colourType) && t != reflect.TypeFor[color.RGBA]()
}

// formatColour gives #rrggbb, followed by the alpha unless the colour is opaque. The zero colour is "none".
func formatColour(v reflect.Value) string {
	if v.IsZero() {
		return "none"
	}
	c, _ := reflect.TypeAssert[color.NRGBA](v.Convert(colourType))
	channels := []byte{c.R, c.G, c.B, c.A}
	if c.A == 255 {
		channels = channels[:3]
	}
	return "#" + hex.EncodeToString(channels)
}

// parseColour reads the hex forms of CSS into v, which is zero. The # may be left out, or be 0x as in render.Hex.
func parseColour(v reflect.Value, text string) error {
	text = strings.ToLower(text)
	if text == "" || text == "none" {
		return nil
	}
	digits := strings.TrimPrefix(strings.TrimPrefix(text, "#"), "0x")
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == 6 {
		digits += "ff"
	}
	c, err := hex.DecodeString(digits)
	if err != nil || len(c) != 4 {
		return errors.New("must be a colour, such as #ff8800, or #ff880080 with alpha, or none")
	}
	v.Set(reflect.ValueOf(color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}).Convert(v.Type()))
	return nil
}
