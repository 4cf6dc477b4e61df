#!/bin/sh
# Makes the files here with ImageMagick, cjpeg, exiftool, cwebp, img2webp, sox, oggenc, lame, flac and fontTools.
set -eu
cd "$(dirname "$0")"

# Every picture is 32 by 16 when upright: red and green above blue and a fourth colour.
quarters() {
	fourth=$1
	shift
	convert -size 16x8 \( xc:red xc:lime +append \) \( xc:blue "xc:$fourth" +append \) -background none -append -strip "$@"
}
faint='rgba(200,100,50,0.0314)'
quarters white PNG24:rgb.png
quarters "$faint" PNG32:rgba.png
quarters "$faint" PNG64:rgba16.png
quarters white PNG48:rgb16.png
quarters "$faint" -interlace PNG PNG32:interlaced.png
quarters white -define png:bit-depth=2 -define png:color-type=3 palette2.png
quarters none PNG8:palette-clear.png
quarters "$faint" -depth 8 -type PaletteAlpha palette-faint.png
quarters none -define png:color-type=2 -define png:bit-depth=8 rgb-key.png
grey() {
	fourth=$1
	shift
	convert -size 16x8 \( xc:black 'xc:#555' +append \) \( 'xc:#aaa' "xc:$fourth" +append \) -background none -append -strip "$@"
}
grey white -define png:color-type=0 -define png:bit-depth=2 grey2.png
grey white -define png:color-type=0 -define png:bit-depth=16 grey16.png
grey '#c8c8c808' -define png:color-type=4 -define png:bit-depth=8 grey-alpha.png
grey white -colorspace Gray grey.jpg
convert rgb.png -quality 95 -sampling-factor 2x2 baseline.jpg
convert rgb.png -quality 95 -colorspace CMYK cmyk.jpg
convert rgb.png ppm:- | cjpeg -quality 95 -progressive >progressive.jpg
convert rgb.png ppm:- | cjpeg -quality 95 -progressive -restart 1 >restarts.jpg
convert rgb.png ppm:- | cjpeg -quality 95 -arithmetic >arithmetic.jpg
quarters none -interlace GIF clear.gif
convert rgb.png -crop 32x8+0+0 -repage 32x16+0+8 \( rgb.png -negate \) -loop 0 inset.gif
convert rgb.png -type TrueColor BMP3:rgb.bmp
convert rgb.png -type Palette -define bmp3:alpha=false -colors 256 -compress RLE BMP3:runs.bmp
convert rgb.png -type TrueColor -define bmp:subtype=RGB565 rgb565.bmp
convert rgba.png rgba.bmp
cwebp -quiet -lossless -exact rgba.png -o lossless.webp
cwebp -quiet -q 100 -exact rgba.png -o lossy.webp
convert grey2.png PNG24:- | cwebp -quiet -q 100 -o grey.webp -- -
convert rgb.png -negate PNG24:second.png
img2webp -lossy -q 100 rgb.png second.png -o animated.webp 2>/dev/null
rm second.png

# Each is stored so that its tag turns it upright. The tags alternate in byte order.
tag=1 order=II
for undo in -flop '-rotate 180' -flip -transpose '-rotate 270' -transverse '-rotate 90'; do
	tag=$((tag + 1))
	convert rgb.png $undo -quality 95 "exif$tag.jpg"
	exiftool -q -overwrite_original -n "-ExifByteOrder=$order" "-Orientation=$tag" "exif$tag.jpg"
	if [ $order = II ]; then order=MM; else order=II; fi
done

# Every sound is at half of full scale: 1,000 Hz on the left, and 500 Hz on the right if it is stereo.
tone() {
	rate=$1 channels=$2 seconds=$3
	shift 3
	sox -D -r "$rate" -c "$channels" -n "$@" synth "$seconds" sine 1000 sine 500 vol 0.5
}
tone 11025 1 0.02 -b 8 u8.wav
tone 44100 2 0.02 -b 16 s16.wav
tone 48000 2 0.02 -b 24 s24-extensible.wav
tone 22050 1 0.02 -b 24 -t wavpcm s24.wav
tone 96000 1 0.02 -b 32 s32.wav
tone 32000 2 0.02 -b 32 -e float f32.wav
tone 8000 1 0.02 -b 64 -e float f64.wav
tone 16000 2 0.02 -b 16 -t wav - 2>/dev/null | cat >piped.wav
tone 8000 1 0.02 -e ima-adpcm adpcm.wav
tone 22050 2 0.05 -e ima-adpcm ima-stereo.wav
tone 22050 1 0.05 -e ms-adpcm microsoft.wav
tone 22050 2 0.05 -e ms-adpcm microsoft-stereo.wav
tone 8000 2 0.02 -e mu-law mu-law.wav
tone 8000 1 0.02 -e a-law a-law.wav
tone 8000 2 0.02 -b 16 -B big16.wav
tone 8000 1 0.02 -b 24 -B big24.wav
tone 8000 6 0.002 -b 16 surround.wav
tone 44100 2 0.5 -b 16 -t wav - 2>/dev/null | oggenc -Q -s 1 -t Tone -o stereo.ogg -
tone 22050 1 0.02 -b 16 -t wav - 2>/dev/null | oggenc -Q -s 2 -o short.ogg -
tone 24000 1 0.02 -b 24 24kHz.flac
tone 48000 2 0.1 -b 16 -t raw - | flac -s --no-padding --force-raw-format --endian little --sign signed --channels 2 \
	--bps 16 --sample-rate 48000 -c - 2>/dev/null | cat >piped.flac
mp3() {
	tone "$1" "$2" 0.3 -b 16 tone.wav
	shift 2
	lame --quiet --noreplaygain tone.wav "$@"
	rm tone.wav
}
mp3 44100 2 -V 4 --add-id3v2 --tt Tone stereo.mp3
mp3 22050 1 -b 80 -p --resample 22.05 padded.mp3
mp3 11025 1 -V 4 --resample 11.025 11kHz.mp3

# Sounds that are long enough to be streamed. A sweep is never the same twice, so a wrong seek shows.
sox -D -r 11025 -n -b 16 sweep.wav synth 11 sine 20:200 vol 0.5
oggenc -Q -s 3 -q -1 -c LOOPSTART=70001 -c LOOPLENGTH=30000 -o long.ogg sweep.wav
lame --quiet -V 9 --resample 11.025 sweep.wav long.mp3
sox -D sweep.wav -b 8 -r 8000 sweep8.wav
flac -s -f --no-padding -T LoopStart=70001 -T LOOPEND=80000 -o long.flac sweep8.wav
rm sweep.wav sweep8.wav

# A font whose only letter is a triangular A, with CFF outlines, alone and in a collection.
"${PYTHON:-python3}" - <<'END'
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTCollection

pen = T2CharStringPen(600, None)
pen.moveTo((0, 0)), pen.lineTo((600, 0)), pen.lineTo((300, 700)), pen.closePath()
glyphs = [".notdef", "A"]
b = FontBuilder(1000, isTTF=False)
b.setupGlyphOrder(glyphs)
b.setupCharacterMap({65: "A"})
b.setupCFF("Triangle", {}, {g: pen.getCharString() for g in glyphs}, {})
b.setupHorizontalMetrics({g: (600, 0) for g in glyphs})
b.setupHorizontalHeader(ascent=800, descent=-200)
b.setupNameTable({"familyName": "Triangle", "styleName": "Regular"})
b.setupOS2()
b.setupPost()
b.save("triangle.otf")
collection = TTCollection()
collection.fonts = [b.font, b.font]
collection.save("triangle.ttc")
END
