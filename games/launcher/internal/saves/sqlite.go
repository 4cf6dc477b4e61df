//go:build !nosqlite

package saves

// formatNote ends the help of -save. The usual format needs no note.
const formatNote = ""
