package main

import (
	"slices"
	"time"
)

// This file records timings for the on-screen panel, which compares the swarm's two kinds of [Storage]: archetype
// tables and sparse sets.

// meter remembers how long the latest ticks, or frames, took.
type meter struct {
	readings [240]reading // a ring buffer
	count    int          // of all readings ever added
}

// reading is how long one tick or frame took, and on which storage.
type reading struct {
	millis  float32
	storage Storage
}

func (m *meter) add(took time.Duration, storage Storage) {
	m.readings[m.count%len(m.readings)] = reading{millis: float32(took.Seconds() * 1000), storage: storage}
	m.count++
}

func (m *meter) len() int { return min(m.count, len(m.readings)) }

// ago returns the reading from i readings before the latest. i must be below len.
func (m *meter) ago(i int) reading { return m.readings[(m.count-1-i)%len(m.readings)] }

// quantile returns a quantile of the times in milliseconds, such as the median for 0.5. It counts only readings that
// were taken on one of the given storages, and returns 0 if there are none.
func (m *meter) quantile(fraction float32, storages ...Storage) float32 {
	times := make([]float32, 0, len(m.readings))
	for _, r := range m.readings[:m.len()] {
		if slices.Contains(storages, r.storage) {
			times = append(times, r.millis)
		}
	}
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return times[int(fraction*float32(len(times)-1))]
}
