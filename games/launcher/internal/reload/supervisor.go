//go:build !js

package reload

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/colonnade-engine/colonnade/games/internal/devproto"
)

// orphanTime is how long a program whose supervisor has gone may take to end by itself.
const orphanTime = 2 * time.Second

// supervisor is the program's link to `colonnade dev`.
type supervisor struct {
	devproto.Start

	mutex  sync.Mutex
	orders []devproto.Order // received, and not yet taken
}

// ownSupervisor is nil unless `colonnade dev` has started this process. It is found before main begins, so that a game
// that hangs before it calls the launcher is not left behind.
var ownSupervisor = findSupervisor()

func findSupervisor() *supervisor {
	text := os.Getenv(devproto.Variable)
	if text == "" {
		return nil
	}
	_ = os.Unsetenv(devproto.Variable) // a program that the game starts is no part of the session; the name is valid
	s := &supervisor{}
	if err := json.Unmarshal([]byte(text), &s.Start); err != nil || s.Folder == "" {
		fmt.Fprintf(os.Stderr, "launcher: ignoring %s, which only colonnade dev should set\n", devproto.Variable)
		return nil
	}

	orders := os.Stdin
	if nothing, err := os.Open(os.DevNull); err == nil {
		os.Stdin = nothing // or a game that reads its input would take the orders
	}
	go func() {
		s.listen(orders)
		time.Sleep(orphanTime)
		os.Exit(1)
	}()
	return s
}

// listen receives orders until the supervisor has gone, which counts as an order to quit.
func (s *supervisor) listen(from io.Reader) {
	for decoder := json.NewDecoder(from); ; {
		var order devproto.Order
		if decoder.Decode(&order) != nil {
			s.add(devproto.Order{Verb: devproto.Quit})
			return
		}
		s.add(order)
	}
}

func (s *supervisor) add(order devproto.Order) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.orders = append(s.orders, order)
}

// take returns the orders that have come since its last call.
func (s *supervisor) take() []devproto.Order {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	orders := s.orders
	s.orders = nil
	return orders
}
