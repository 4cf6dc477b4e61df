package decode

import (
	"fmt"
	"math"
	"slices"
)

// MaxSamples is the most samples that a sound may have, in all its channels together.
const MaxSamples = 64 << 20

const minRate, maxRate = 1000, 384_000 // in hertz

// PCM is a sound with its channels interleaved.
type PCM struct {
	Rate     int // samples a second, in each channel
	Channels int
	Samples  []int16
}

// Sound decodes WAV or Ogg Vorbis.
func Sound(data []byte) (*PCM, error) {
	switch {
	case (hasMagic(data, 0, "RIFF") || hasMagic(data, 0, "RF64")) && hasMagic(data, 8, "WAVE"):
		return wav(data)
	case hasMagic(data, 0, "OggS") && hasMagic(data, 28, "\x01vorbis"): // the first packet follows a 28-byte page header
		return ogg(data)
	}
	return nil, unsupported(data, "WAV or Ogg Vorbis")
}

// CopySound checks a sound that was made in code, and copies it.
func CopySound(p PCM) (*PCM, error) {
	if err := p.check(int64(len(p.Samples) / max(p.Channels, 1))); err != nil {
		return nil, err
	}
	if len(p.Samples)%p.Channels != 0 {
		return nil, fmt.Errorf("it is stereo, but has an odd number of samples, %d", len(p.Samples))
	}
	p.Samples = slices.Clone(p.Samples)
	return &p, nil
}

// check returns an error unless p's channels and rate, and the given length, are within the limits. frames is
// the number of samples in each channel.
func (p *PCM) check(frames int64) error {
	switch {
	case p.Channels != 1 && p.Channels != 2:
		return fmt.Errorf("it has %d channels, and must be mono or stereo", p.Channels)
	case p.Rate < minRate || p.Rate > maxRate:
		return fmt.Errorf("its rate is %d Hz, and the limit is %d to %d", p.Rate, minRate, maxRate)
	case frames > int64(MaxSamples/p.Channels):
		return fmt.Errorf("it lasts %d seconds, and the limit at its rate is %d", frames/int64(p.Rate), MaxSamples/p.Channels/p.Rate)
	}
	return nil
}

// quantize converts a sample from -1..1 to 16 bits.
func quantize(v float64) int16 {
	if math.IsNaN(v) {
		return 0
	}
	return int16(min(max(math.Round(v*32768), math.MinInt16), math.MaxInt16))
}
