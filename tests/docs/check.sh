#!/usr/bin/env bash
# usage: tests/docs/check.sh PROGRAM [PAGE...]
# Checks the JSON blocks, commands, quoted messages and links of the pages, by default the whole manual.
#
# Each page gets a scratch folder of stand-ins for the reader's files, and its blocks run in order. A block is
# saved there if the paragraph before it says to save it "as `NAME`".
set -euo pipefail
shopt -s globstar
export LC_ALL=C.UTF-8
here=$(dirname "$(realpath "$0")")
program=$(realpath "$1")
pages=("${@:2}")
if ((${#pages[@]} == 0)); then
    cd "$here/../.."
    pages=(README.md docs/**/*.md)
fi

# Commands that need root, another machine or a build.
skipped='^(sudo|docker|ssh|retrofx-spread|cmake|scripts/[^ ]*|build/tests/[^ ]*)( |$)'

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CONFIG_HOME=$work/config RETROFX_PROGRAM=$program
unset RETROFX_DESTINATIONS
effects=$("$program" list effects --json | jq -c 'map(.name)')
sources=$("$program" list sources --json | jq -c 'map(.name)')
declare -A checked=([JSON]=0 [shell]=0 [message]=0 [link]=0)
failures=0

# check KIND LINE COMMAND...
check() {
    local output
    checked[$1]=$((${checked[$1]} + 1))
    if ! output=$("${@:3}" 2>&1 </dev/null); then
        printf '%s:%s: bad %s\n%s\n\n' "$page" "$2" "$1" "$output" >&2
        failures=$((failures + 1))
    fi
}

make_stand_ins() (
    cp -r "$here/stand-ins" "$work/stand-ins"
    cd "$work/stand-ins"
    mkdir -p build docs frames results shots
    ln -s "$here/capped.sh" build/retrofx
    # The capture is large enough for a --grid. Flat colour and silence are cheap to decode and encode.
    ffmpeg -nostdin -v error -f lavfi -i color=teal:s=640x360:r=10:d=8 -f lavfi -t 8 -i anullsrc=r=8000 \
        -preset ultrafast -g 10 capture.mp4 music.ogg -s 64x36 -frames:v 1 still.png
    for name in after before grain noise frames/0 frames/1 shots/a; do cp still.png "$name.png"; done
    # Another machine's copy of the folder, after a batch.
    cp -r previews.json shots results
    build/retrofx batch results/previews.json -q
)

# Warnings count as failures: an example should not get one.
quietly() {
    local output
    output=$("$program" "$@" 2>&1 >/dev/null) && [[ -z $output ]] && return
    echo "$output"
    return 1
}

# validate_as KIND JSON
validate_as() {
    local file=.block.json vars
    if [[ $1 == either ]]; then
        validate_as effect "$2" || validate_as source "$2"
        return
    fi
    # A fragment may use vars and a named chain that its preset would define.
    vars=$(jq -Rsc '[scan("\\$\\{(\\w+)\\}") | {(.[0]): "TEXT"}] | add // {}' <<<"$2")
    case $1 in
    effect) echo "{\"vars\": $vars, \"source\": \"still.png\", \"size\": \"x720\", \"effects\": [$2]}" ;;
    source) echo "{\"vars\": $vars, \"source\": $2}" ;;
    chain) echo "{\"chains\": {$(jq .name <<<"$2"): {\"source\": \"still.png\"}}, \"source\": $2}" ;;
    *) echo "$2" ;;
    esac >"$file"
    case $1 in
    effect | source | chain | preset) quietly validate -q "$file" ;;
    manifest) quietly batch "$file" --list-inputs ;;
    destinations) RETROFX_DESTINATIONS=$file quietly list destinations ;;
    *) echo "it is not a preset, an effect, a source, a manifest or a destinations file" && return 1 ;;
    esac
}

validate_json() {
    local bare kinds values index
    bare=$(jq -Rrs 'gsub("(?<text>\"(\\\\.|[^\"\\\\])*\")|//[^\n]*"; .text // "")' "$1")
    kinds=$(jq -r --argjson effects "$effects" --argjson sources "$sources" '
        if type != "object" then "unknown"
        elif .type == "chain" then "chain"
        elif .type | IN($effects[]) and IN($sources[]) then "either"
        elif .type | IN($effects[]) then "effect"
        elif .type | IN($sources[]) then "source"
        elif has("jobs") then "manifest"
        elif has("source") or has("effects") then "preset"
        elif any(.[]; type == "object" and has("limits")) then "destinations"
        else "unknown" end' <<<"$bare") || return
    mapfile -t kinds <<<"$kinds"
    # A lone value goes to retrofx as written, because jq would hide a repeated key.
    values=("$(<"$1")")
    if ((${#kinds[@]} > 1)); then mapfile -t values < <(jq -c . <<<"$bare"); fi
    for index in "${!kinds[@]}"; do validate_as "${kinds[index]}" "${values[index]}" || return; done
}

run_shell() {
    {
        echo "trap 'echo \"failed: \$BASH_COMMAND\" >&2' ERR"
        sed -e :join -e '/\\$/ { N; s/\\\n//; b join }' "$1" | grep -Ev "$skipped"
    } >"$1.sh"
    PATH=$PWD/build:$PATH bash -euo pipefail "$1.sh" >/dev/null
}

# Prints the anchors that GitHub gives a page's headings.
anchors() {
    awk '/^ *```/ { fenced = !fenced } !fenced && sub(/^#+ +/, "")' "$1" |
        sed -E 's/\]\([^)]*\)//g; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/' |
        awk '{ print seen[$0]++ ? $0 "-" seen[$0] - 1 : $0 }'
}

resolve() {
    local file=${1%%#*} target=$path
    if [[ $file ]]; then target=$(dirname "$path")/$file; fi
    if [[ ! -e $target ]] || { [[ $1 == *#* ]] && ! grep -qxFe "${1#*#}" <(anchors "$target"); }; then
        echo "$1 does not exist"
        return 1
    fi
}

find_message() {
    grep -qFe "$1" "$program" || { echo "the program has no message with: $1" && return 1; }
}

refuse_unlabelled() {
    echo "the block holds JSON or a command, so its language must be json, jsonc or sh"
    return 1
}

make_stand_ins
for page in "${pages[@]}"; do
    path=$(realpath "$page")
    rm -rf "$work/page" "$work/blocks"
    cp -a "$work/stand-ins" "$work/page"
    mkdir "$work/blocks"
    awk -v folder="$work/blocks" -f "$here/scan.awk" "$path" >"$work/items"
    pushd "$work/page" >/dev/null
    while IFS=$'\t' read -r kind line text name; do
        block=$work/blocks/$line
        if [[ $name ]]; then install -D -m 644 "$block" "./$name"; fi
        case $kind:$text in
        link:*) check link "$line" resolve "$text" ;;
        message:*) check message "$line" find_message "$text" ;;
        block:json | block:jsonc) check JSON "$line" validate_json "$block" ;;
        block:sh) if grep -Eq '(^|[ (]|build/)retrofx ' "$block"; then check shell "$line" run_shell "$block"; fi ;;
        block:*) if grep -Eq '^(\$ )?(build/)?retrofx [a-z]|^\{"' "$block"; then check shell "$line" refuse_unlabelled; fi ;;
        esac
    done <"$work/items"
    popd >/dev/null
done

echo "${#pages[@]} pages: ${checked[JSON]} JSON blocks, ${checked[shell]} shell blocks," \
    "${checked[message]} messages, ${checked[link]} links; $failures failed"
((failures == 0))
