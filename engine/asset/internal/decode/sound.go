package decode

import (
	"fmt"
	"math"
	"slices"
)

// MaxSamples is the most samples that a sound which is decoded whole may have, in all its channels together.
const MaxSamples = 64 << 20

const minRate, maxRate = 1000, 384_000 // in hertz

// PCM is a sound with its channels interleaved.
type PCM struct {
	Rate     int // samples a second, in each channel
	Channels int
	Samples  []int16
}

// CopySound checks a sound that was made in code, and copies it.
func CopySound(p PCM) (*PCM, error) {
	if err := checkFormat(p.Channels, p.Rate); err != nil {
		return nil, err
	}
	if err := checkLength(int64(len(p.Samples)/p.Channels), p.Channels, p.Rate); err != nil {
		return nil, err
	}
	if len(p.Samples)%p.Channels != 0 {
		return nil, fmt.Errorf("it is stereo, but has an odd number of samples, %d", len(p.Samples))
	}
	p.Samples = slices.Clone(p.Samples)
	return &p, nil
}

// checkFormat returns an error unless a sound's channels and rate are within the limits.
func checkFormat(channels, rate int) error {
	switch {
	case channels != 1 && channels != 2:
		return fmt.Errorf("it has %d channels, and must be mono or stereo", channels)
	case rate < minRate || rate > maxRate:
		return fmt.Errorf("its rate is %d Hz, and the limit is %d to %d", rate, minRate, maxRate)
	}
	return nil
}

// checkLength returns an error if a sound is too long to be decoded whole. frames is the number of samples in each
// channel.
func checkLength(frames int64, channels, rate int) error {
	if frames > int64(MaxSamples/channels) {
		return fmt.Errorf("%w when a sound is decoded whole", tooLong(frames, MaxSamples/channels, rate))
	}
	return nil
}

func tooLong(frames int64, limit, rate int) error {
	return fmt.Errorf("it lasts %d seconds, and the limit at its rate is %d", frames/int64(rate), limit/rate)
}

// quantize converts a sample from -1..1 to 16 bits.
func quantize(v float64) int16 {
	if math.IsNaN(v) {
		return 0
	}
	return int16(min(max(math.Round(v*32768), math.MinInt16), math.MaxInt16))
}
