#!/usr/bin/env bash
# usage: tests/docs/check_test.sh PROGRAM
# Checks that check.sh reports every mistake in mistakes.md, and nothing else.
set -euo pipefail
program=$(realpath "$1")
cd "$(dirname "$(realpath "$0")")"

if output=$(./check.sh "$program" mistakes.md 2>&1); then
    echo "check.sh passed a page of mistakes" >&2
    exit 1
fi
echo "$output"
diff <(awk '/^Wrong/ { print NR + 1 }' mistakes.md) <(grep -oP '^mistakes.md:\K\d+' <<<"$output")
