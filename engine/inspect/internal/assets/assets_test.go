package assets

import (
	"fmt"
	"hash/fnv"
	"testing"
	"testing/fstest"

	"github.com/colonnade-engine/colonnade/engine"
	"github.com/colonnade-engine/colonnade/engine/asset"
)

func TestAListingNamesAHandleFromAnotherProcess(t *testing.T) {
	const path = "only/in/a/save.png"
	hash := fnv.New64a()
	hash.Write([]byte(path))
	var handle asset.Image
	if err := handle.UnmarshalText(fmt.Appendf(nil, "#%016x save.png", hash.Sum64())); err != nil {
		t.Fatal(err)
	}

	library := asset.Of(engine.New(engine.Options{}))
	library.Mount(fstest.MapFS{path: {}})
	<-List(library, nil)
	if handle.String() != path {
		t.Errorf("the handle is %v", handle)
	}
}

func TestAnyPathWillDoWithoutAFileSystem(t *testing.T) {
	if err := Check(asset.Of(engine.New(engine.Options{})), "image", "a.png"); err != nil {
		t.Error(err)
	}
}
