// Package savetest has only tests: those of snapshots and saves that need a whole game, with
// physics in it. The engine's own tests cannot import physics.
package savetest
