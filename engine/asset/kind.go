package asset

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/colonnade-engine/colonnade/engine/asset/internal/decode"
)

// The limits on assets. An asset that exceeds a limit is refused before memory is allocated for it.
const (
	MaxImageSide    = decode.MaxSide    // 8,192 pixels
	MaxSoundSamples = decode.MaxSamples // 2²⁶ in a Clip, of all channels together: over 11 minutes of stereo at 48 kHz

	MaxImageFile  = 128 << 20 // in bytes
	MaxFontFile   = 64 << 20
	MaxSoundFile  = 256 << 20
	MaxShaderFile = 1 << 20
)

// Clip is a decoded sound.
type Clip struct {
	Rate     int     // frames a second, from 1,000 to 384,000
	Channels int     // 1 or 2
	Samples  []int16 // frame by frame, left before right
}

// Frames returns the number of samples in each channel.
func (c *Clip) Frames() int { return len(c.Samples) / c.Channels }

// Duration returns how long the clip plays.
func (c *Clip) Duration() time.Duration {
	return time.Duration(c.Frames()) * time.Second / time.Duration(c.Rate)
}

// kind is what differs between images, fonts, sounds and shaders.
type kind struct {
	noun        string // for error messages
	maxFile     int64  // in bytes
	decode      func(data []byte, pause func()) (any, error)
	placeholder func() any // makes the value of an asset that fails to load
}

var (
	imageKind = kind{
		noun:        "image",
		maxFile:     MaxImageFile,
		decode:      func(b []byte, pause func()) (any, error) { return decode.Image(b, pause) },
		placeholder: placeholderImage,
	}
	fontKind = kind{
		noun:        "font",
		maxFile:     MaxFontFile,
		decode:      func(b []byte, _ func()) (any, error) { return decode.Font(b) },
		placeholder: defaultFont,
	}
	soundKind = kind{
		noun:        "sound",
		maxFile:     MaxSoundFile,
		decode:      func(b []byte, pause func()) (any, error) { return openTrack(b, false, pause) },
		placeholder: silence,
	}
	wholeSoundKind = kind{ // of a sound that is never streamed
		noun:        "sound",
		maxFile:     MaxSoundFile,
		decode:      func(b []byte, pause func()) (any, error) { return openTrack(b, true, pause) },
		placeholder: silence,
	}
	shaderKind = kind{
		noun:        "shader",
		maxFile:     MaxShaderFile,
		decode:      func(b []byte, _ func()) (any, error) { return decode.Text(b) },
		placeholder: func() any { return "" },
	}
)

// placeholderImage returns magenta and black squares.
func placeholderImage() any {
	const side, square = 16, 4
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for y := range side {
		for x := range side {
			c := color.NRGBA{A: 255}
			if (x/square+y/square)%2 == 0 {
				c.R = 255
				c.B = 255
			}
			m.SetNRGBA(x, y, c)
		}
	}
	return m
}

// publicValue returns the part of a decoded asset that [Asset.Value] gives.
func publicValue(content any) any {
	file, isFont := content.(*decode.FontFile)
	switch {
	case !isFont:
		return content
	case file.SFNT == nil:
		return defaultFont()
	default:
		return file.SFNT
	}
}

func defaultFont() any {
	f, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		panic(fmt.Errorf("asset: read the built-in font: %w", err))
	}
	return f
}

func silence() any { return trackOf(&Clip{Rate: 48000, Channels: 1}) }
