// Package inspector implements the launcher's -inspect flag. It serves the inspector, a web page in which a developer
// examines, pauses and rewinds the running game. It is a [core.Feature]: a set of hooks that the launcher calls during
// a run.
package inspector
