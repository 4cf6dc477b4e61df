package batch

// This file lets one item stand for a series of sprites that are in order already, as the tiles of a layer are. They
// then take no part in the sort.

// QuarterTurn stands in a Sprite's Angle for exactly a quarter of a turn, which no float32 is in radians. Such a sprite
// meets its neighbours as exactly as an unturned one. sprite.vert has a copy of this number.
const QuarterTurn = 1 << 100

// AddSeries adds copies of some sprites, of which there must be at least one, and returns a Ref that draws them all.
func (l *List) AddSeries(sprites []Sprite, state State) Ref {
	flags := state.Flags()
	if flags&IsStyled == 0 {
		records, first := l.Sprites(len(sprites))
		copy(records, sprites)
		return l.addSpecial(special{State: state, record: first | flags, series: len(sprites)})
	}

	first := Ref(len(l.Words)+1) | IsSprite | flags
	for i := range sprites {
		l.Words = append(l.Words, state.Word())
		records, _ := l.Sprites(1)
		records[0] = sprites[i]
	}
	return l.addSpecial(special{State: state, record: first, series: len(sprites)})
}

// emitSeries adds a series to Order, and a run for it.
func (l *List) emitSeries(s *special, run Run) {
	stride := Ref(SpriteWords)
	if s.record&IsStyled != 0 {
		stride++
	}
	var added []Ref
	l.Order, added = extend(l.Order, s.series)
	ref := s.record
	for i := range added {
		added[i] = ref
		ref += stride
	}
	l.addRun(run, s.series)
}
