package samples

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"
)

// Encodings lists the ways in which a TMX file can store cells. The last three are base64 too.
var Encodings = []string{"xml", "csv", "base64", "zlib", "gzip", "zstd"}

// Data returns the data element of a layer.
func Data(encoding string, cells []uint32) string {
	attributes := fmt.Sprintf(` encoding="base64" compression=%q`, encoding)
	switch encoding {
	case "xml":
		attributes = ""
	case "csv", "base64":
		attributes = fmt.Sprintf(` encoding=%q`, encoding)
	}
	return "<data" + attributes + ">\n" + Encode(encoding, cells) + "\n</data>"
}

// Encode returns the content of a data element or of a chunk.
func Encode(encoding string, cells []uint32) string {
	var text []byte
	switch encoding {
	case "xml":
		for _, cell := range cells {
			text = fmt.Appendf(text, `<tile gid="%d"/>`, cell)
		}
		return string(text)
	case "csv":
		for i, cell := range cells {
			if i > 0 {
				text = append(text, ',')
			}
			text = strconv.AppendUint(text, uint64(cell), 10)
		}
		return string(text)
	}
	raw, err := binary.Append(nil, binary.LittleEndian, cells)
	must(err)
	return base64.StdEncoding.EncodeToString(compress(encoding, raw))
}

func compress(method string, raw []byte) []byte {
	var packed bytes.Buffer
	var writer io.WriteCloser
	var err error
	switch method {
	case "zlib":
		writer, err = zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	case "gzip":
		writer, err = gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	case "zstd":
		writer, err = zstd.NewWriter(&packed, zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedFastest))
	default:
		return raw
	}
	must(err)
	_, err = writer.Write(raw)
	must(err)
	must(writer.Close())
	return packed.Bytes()
}
