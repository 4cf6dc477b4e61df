package asset

import (
	"fmt"
	"iter"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/go-text/typesetting/language"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

// This file lets a [Font] name more than a file: a face of a collection, a setting of a variable font's axes, a
// language, or a list of fonts. All of that is spelled in the handle's path, as in `sans.ttf\?wght=700\|cjk.ttc\?face=2`,
// so the handle keeps its size and its stored form. nameOf leaves no backslash in a file's path, so no file is mistaken
// for such a spelling. The library has one entry for each file, which these handles share.

const (
	listMark     = `\|`
	settingsMark = `\?`

	// The keys of the settings that are not axes. No axis has them, since tags in lower case are reserved.
	faceKey     = "face"
	languageKey = "lang"
)

// fontSettings holds what is chosen for a file, by an axis's tag or one of the keys above.
type fontSettings map[string]string

// Or returns a list of fonts: h, and then the fallbacks. Each character is drawn in the first that has it. Zero
// handles are left out. Like [Font.Face] and [Font.Axis], it builds a path, so call it once and keep the result.
func (h Font) Or(fallbacks ...Font) Font {
	for _, f := range fallbacks {
		switch {
		case h.IsZero():
			h = f
		case !f.IsZero():
			h = fontSpelled(h.name.String() + listMark + f.name.String())
		}
	}
	return h
}

// Face returns the handle of one face of a collection, such as a .ttc file. The first is 0, which is the default.
// It panics if index is negative, or if h is zero or a list.
func (h Font) Face(index int) Font {
	if index < 0 {
		panic(fmt.Sprintf("asset: Face %d of font %q: the index is negative; count faces from 0", index, h))
	}
	if h != h.first() {
		panic(fmt.Sprintf("asset: Face %d of font %q: it is a list; choose the face before calling Or", index, h))
	}
	return h.with(faceKey, strconv.Itoa(index))
}

// Axis returns the handle of a variable font with one axis set, such as "wght" to 700 for bold. A value beyond
// the axis's range counts as the nearer end. On a list, it sets the axis of every member. It panics if the tag is
// not four letters or digits, if the value is not finite, or if h is zero.
func (h Font) Axis(tag string, value float32) Font {
	number, ok := normalSetting(tag, fmt.Sprint(value))
	if !ok || tag == faceKey || tag == languageKey {
		panic(fmt.Sprintf(`asset: Axis %q of font %q at %v: it is no setting; give a tag such as "wght" and a finite value`, tag, h, value))
	}
	return h.with(tag, number)
}

// Language returns the handle of a font that draws the forms of one language, where it has several. The tag is from
// BCP 47, such as "ja", "zh-Hant" or "sr". On a list, it sets the language of every member. It panics if the tag is
// not letters, digits and hyphens, or if h is zero.
func (h Font) Language(tag string) Font {
	normal, ok := normalSetting(languageKey, tag)
	if !ok {
		panic(fmt.Sprintf(`asset: Language %q of font %q: it is no language tag; give one such as "ja" or "zh-Hant"`, tag, h))
	}
	return h.with(languageKey, normal)
}

// List returns the members of a list in their order. Any other handle is its own only member, and the zero handle
// has none.
func (h Font) List() []Font {
	if h.IsZero() {
		return nil
	}
	return slices.Collect(h.members())
}

// fontSpelled returns the handle for a spelling, whose paths must be clean.
func fontSpelled(spelling string) Font {
	if spelling == "" {
		return Font{}
	}
	first, _, _ := strings.Cut(spelling, `\`)
	return Font{remember(spelling, path.Base(first))}
}

// members yields the members of a list, or else h itself.
func (h Font) members() iter.Seq[Font] {
	return func(yield func(Font) bool) {
		spelling, _ := h.path()
		if !strings.Contains(spelling, listMark) {
			yield(h)
			return
		}
		for member := range strings.SplitSeq(spelling, listMark) {
			if !yield(fontSpelled(member)) {
				return
			}
		}
	}
}

// first returns the first member of a list, or else h itself.
func (h Font) first() Font {
	for member := range h.members() {
		return member
	}
	return h
}

// file returns the name of the file of h's first member.
func (h Font) file() name {
	spelling, _ := h.path()
	if file, _, isMore := strings.Cut(spelling, `\`); isMore {
		return fontSpelled(file).name
	}
	return h.name
}

// settings returns what is chosen for a font that is not a list.
func (h Font) settings() fontSettings {
	spelling, _ := h.path()
	_, text, _ := strings.Cut(spelling, settingsMark)
	settings, _ := parseSettings(text)
	return settings
}

// with returns h with a setting added to each member.
func (h Font) with(key, value string) (result Font) {
	if h.IsZero() {
		panic(fmt.Sprintf("asset: set %q of the zero Font: the built-in font has no faces, axes or languages; start from FontAt", key))
	}
	for member := range h.members() {
		settings := member.settings()
		settings[key] = value
		result = result.Or(settings.apply(member.file()))
	}
	return result
}

// apply returns the handle of a file with the settings. They are sorted, so their order makes no difference.
func (s fontSettings) apply(file name) Font {
	spelling := file.String()
	mark := settingsMark
	for _, key := range slices.Sorted(maps.Keys(s)) {
		if key != faceKey || s[key] != "0" {
			spelling += mark + key + "=" + s[key]
			mark = "&"
		}
	}
	return fontSpelled(spelling)
}

// parseSettings reads a series such as "face=2&wght=700". If the text is no such thing, the result is empty.
func parseSettings(text string) (settings fontSettings, ok bool) {
	settings = fontSettings{}
	for setting := range strings.SplitSeq(text, "&") {
		key, value, _ := strings.Cut(setting, "=")
		settings[key], ok = normalSetting(key, value)
		if !ok {
			return fontSettings{}, false
		}
	}
	return settings, true
}

// normalSetting returns the one spelling of a setting's value, and reports whether the key and the value are valid.
func normalSetting(key, value string) (normal string, ok bool) {
	const tagLength = 4
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	if key == languageKey {
		return string(language.NewLanguage(value)), value != "" && strings.Trim(value, alphanumeric+"-_") == ""
	}
	number, err := strconv.ParseFloat(value, 32)
	isTag := len(key) == tagLength && strings.Trim(key, alphanumeric) == ""
	return fmt.Sprint(float32(number)), isTag && err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
}

// Face is for package render; games do not need it. It returns a new face for a font, or for the first of a list, with
// its axes set, and the language that is chosen for it. It loads the file at once if that is [Unloaded], and returns nil
// unless it is [Ready]. The face's type is that of the engine's text library, so it may be another in any release.
//
// The error says that the file lacks the face, and then the result is nil, or that the face lacks an axis or
// has tables or glyphs that cannot be read.
func (l *Library) Face(h Font) (face any, languageTag string, err error) {
	h = h.first()
	a := l.Font(h)
	if a.state != Ready {
		return nil, "", nil // the file's own error has been reported, and is kept in its Asset
	}
	settings := h.settings()
	axes := map[string]float32{}
	for key, value := range settings {
		number, _ := strconv.ParseFloat(value, 32)
		axes[key] = float32(number)
	}
	index := axes[faceKey]
	delete(axes, faceKey)
	delete(axes, languageKey)
	parsed, err := a.content.(*decode.FontFile).Face(index, axes) //nolint:forcetypeassert // fontKind decodes to nothing else
	if err != nil {
		err = a.wrapError(err)
	}
	if parsed == nil {
		return nil, "", err
	}
	return parsed, settings[languageKey], err
}
