#!/bin/sh
# Plays matches on this machine, and verifies their replays with an arm64 build. Needs Debian's qemu-user-static.
# Usage: scripts/verify-on-arm64.sh [SEEDS [GAME...]]
set -eu
cd "$(dirname "$0")/.."
seeds=${1:-20}
[ $# -gt 1 ] && shift || set -- rabbit thuai6
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CGO_ENABLED=0
go build -o "$work/judger" ./judger
GOOS=linux GOARCH=arm64 go build -o "$work/judger-arm64" ./judger
for game; do
	for seed in $(seq "$seeds"); do
		# Every other seed also puts the map generator to the test.
		map=
		[ $((seed % 2)) = 1 ] || map=--map=random
		"$work/judger" run --game "$game" --seed "$seed" $map --out "$work/match" >/dev/null
		printf '%s, seed %s: ' "$game" "$seed"
		qemu-aarch64-static "$work/judger-arm64" verify "$work/match/replay.json"
	done
done
