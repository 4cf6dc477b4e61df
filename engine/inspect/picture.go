//go:build !js && !noinspector

package inspect

import (
	"encoding/binary"
	"encoding/json"
	"net/http"
	"strconv"
	"time"
)

// This file adds the picture of [Options.Preview] to the scene. One request fetches both, so that the outlines fit the picture
// while the game runs. Only the preview and the page know what is in the picture's request and reply.

// pictureRequest asks for a scene and its picture.
type pictureRequest struct {
	sceneRequest
	Picture json.RawMessage // absent if the page cannot draw one
}

// picturedScene is a scene and its picture.
type picturedScene struct {
	Scene   any    `json:"scene"`
	Offered bool   `json:"offered"` // the game has a preview, so the page may ask for pictures
	Problem string `json:"problem"` // why there is no picture, if one was asked for
	picture []byte
}

// picture returns the work that builds a scene, and then its picture.
func (i *Inspector) picture(r pictureRequest) work {
	build := i.scene(r.sceneRequest)
	reply := picturedScene{Offered: i.options.Preview != nil}
	var draw func(until time.Time) ([]byte, error)
	return func(until time.Time) (_ any, err error) {
		if reply.Scene == nil {
			if reply.Scene, err = build(until); err != nil {
				return nil, err
			}
		}
		if r.Picture == nil || !reply.Offered {
			return &reply, nil
		}

		if draw == nil {
			draw = i.options.Preview(r.Picture)
		}
		reply.picture, err = draw(until)
		if err != nil { // the dots and outlines are still of use
			reply.Problem = err.Error()
		} else if reply.picture == nil {
			return nil, errUnfinished
		}
		return &reply, nil
	}
}

// send writes the length of the picture in four bytes, the picture, and then the rest as JSON.
func (p *picturedScene) send(w http.ResponseWriter) error {
	text, err := json.Marshal(p)
	if err != nil {
		return err
	}
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(p.picture)))
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(len(length)+len(p.picture)+len(text)))
	for _, part := range [...][]byte{length, p.picture, text} {
		_, _ = w.Write(part) // an error means that the client has gone
	}
	return nil
}
