package launcher

import (
	"encoding/json"
	"fmt"
	"strings"
)

// summary is what -json prints.
type summary struct {
	Game     string `json:"game"`
	Seed     uint64 `json:"seed"`
	Ticks    uint64 `json:"ticks"`
	Hash     string `json:"hash"`
	Entities int    `json:"entities"`
	Result   any    `json:"result"`

	Network *networkSummary `json:"network,omitempty"`
}

// summarized is false if the player watches the game and did not ask for a summary.
func (s *session[S]) summarized() bool { return !s.visible || s.json }

// summarize writes the summary down, since a result may point into the world.
func (s *session[S]) summarize() error {
	if !s.summarized() {
		return nil
	}
	hash, err := s.app.Hash()
	if err != nil {
		return err
	}
	sum := summary{
		Game: s.game.Name, Seed: s.app.Seed(), Ticks: s.app.Ticks(), Hash: hash.String(), Entities: s.app.Sim().Len(),
		Network: s.network.summary(),
	}
	if s.game.Result != nil {
		sum.Result = s.game.Result(s.app)
	}
	if !s.json {
		s.summary = []byte(sum.readable())
	} else if s.summary, err = json.Marshal(sum); err != nil {
		return fmt.Errorf("cannot print the result: %w", err)
	}
	return nil
}

// report prints the summary, if there is one.
func (s *session[S]) report() error {
	if s.summary == nil {
		return nil
	}
	if _, err := fmt.Fprintf(s.stdout, "%s\n", s.summary); err != nil {
		return fmt.Errorf("cannot print the result: %w", cause(err))
	}
	return nil
}

func (s summary) readable() string {
	text := fmt.Sprintf("%s: seed %d, %d ticks, %d entities, hash %s", s.Game, s.Seed, s.Ticks, s.Entities, s.Hash)
	if s.Result != nil {
		text += "\n" + strings.TrimRight(fmt.Sprintf("%+v", s.Result), "\n")
	}
	return text
}
