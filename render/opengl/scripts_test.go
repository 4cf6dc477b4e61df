//go:build cgo

package opengl

import (
	"image"
	"testing"

	"github.com/colonnade-engine/colonnade/engine/asset"
	"github.com/colonnade-engine/colonnade/render"
	"github.com/colonnade-engine/colonnade/render/testdata/fontfile"
)

func TestEachScriptIsWrappedInsideItsLines(t *testing.T) {
	if testing.Short() {
		t.Skip("loads 30 MB of fonts")
	}
	st := offscreen(t)
	st.resize(300, 220, 1)
	var font asset.Font
	for _, name := range []string{
		"NotoSans-Regular.ttf", "NotoSansArabic-Regular.ttf", "NotoSansHebrew-Regular.ttf", "NotoSansDevanagari-Regular.ttf",
		"NotoSansThai-Regular.ttf", "NotoSansCJK-Regular.ttc", "NotoColorEmoji.ttf",
	} {
		st.assets.Mount(fontfile.Installed(t, name))
		font = font.Or(asset.FontAt(name))
	}
	st.must(st.assets.Load(font))

	at := vec(150, 20)
	style := render.TextStyle{Font: font, Size: 22, Wrap: 240, Align: render.Center}
	for _, text := range []string{
		"The officer waved: “Tiếng Việt is extra\u00adordinarily fine!” 👍🏽🇯🇵",
		"مرحبًا بك في المستوى 12 (Boss Rush)، هل أنت مستعد؟",
		"שָׁלוֹם! נותרו לך 3 חיים ו־1,250 נקודות ב־Level 4.",
		"नमस्ते दुनिया! क्षत्रिय योद्धा कर्म की शक्ति से जीतते हैं।",
		"สวัสดีชาวโลก ยินดีต้อนรับ\u200bผู้เล่น\u200bใหม่ น้ำที่ป่า",
		"こんにちは、世界です。「ゲーム」を始めますか？",
	} {
		var layout render.TextLayout
		p := st.sketch(func(c *render.Canvas) {
			layout = c.Screen(0).Layout(text, style)
			c.Screen(0).Text(text, at, style)
		})
		var lines image.Rectangle
		for i := range layout.Lines() {
			b := layout.Line(i).Bounds
			lines = lines.Union(image.Rect(int(at.X+b.Min.X), int(at.Y+b.Min.Y), int(at.X+b.Max.X), int(at.Y+b.Max.Y)))
		}
		ink := p.ink().bounds
		if layout.Lines() < 2 || lines.Dx() > 241 || !ink.In(lines.Inset(-2)) || !lines.Inset(14).In(ink) {
			t.Errorf("%s: %d lines fill %v, and their ink %v", text, layout.Lines(), lines, ink)
		}
	}
}
