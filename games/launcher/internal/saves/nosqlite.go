//go:build nosqlite

package saves

// formatNote ends the help of -save.
const formatNote = "; it is a plain save file, since SQLite is left out of this build by the tag nosqlite"
