//go:build !windows

package main

func dpiAwareness() int { return 0 }
