// Package sdlinput reports SDL's keyboard and mouse events to package input.
//
// It works from events alone and never asks SDL for the state of a device, so
// pushed events count like real ones. It keeps no event, which SDL would overwrite.
//
// Without cgo the package is empty.
package sdlinput
