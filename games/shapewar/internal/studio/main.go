// Studio makes ShapeWar's pictures, font and sounds, in the folder that it is given.
// The tune needs oggenc, from vorbis-tools. The files are committed, so run this only to change them.
package main

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/colonnade-engine/colonnade/games/internal/pixelfont"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: studio FOLDER")
		os.Exit(2)
	}
	if err := makeAll(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "studio:", err)
		os.Exit(1)
	}
}

func makeAll(folder string) error {
	files := map[string][]byte{
		"font.ttf":      pixelfont.TrueType(glyphs),
		"fire.wav":      fire().wav(),
		"hit.wav":       hit().wav(),
		"explosion.wav": explosion().wav(),
		"landing.wav":   landing().wav(),
		"end.wav":       endJingle().wav(),
	}
	for name, p := range map[string]picture{
		"launcher": launcher(), "ball": ball(), "cubes": cubes(), "hearts": hearts(), "star": star(),
		"explosions": explosions(), "sparks": sparks(), "impact": impact(),
		"sky": sky(), "clouds": clouds(), "city": city(), "logo": logo(),
		"menu_panel": menuPanel(), "menu_button": menuButton(), "menu_row": menuRow(), "menu_keycap": menuKeycap(),
		"menu_track": menuTrack(), "menu_knob": menuKnob(), "menu_icons": menuIcons(),
	} {
		var encoded bytes.Buffer
		encoder := png.Encoder{CompressionLevel: png.BestCompression}
		if err := encoder.Encode(&encoded, p.NRGBA); err != nil {
			return err
		}
		files[name+".png"] = encoded.Bytes()
	}

	// The stream's serial number would be random. A fixed one gives the same file each time.
	oggenc := exec.Command("oggenc", "--quiet", "--quality=2", "--serial=1", "-")
	oggenc.Stdin = bytes.NewReader(tune().wav())
	oggenc.Stderr = os.Stderr
	ogg, err := oggenc.Output()
	if err != nil {
		return fmt.Errorf("encode the tune: %w", err)
	}
	files["tune.ogg"] = ogg

	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
