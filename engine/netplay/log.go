package netplay

// log passes lines to the game's [Options.Log]. It holds them back while a session stops, since
// a write to a terminal or a pipe may block, or end the process, before the caller has saved.
type log struct {
	to      func(text string) // may be nil
	holding bool
	held    []string
}

func (l *log) add(text string) {
	switch {
	case l.to == nil:
	case l.holding:
		l.held = append(l.held, text)
	default:
		l.to(text)
	}
}

// flush passes on the lines that were held back.
func (l *log) flush() {
	for _, text := range l.held {
		l.to(text)
	}
	l.held = nil
}
