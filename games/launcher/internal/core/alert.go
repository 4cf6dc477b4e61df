package core

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/colonnade-engine/colonnade/games/launcher/internal/platform"
)

// This file shows a fatal error to a player who has no terminal to read it in.

// alertLines is the most lines that an alert has. A taller box would have its button below the screen.
const alertLines = 24

// alerter returns the platform's alerts, or nil if standard error will do. A headless run has nobody to dismiss a box.
func (p *Program) alerter() platform.Alerter {
	alerter, ok := p.Platform.(platform.Alerter)
	if !ok || !p.Personal || p.Headless || !alerter.NeedsAlerts() {
		return nil
	}
	return alerter
}

// alert shows why the program is ending, if the player could not otherwise tell.
func (p *Program) alert(reason string) {
	alerter := p.alerter()
	if alerter == nil {
		return
	}
	lines := strings.Split(strings.TrimSpace(reason), "\n")
	if len(lines) > alertLines {
		lines = append(lines[:alertLines-1], "…")
	}
	alerter.Alert(cmp.Or(p.Game.Title, p.Game.Name), strings.Join(lines, "\n"))
}

// alertPanic is deferred. It shows a panic as alert does, and then lets it go on.
func (p *Program) alertPanic() {
	if p.alerter() == nil {
		return
	}
	if value := recover(); value != nil {
		p.alert(fmt.Sprintf("panic: %v\n\n%s", value, debug.Stack()))
		panic(value)
	}
}
