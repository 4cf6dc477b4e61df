package decode

import (
	"errors"
	"fmt"
	"math"
)

// This file decodes the compressed encodings of WAV: the two kinds of ADPCM, and the A-law and mu-law of ITU-T G.711.
// ADPCM stores 4 bits a sample, in blocks that each begin with the decoder's state for every channel. The tables are
// those of the formats' specifications.

func muLaw(b []byte) int16 {
	const bias = 0x84
	code := ^b[0] // a sign, three bits of exponent and four of mantissa
	magnitude := (int16(code&15)<<3+bias)<<(code>>4&7) - bias
	if code&0x80 != 0 {
		return -magnitude
	}
	return magnitude
}

func aLaw(b []byte) int16 {
	code := b[0] ^ 0x55 // a sign, three bits of exponent and four of mantissa
	magnitude := int16(code&15)<<4 + 8
	if exponent := code >> 4 & 7; exponent > 0 {
		magnitude = (magnitude + 256) << (exponent - 1)
	}
	if code&0x80 == 0 {
		return -magnitude
	}
	return magnitude
}

func saturate(v int) int { return min(max(v, math.MinInt16), math.MaxInt16) }

var imaSteps = [...]int16{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
	130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
	1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132,
	7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
}

// imaADPCM is the encoding of the Interactive Multimedia Association. A block has 4 bytes of state for each channel,
// which hold its first frame. Then the channels take turns, with 8 samples in 4 bytes.
type imaADPCM struct{ channels int }

func (c imaADPCM) frames(size int) int {
	words := size / (4 * c.channels)
	return max(8*words-7, 0)
}

func (c imaADPCM) decode(samples []int16, block []byte) error {
	stepChanges := [...]int{-1, -1, -1, -1, 2, 4, 6, 8}
	for channel := range c.channels {
		value := int(int16(le.Uint16(block[4*channel:])))
		stepIndex := int(block[4*channel+2])
		if stepIndex >= len(imaSteps) {
			return fmt.Errorf("an IMA ADPCM block starts with step %d", stepIndex)
		}
		samples[channel] = int16(value)

		for i := range len(samples)/c.channels - 1 {
			word := (1+i/8)*c.channels + channel
			code := block[4*word+i%8/2] >> (i % 2 * 4) & 15
			step := int(imaSteps[stepIndex])
			change := step>>3 + int(code&1)*(step>>2) + int(code>>1&1)*(step>>1) + int(code>>2&1)*step
			if code&8 != 0 {
				change = -change
			}
			value = saturate(value + change)
			stepIndex = min(max(stepIndex+stepChanges[code&7], 0), len(imaSteps)-1)
			samples[(i+1)*c.channels+channel] = int16(value)
		}
	}
	return nil
}

// microsoftADPCM predicts each sample from the two before it. A block has four fields for each channel: the choice of
// predictor in a byte, and then the step, the second sample and the first. Then the channels take turns, with 4 bits.
type microsoftADPCM struct {
	channels   int
	predictors []byte // pairs of 16-bit weights, in 256ths
}

// newMicrosoftADPCM takes the predictors from a format chunk, which has their number at byte 20.
func newMicrosoftADPCM(channels int, format []byte) (wavEncoding, error) {
	if len(format) < 22 || len(format) < 22+4*int(le.Uint16(format[20:])) {
		return nil, errors.New("its format chunk lacks the predictors of Microsoft ADPCM")
	}
	return microsoftADPCM{channels, format[22 : 22+4*int(le.Uint16(format[20:]))]}, nil
}

func (c microsoftADPCM) frames(size int) int {
	if size < 7*c.channels {
		return 0
	}
	return 2 + (size-7*c.channels)*2/c.channels
}

func (c microsoftADPCM) decode(samples []int16, block []byte) error {
	const leastStep, greatestStep = 16, 1 << 21 // the second only keeps damaged data from overflowing
	stepFactors := [...]int{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}
	signed := func(b []byte) int { return int(int16(le.Uint16(b))) }
	codes := block[7*c.channels:]
	for channel := range c.channels {
		predictor := 4 * int(block[channel])
		if predictor >= len(c.predictors) {
			return fmt.Errorf("a Microsoft ADPCM block starts with predictor %d", block[channel])
		}
		lastWeight := signed(c.predictors[predictor:])
		olderWeight := signed(c.predictors[predictor+2:])
		step := signed(block[c.channels+2*channel:])
		last := signed(block[3*c.channels+2*channel:])
		older := signed(block[5*c.channels+2*channel:])
		samples[channel] = int16(older)
		samples[c.channels+channel] = int16(last)

		for i := channel; i+2*c.channels < len(samples); i += c.channels {
			code := codes[i/2] << (i % 2 * 4) >> 4
			predicted := (last*lastWeight + older*olderWeight) >> 8
			older = last
			last = saturate(predicted + step*int(int8(code<<4)>>4))
			step = min(max(step*stepFactors[code]>>8, leastStep), greatestStep)
			samples[i+2*c.channels] = int16(last)
		}
	}
	return nil
}
