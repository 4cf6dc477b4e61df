package value

import (
	"encoding"
	"reflect"

	"github.com/colonnade-engine/colonnade/engine/asset"
)

// This file converts the handles of assets to and from their paths.

var (
	imageType = reflect.TypeFor[asset.Image]()

	assetKinds = map[reflect.Type]string{
		imageType:                       "image",
		reflect.TypeFor[asset.Font]():   "font",
		reflect.TypeFor[asset.Sound]():  "sound",
		reflect.TypeFor[asset.Shader](): "shader",
	}
)

// isHandle reports whether t is the handle of an asset, or is defined from one. All of those have the same underlying type.
func isHandle(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.Size() == imageType.Size() && t.ConvertibleTo(imageType)
}

// assetKind returns image, font, sound or shader. For a type that is defined from a handle, reflection cannot tell which,
// and the kind is "".
func assetKind(t reflect.Type) string { return assetKinds[t] }

// pathIn returns the text of a handle.
func pathIn(v reflect.Value) string {
	text, _ := v.Interface().(encoding.TextMarshaler).MarshalText() // a handle's method cannot fail
	return string(text)
}

// parseHandle reads a path into v.
func parseHandle(v reflect.Value, text string) error {
	return v.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(text))
}
