// Package glyph lays text out, and rasterises its glyphs into an atlas.
//
// A Face is one typeface, and a Font is a list of faces in the order of fallback. A Cache turns a string and a
// Font into a Layout: lines of placed glyphs. Lengths are in ems, so a layout serves every size and display.
//
// Text is split into paragraphs, and those into graphemes, the characters that a reader sees. Each grapheme gets
// a bidi level, a script and a face, and each run of graphemes that agree in those is shaped by the HarfBuzz port
// in go-text/typesetting. The shaped text is then broken into lines, and each line is put in visual order.
// Plain text, such as a number, gets the same result by a shorter way; see plain.go.
//
// An Atlas holds bitmaps at the pixel sizes in use. It never evicts one glyph: when it is full its owner clears
// it and places the frame's text again. No type here is safe for concurrent use.
package glyph
