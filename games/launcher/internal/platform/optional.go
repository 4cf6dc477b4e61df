package platform

// This file has the abilities that only some platforms need.

// Dragger is a [Window] whose Poll may not return while the player drags or resizes it.
type Dragger interface {
	// OnDrag sets the function that Poll calls meanwhile, for each frame.
	OnDrag(frame func())
}

// Alerter is a [Platform] on which a program may have no standard error.
type Alerter interface {
	// NeedsAlerts reports whether standard error leads nowhere, as when the game was started by a click.
	NeedsAlerts() bool
	// Alert shows a message in a box, and waits until the player has dismissed it.
	Alert(title, text string)
}
