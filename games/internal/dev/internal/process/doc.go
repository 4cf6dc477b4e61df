// Package process ties the lives of processes together: those that this one starts end with it, even if it is killed,
// and it can tell when the go or make command that started it has been killed.
package process
