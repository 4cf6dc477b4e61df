//go:build !js && !noinspector

package inspect

import "time"

// This file reports the game's status to the inspector's page in the browser. The page has a timeline with a slider for
// rewinding. A position on the timeline counts the steps since the history, or the replay, began.

const timelineBars = 120 // the most bars in the timeline's chart of step times

// status is the reply for the bar at the top of the page, and for the slider.
type status struct {
	Game     string  `json:"game"`
	Tick     uint64  `json:"tick,string"`
	Period   float64 `json:"period"` // the length of a tick, in seconds
	Entities int     `json:"entities"`

	Paused  bool    `json:"paused"`
	Over    bool    `json:"over"`              // the run has reached its end, so no more ticks are run
	Speed   float64 `json:"speed"`             // a factor on the game's pace, or -1 for as fast as possible
	Failure string  `json:"failure,omitempty"` // the error that paused the game
	Refusal string  `json:"refusal,omitempty"` // why edits are refused
	Locked  bool    `json:"locked"`            // the time controls are refused too
	Undo    string  `json:"undo,omitempty"`    // the label of the edit that Undo would take back
	Redo    string  `json:"redo,omitempty"`

	// The label of the undo or redo that would mend the failure, and whether one is still being looked for.
	Remedy    string `json:"remedy,omitempty"`
	Searching bool   `json:"searching,omitempty"`

	// The labels of the edits after the present position, of those that were dropped with the ticks around them, and of
	// those of either kind that were lost when the history began again.
	Later     []string `json:"later,omitempty"`
	Dropped   []string `json:"dropped,omitempty"`
	Forgotten []string `json:"forgotten,omitempty"`

	// The slider's range and position, and why there is no history, if so.
	First     int    `json:"first"`
	Position  int    `json:"position"`
	Last      int    `json:"last"`
	NoHistory string `json:"noHistory,omitempty"`

	// Bars has the running time of the slowest step in each stretch of the timeline, and Marks the positions of edits.
	Bars  []time.Duration `json:"bars"`
	Marks []int           `json:"marks"`
}

func (i *Inspector) status(none) (any, error) {
	s := &status{
		Game:     i.options.Game,
		Tick:     i.app.Ticks(),
		Period:   i.app.Period().Seconds(),
		Entities: i.world.Len(),
		Paused:   i.timeControl.paused,
		Over:     i.heldAtEnd(),
		Speed:    i.timeControl.speed,
		Locked:   i.app.Shared(),
	}
	s.First, s.Position, s.Last = i.positions()
	s.Undo, s.Redo = i.history.Journal().Labels()
	s.Later = i.history.Later()
	s.Dropped = i.history.Dropped()
	s.Forgotten = i.history.Forgotten()
	if f := i.timeControl.failure; f != nil {
		s.Failure = f.err.Error()
		s.Remedy, _ = i.offeredRemedy()
		s.Searching = f.inStep && f.changed || len(f.trials) > 0
	}
	if err := i.history.Err(); err != nil {
		s.NoHistory = err.Error()
	}
	if err := i.editable(); err != nil {
		s.Refusal = err.Error()
		return s, nil //nolint:nilerr // the refusal is part of the reply
	}

	length := s.Last - s.First + 1
	s.Bars = make([]time.Duration, min(length, timelineBars))
	for position := s.First; position <= s.Last; position++ {
		m := i.history.At(position) // what the history recorded there
		bar := &s.Bars[(position-s.First)*len(s.Bars)/length]
		*bar = max(*bar, m.Took)
		if len(m.Edits) > 0 {
			s.Marks = append(s.Marks, position)
		}
	}
	return s, nil
}
