// Package link carries the messages of network play over QUIC, and keeps floods, and connections
// without the join code's secret, away from the game.
//
// A connection has one stream, on which each message follows its length as a varint, and datagrams. Its
// goroutines never wait for the game, nor the game for them: each queue has a limit, and a connection
// that exceeds one is closed. QUIC itself keeps a connection alive, so a stalled game stays connected.
//
// The errors are for a player to read, and "it" in them is the other side. [wire.Plain] makes a reason safe to send
// and to print.
//
// A build for js/wasm leaves QUIC out, and refuses to listen or dial; see absent.go.
package link
