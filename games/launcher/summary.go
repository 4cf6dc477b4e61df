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
}

// report prints the summary, unless the player has watched the game and did not ask for it.
func (s *session[S]) report() error {
	if s.visible && !s.json {
		return nil
	}
	hash, err := s.app.Hash()
	if err != nil {
		return err
	}
	sum := summary{
		Game: s.game.Name, Seed: s.app.Seed(), Ticks: s.app.Ticks(), Hash: hash.String(), Entities: s.app.Sim().Len(),
	}
	if s.game.Result != nil {
		sum.Result = s.game.Result(s.app)
	}
	if s.json {
		err = json.NewEncoder(s.stdout).Encode(sum)
	} else {
		_, err = fmt.Fprintln(s.stdout, sum.readable())
	}
	if err != nil {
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
