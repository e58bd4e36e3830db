#!/usr/bin/env bash
# Stands in for retrofx in the manual's commands, and makes renders, sheets and batches cheap.
# A render is first checked as typed, without drawing. It is then drawn small and at a low frame rate, but for its
# whole length, so later commands can trim or join its output.
set -euo pipefail
command=${1-}
if [[ $command == batch && -f ${2-} ]]; then
    "$RETROFX_PROGRAM" batch "$2" --list-inputs >/dev/null
    jq '.defaults += {size: "64x", fps: 1}' "$2" >"$2.capped.json"
    exec "$RETROFX_PROGRAM" batch "$2.capped.json" "${@:3}"
fi
if [[ $command != render && $command != sheet ]]; then exec "$RETROFX_PROGRAM" "$@"; fi

typed=() capped=() size=(--size 64x) fps=(--fps 1)
while (($#)); do
    case "$1 ${2-}" in
    --help* | -h\ *) exec "$RETROFX_PROGRAM" "${typed[@]}" "$@" ;;
    --watch\ *) shift && continue ;;
    # Frame numbers depend on the rate, and one frame is cheap at any rate.
    --frames\ * | --at\ *) fps=() ;;
    esac
    # A malformed value stays, so that retrofx refuses it.
    if [[ "$1 ${2-}" =~ ^--size\ ([1-9][0-9]*x[0-9]*|x[1-9][0-9]*)$ || ($command == render && $1 == --fps) ]]; then
        typed+=("$1" "$2")
        shift 2
    else
        typed+=("$1") capped+=("$1")
        shift
    fi
done

# A conversion may make the input of a later command with a --grid.
if [[ ${typed[1]-} == none && " ${typed[*]} " == *" builtin:"* ]]; then size=(); fi
if [[ $command == sheet ]]; then exec "$RETROFX_PROGRAM" "${capped[@]}" "${size[@]}"; fi
if [[ " ${typed[*]} " == *" --list-inputs "* ]]; then exec "$RETROFX_PROGRAM" "${typed[@]}"; fi
# Both runs read the standard input.
cat >.stdin
"$RETROFX_PROGRAM" "${typed[@]}" --list-inputs <.stdin >/dev/null
exec "$RETROFX_PROGRAM" "${capped[@]}" "${size[@]}" "${fps[@]}" <.stdin
