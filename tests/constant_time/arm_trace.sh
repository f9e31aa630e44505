#!/usr/bin/env bash
# arm_trace.sh CASE PROGRAM: checks that qemu executes the same blocks of the program for three secrets. The C library's
# are left out, since its allocator takes other paths after the secrets have been drawn.
set -euo pipefail

trace() {
  qemu-aarch64 -d exec,nochain -D /dev/stdout "$2" "$1" "$3" | awk '
    $NF == "secret_marker" { if (!in_marker) ++marks; in_marker = 1; next }
    { in_marker = 0 }
    marks == 1 && NF > 4 { ++blocks; print $4 }
    END { exit !(marks == 2 && blocks > 100) }' | cksum
}

traces=$(for seed in 0 1 2; do trace "$1" "$2" $seed || exit; done)
kinds=$(sort -u <<<"$traces" | wc -l)
echo "$traces"
if [[ $1 == leaky-* ]]; then ((kinds == 3)); else ((kinds == 1)); fi
