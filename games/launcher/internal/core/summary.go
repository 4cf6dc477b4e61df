package core

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/cli"
)

// This file makes the summary that is printed on standard output when the program ends: plain text, or with -json one
// JSON object.

// Summary is what -json prints, before each [Feature] adds its own key.
type Summary struct {
	Game     string `json:"game"`
	Seed     uint64 `json:"seed"`
	Ticks    uint64 `json:"ticks"`
	Hash     string `json:"hash"`
	Entities int    `json:"entities"`
	Result   any    `json:"result"`
}

// HasSummary reports whether the run prints a summary. A run in a visible window does so only with -json.
func (r *Run) HasSummary() bool { return !r.Visible || r.JSON }

// takeSummary computes the summary, and stores it as text for printSummary. It formats the text at once, since the
// game's result may point into the world, which can still change.
func (r *Run) takeSummary() error {
	if !r.HasSummary() {
		return nil
	}
	hash, err := r.App.Hash()
	if err != nil {
		return err
	}
	summary := Summary{
		Game:     r.Game.Name,
		Seed:     r.App.Seed(),
		Ticks:    r.App.Ticks(),
		Hash:     hash.String(),
		Entities: r.App.Sim().Len(),
	}
	if r.Game.Result != nil {
		summary.Result = r.Game.Result(r.App)
	}

	if !r.JSON {
		r.summary = []byte(summary.readable())
		return nil
	}
	r.summary, err = r.encodeSummary(summary)
	if err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}

// encodeSummary makes one JSON object of the summary and of the features' additions, in that order.
func (r *Run) encodeSummary(summary Summary) ([]byte, error) {
	object, err := json.Marshal(summary)
	if err != nil {
		return nil, err
	}
	for _, f := range r.Features {
		if f.Summary == nil {
			continue
		}
		key, value := f.Summary(r)
		if key == "" {
			continue
		}
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		unclosed := bytes.TrimSuffix(object, []byte("}"))
		object = fmt.Appendf(unclosed, ",%q:%s}", key, encoded)
	}
	return object, nil
}

func (r *Run) printSummary() error {
	if r.summary == nil {
		return nil
	}
	if _, err := fmt.Fprintf(r.Stdout, "%s\n", r.summary); err != nil {
		return fmt.Errorf("cannot print the result: %w", cli.Cause(err))
	}
	return nil
}

// readable is the summary as it is printed without -json.
func (s Summary) readable() string {
	text := fmt.Sprintf("%s: seed %d, %d ticks, %d entities, hash %s", s.Game, s.Seed, s.Ticks, s.Entities, s.Hash)
	if s.Result != nil {
		text += "\n" + strings.TrimRight(fmt.Sprintf("%+v", s.Result), "\n")
	}
	return text
}
