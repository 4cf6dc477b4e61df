package main

// bar is a chord, as MIDI notes from its root up, and eight quavers of melody. In a melody, 0 holds the note before.
type bar struct {
	chord  [3]int
	melody [8]int
}

var (
	aMinor = [3]int{57, 60, 64}
	fMajor = [3]int{53, 57, 60}
	dMinor = [3]int{50, 53, 57}
	eMajor = [3]int{52, 56, 59}
	bFlat  = [3]int{58, 62, 65}
	gMajor = [3]int{55, 59, 62}
	cMajor = [3]int{48, 52, 55}

	verse = []bar{
		{aMinor, [8]int{76, 0, 0, 72, 69, 0, 71, 72}}, {aMinor, [8]int{76, 0, 75, 76, 81, 0, 0, 0}},
		{fMajor, [8]int{77, 0, 0, 76, 72, 0, 69, 72}}, {eMajor, [8]int{71, 0, 0, 0, 68, 0, 64, 0}},
		{aMinor, [8]int{76, 0, 0, 72, 69, 0, 71, 72}}, {dMinor, [8]int{74, 0, 77, 0, 81, 0, 79, 77}},
		{bFlat, [8]int{77, 0, 74, 0, 70, 0, 74, 77}}, {eMajor, [8]int{76, 0, 0, 0, 0, 0, 68, 71}},
	}
	chorus = []bar{
		{dMinor, [8]int{81, 0, 0, 0, 77, 0, 74, 77}}, {gMajor, [8]int{79, 0, 0, 0, 74, 0, 71, 74}},
		{cMajor, [8]int{79, 0, 76, 0, 84, 0, 83, 81}}, {fMajor, [8]int{81, 0, 0, 0, 0, 0, 77, 76}},
		{dMinor, [8]int{74, 0, 77, 0, 83, 0, 81, 0}}, {eMajor, [8]int{80, 0, 0, 76, 83, 0, 80, 0}},
		{aMinor, [8]int{81, 0, 76, 0, 72, 0, 69, 0}}, {eMajor, [8]int{71, 0, 68, 0, 64, 0, 0, 0}},
	}
)

const quaver = 60.0 / 132 / 2 // seconds

// music is three passes of eight bars: the verse without its tune, the verse on bells, and the chorus on the organ.
func music() track {
	k := newTrack(3 * 8 * 8 * quaver)
	drums := newTrack(3 * 8 * 8 * quaver)
	for pass, bars := range [][]bar{verse, verse, chorus} {
		for i, b := range bars {
			start := float64(8*pass+i) * 8 * quaver
			k.accompany(start, b.chord)
			drums.beat(start, pass > 0)
			if pass > 0 {
				k.sing(start, b.melody, pass == 2)
			}
		}
	}
	k = k.echoed()
	for i := range k {
		k[i] += drums[i]
	}
	return k
}

func (k track) accompany(start float64, chord [3]int) {
	for _, note := range chord {
		k.play(start, 8*quaver, 0.035, organ(note))
	}
	for i, step := range []int{0, 0, 12, 0, 0, 12, 0, 7} {
		k.play(start+float64(i)*quaver, quaver, 0.17, struck(chord[0]-12+step, 1, 0.45, 7))
	}
	for i := range 16 { // a harpsichord
		note := chord[[]int{0, 2, 1, 2}[i%4]] + 12
		k.play(start+float64(i)*quaver/2, 2*quaver, 0.04, struck(note, 3, 0.35, 10))
	}
}

func (k track) beat(start float64, full bool) {
	for i := range 8 {
		at := start + float64(i)*quaver
		switch {
		case i == 0 || i == 3 || i == 4:
			k.play(at, 0.25, 0.3, swoop(150, 45, 14))
		case full && i%4 == 2:
			k.play(at, 0.2, 0.16, rush(5000, 1800, 20))
		default:
			k.play(at, 0.06, 0.05, rush(10000, 8000, 60))
		}
	}
}

func (k track) sing(start float64, melody [8]int, onOrgan bool) {
	for i, note := range melody {
		if note == 0 {
			continue
		}
		end := i + 1
		for end < len(melody) && melody[end] == 0 {
			end++
		}
		at := start + float64(i)*quaver
		k.play(at, 1.5, 0.12, struck(note, 3.5, 0.2, 3))
		if onOrgan {
			k.play(at, float64(end-i)*quaver, 0.12, organ(note))
		}
	}
}
