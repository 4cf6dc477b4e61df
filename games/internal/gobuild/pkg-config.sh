#!/bin/sh
# Stands in for pkg-config, and adds the C flags in $COLONNADE_QUICK_CFLAGS for go-sdl2 and go-gl.
# The go command runs it in the folder of the package that asks, so every other package gets pkg-config's own answer.
case $1:$(pwd -P) in
--cflags:*/veandco/go-sdl2*/sdl | --cflags:*/go-gl/gl*/gl) ;;
*) exec pkg-config "$@" ;;
esac

flags=$(pkg-config "$@") || exit
printf '%s %s\n' "$flags" "$COLONNADE_QUICK_CFLAGS"
