//go:build !js && !nonetplay

package link

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/quic-go/quic-go"

	"github.com/colonnade-engine/colonnade/engine/netplay/internal/wire"
)

// pauseInterval is how often a connection notes that its process is running.
const pauseInterval = 200 * time.Millisecond

// pauseDetector detects that this process was suspended for longer than the other side's timeout, as under a debugger or
// after Ctrl-Z. QUIC cannot detect that: the other side drops the connection silently, and its earlier packets, still queued
// in the socket, make the connection look alive.
type pauseDetector struct {
	limit time.Duration // the other side's timeout

	mu      sync.Mutex
	running time.Time     // the time of the latest check, at which the process was running
	longest time.Duration // the longest gap between two checks
}

func (p *pauseDetector) start() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.running = time.Now()
}

// check notes that the process is running. It returns the longest pause so far, and whether that was over the limit.
func (p *pauseDetector) check() (pause time.Duration, tooLong bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	p.longest = max(p.longest, now.Sub(p.running))
	p.running = now
	// Checks are pauseInterval apart even without a pause, so that much of a gap does not count towards the limit.
	return p.longest.Round(time.Second / 10), p.longest > p.limit+pauseInterval
}

// expired returns the error that tells this side's player of the pause.
func (p *pauseDetector) expired(pause time.Duration) error {
	return wire.Expired(fmt.Sprintf("this program stood still for %v, and the other side waits only %v", pause, p.limit))
}

// explainPause replaces a timeout or a reset that a pause has caused with an error that says so.
// When the process wakes, QUIC may report either before watchForPause notices the pause.
func (p *pauseDetector) explainPause(err error) error {
	_, timedOut := errors.AsType[*quic.IdleTimeoutError](err)
	_, reset := errors.AsType[*quic.StatelessResetError](err)
	pause, tooLong := p.check()
	if tooLong && (timedOut || reset) {
		return p.expired(pause)
	}
	return err
}

// watchForPause ends the connection after a pause that was too long.
func (c *Conn) watchForPause() {
	for c.sleep(pauseInterval) {
		pause, tooLong := c.pause.check()
		if !tooLong {
			continue
		}
		// Wait a moment first: a Bye message may be in the socket, with a better reason or with the end of the match.
		if c.sleep(pauseInterval) {
			c.setError(c.pause.expired(pause))
			abort(c.conn, fmt.Sprintf("it stood still for %v", pause))
		}
		return
	}
}

// sleep returns false as soon as the connection has ended.
func (c *Conn) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-c.conn.Context().Done():
		return false
	}
}
