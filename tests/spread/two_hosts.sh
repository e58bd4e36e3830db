#!/usr/bin/env bash
# usage: two_hosts.sh RETROFX
# Tests scripts/spread on two ssh servers of its own, "steady" and "doomed". ssh starts a server for
# each connection and talks to it through pipes, so nothing listens on a port.
# shellcheck disable=SC2016 # Dollar signs in names and text are part of the test.
set -euo pipefail

retrofx=$(realpath "$1")
project=$(dirname "$(realpath "$0")")/../..
spread=$project/scripts/spread
unpacked=$project/build/sshd
sshd=$(PATH=$unpacked/usr/sbin:$PATH:/usr/sbin:/sbin command -v sshd) || {
    echo "This test needs an ssh server; scripts/unpack-sshd gets one." >&2
    exit 1
}
top=$(mktemp -d)
trap 'rm -rf "$top"' EXIT

fail() {
    echo "FAILED: $*" >&2
    cat "$top/said" >&2 || true
    tail -n 5 "$top"/*/sshd.log >&2
    exit 1
}

# The hosts' retrofx logs each piece. The doomed host delivers one piece, and disconnects at the end
# of its second. The steady host waits for that, so the order is the same however busy the machine is.
write_program() {
    {
        echo '#!/usr/bin/env bash'
        printf 'retrofx=%q top=%q host=%q\n' "$retrofx" "$top" "$1"
        cat <<'EOF'
[[ $1 == render || $1 == batch ]] || exec "$retrofx" "$@"
echo "$3" >>"$top/$host/pieces"
find . ! -type d | LC_ALL=C sort >"$top/$host/received"
if [[ $host == steady ]]; then
    while [[ -e $top/doomed/up ]]; do sleep 0.1; done
fi
if [[ $host == steady || $(wc -l <"$top/doomed/pieces") == 1 ]]; then exec "$retrofx" "$@"; fi

"$retrofx" "$@"
line=($$)
until grep -qx "${line[0]}" "$top/doomed/up"; do
    parent=$(ps -o ppid= -p "${line[0]}")
    ((parent > 1)) || exit 1
    line=($((parent)) "${line[@]}")
done
rm "$top/doomed/up"
kill -KILL "${line[@]}"
EOF
    } >"$top/$1/bin/retrofx"
    chmod +x "$top/$1/bin/retrofx"
}

# The server reads its users from a file that the test writes, since it needs the account "sshd" that its
# package would add. The file "up" marks the host as reachable, and lists its servers' PIDs.
# write_server HOME
write_server() {
    printf '%s\n' "$(id -un):*:$EUID:$(id -g)::$1:/bin/sh" "sshd:*:65533:65533::/:/bin/false" >"$1/passwd"
    {
        echo '#!/usr/bin/env bash'
        printf 'home=%q sshd=%q libraries=%q\n' "$1" "$sshd" "$unpacked/usr/lib/$(uname -m)-linux-gnu"
        cat <<'EOF'
[[ -e $home/up ]] || exit 1
echo $$ >>"$home/up"
export LD_LIBRARY_PATH=$libraries LD_PRELOAD=libnss_wrapper.so
export NSS_WRAPPER_PASSWD=$home/passwd NSS_WRAPPER_GROUP=/etc/group
exec "$sshd" -i -f "$home/sshd.conf" -E "$home/sshd.log"
EOF
    } >"$1/server"
    chmod +x "$1/server"
}

# start_host NAME
start_host() {
    local home=$top/$1 helper
    rm -rf "$home"
    mkdir -p "$home/bin" "$home/tmp"
    write_program "$1"
    write_server "$home"
    cat >"$home/sshd.conf" <<EOF
HostKey "$top/host-key"
AuthorizedKeysFile "$top/user-key.pub"
AuthenticationMethods publickey
StrictModes no
SetEnv "TMPDIR=$home/tmp" "PATH=$home/bin:$PATH" "MESA_SHADER_CACHE_DIR=$MESA_SHADER_CACHE_DIR" "LSAN_OPTIONS=${LSAN_OPTIONS-}"
EOF
    # From OpenSSH 9.8, sshd hands each connection to other programs.
    for helper in Session Auth; do
        [[ -e $unpacked/usr/lib/openssh/sshd-${helper,} ]] || continue
        echo "Sshd${helper}Path \"$unpacked/usr/lib/openssh/sshd-${helper,}\"" >>"$home/sshd.conf"
    done
    if ((EUID == 0)); then mkdir -p /run/sshd; fi # As root, sshd confines itself to this empty folder.
    touch "$home/up"
}

make_keys() {
    ssh-keygen -q -t ed25519 -N '' -f "$top/host-key"
    ssh-keygen -q -t ed25519 -N '' -f "$top/user-key"
    echo "test-host $(<"$top/host-key.pub")" >"$top/known-hosts"
    cat >"$top/ssh.conf" <<EOF
ProxyCommand "$top/%n/server"
HostKeyAlias test-host
UserKnownHostsFile "$top/known-hosts"
GlobalKnownHostsFile /dev/null
StrictHostKeyChecking yes
IdentityFile "$top/user-key"
IdentitiesOnly yes
IdentityAgent none
KexAlgorithms curve25519-sha256
EOF
}

# spread_with STATUS ARGUMENT...
spread_with() {
    local status=0
    "$spread" --ssh "ssh -F ${top@Q}/ssh.conf" "${@:2}" 2>"$top/said" || status=$?
    ((status == $1)) || fail "spread ${*:2} exited with $status, not $1"
    [[ -z $(find "$TMPDIR" "$top/steady/tmp" -mindepth 1) ]] || fail "spread left files behind"
}

said() {
    grep -qF -- "$1" "$top/said" || fail "spread did not say: $1"
}

check_lost_piece_was_redone() {
    local delivered lost
    { read -r delivered && read -r lost; } <"$top/doomed/pieces" || fail "no host was lost midway"
    ! grep -qxF "$delivered" "$top/steady/pieces" || fail "piece $delivered was done twice"
    grep -qxF "$lost" "$top/steady/pieces" || fail "piece $lost was not tried again"
    said "doomed was lost"
}

# check_received FILE...
check_received() {
    diff "$top/steady/received" <(printf './%s\n' "$@") || fail "a host got other files than the work reads"
}

decoded() {
    ffmpeg -v error -nostdin -i "file:$1" -f framemd5 -map 0:v - | grep -v '^#'
    ffmpeg -v error -nostdin -i "file:$1" -f md5 -map 0:a -
}

test_render() {
    ffmpeg -v error -nostdin -f lavfi -i testsrc=s=64x36:r=10:d=1.3 -f lavfi -i sine=d=1.3 -c:v ffv1 "it's a clip.mkv"
    echo '{"vars": {"title": ""}, "effects": [{"type": "afterglow"},
           {"type": "layer", "source": {"type": "text", "text": "${title}"}}]}' >look.json
    echo TOKEN=secret >.env
    local flags=(look.json -i "it's a clip.mkv" --set 'vars.title={} $HOME ::: {= 1 =}')

    start_host doomed
    spread_with 0 -S steady,doomed --pieces 4 render "${flags[@]}" -o "out put/{}.mkv"
    check_lost_piece_was_redone
    check_received "it's a clip.mkv" look.json
    "$retrofx" render -q "${flags[@]}" -o plain.mkv
    [[ $(decoded "out put/{}.mkv") == "$(decoded plain.mkv)" ]] || fail "the spread render differs"

    spread_with 1 -S doomed render "${flags[@]}" -o none.mkv
    said "no host can do the work"
    spread_with 2 -S steady render "${flags[@]}" -o "it's a clip.mkv"
    said "would replace the input"
    spread_with 2 -S steady render "${flags[@]}" -o a.gif
    said "spread an .mkv"
}

test_batch() {
    echo '{"jobs": [{"preset": "none", "input": "shots/*.png", "output": "out/{input} $x.png"}]}' >jobs.json
    mkdir shots
    ffmpeg -v error -nostdin -f lavfi -i 'color=red:s=32x24:r=5:d=1,hue=h=40*n' shots/%d.png
    echo "not a picture" >shots/broken.png
    echo TOKEN=secret | tee .env >shots/notes.txt
    cp -r . "$top/plain"

    start_host doomed
    : >"$top/steady/pieces"
    spread_with 1 -S steady -S doomed --pieces 3 batch jobs.json
    said broken.png
    check_received jobs.json shots/{1..5}.png shots/broken.png
    check_lost_piece_was_redone
    rm shots/broken.png "$top/plain/shots/broken.png"
    "$retrofx" batch -q "$top/plain/jobs.json"
    diff -r . "$top/plain" || fail "the spread batch differs"

    spread_with 0 -S doomed batch jobs.json # Nothing is stale, so no host is contacted.
    cp shots/1.png shots/2.png
    spread_with 0 -S doomed,steady --pieces 1 batch jobs.json
    said "going on without doomed"
    check_received jobs.json out/.retrofx/{1,3,4,5}' $x.png.json' out/{1,3,4,5}' $x.png' shots/{1..5}.png
    cmp 'out/1 $x.png' 'out/2 $x.png' || fail "a changed job was not rendered again"
}

# The manifest is reached through a symlink, and its paths are relative to the link's target.
test_replacing() {
    mkdir -p tools/ci art
    ln -s "$PWD/tools/ci" ci
    ln -s ../../art tools/ci/out
    local card='{"source": {"type": "test_card"}, "size": [8, 8], "fps": 10, "duration": %s}'
    # shellcheck disable=SC2059 # The format is the line above.
    write_card() { printf "$card" "$1" >"$2"; }
    write_card 0.4 tools/clip.json
    write_card 0.2 tools/logo.json
    echo '{"jobs": [{"preset": "../clip.json", "output": "out/%d.png", "report": "out/report.json"},
                    {"preset": "../logo.json", "output": "out/logo.json"}]}' >ci/jobs.json
    echo "my own" >art/logo.png

    spread_with 1 -S steady --pieces 2 batch ci/jobs.json
    said "which retrofx did not write as one"
    [[ $(<art/logo.png) == "my own" ]] || fail "a sprite sheet replaced the user's image"
    check_received ci tools/ci/jobs.json tools/clip.json tools/logo.json

    rm art/logo.png
    spread_with 0 -S steady --pieces 1 batch ci/jobs.json
    write_card 0.2 tools/clip.json
    spread_with 0 -S steady --pieces 1 batch ci/jobs.json
    [[ -L ci/out && $(echo art/*) == "art/0.png art/1.png art/logo.json art/logo.png art/report.json" ]] ||
        fail "a shorter sequence left $(echo art/*)"
}

mkdir "$top/links" "$top/home" "$top/bin" "$top/tmp" "$top/a \$render" "$top/a batch"
ln -s "$retrofx" "$top/bin/retrofx"
export HOME=$top/home TMPDIR=$top/tmp PATH=$top/bin:$PATH MESA_SHADER_CACHE_DIR=$top/shaders
export PARALLEL_HOME=$HOME XDG_CACHE_HOME=$HOME
make_keys
start_host steady
cd "$top/a \$render"
test_render
cd "$top/a batch"
test_batch
cd "$top/links"
test_replacing
echo "Both hosts rendered pieces, and the lost pieces were retried."
