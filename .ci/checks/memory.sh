#!/usr/bin/env bash
# The largest jobs, in 2 GB of address space.
set -euo pipefail
source .ci/install.sh
install_packages time

PATH=$PWD/target/debug:$PATH
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
export SAMESEED_DATA_DIR=$PWD/data

peak_mb() {
  command time --format %M --output peak sameseed "$@" >/dev/null
  echo $(($(cat peak) / 1000))
}

ulimit -v 2000000
# Each thread reserves address space of its own.
world=(eco run --seed 1 --animals 10_000_000 --ticks 2 --threads 2)
plain=$(peak_mb "${world[@]}")
saved=$(peak_mb "${world[@]}" --csv table --record replay --save save)
echo "ten million animals: $plain MB, and $saved MB with a save"
for file in table replay save; do [ -s "$file" ]; done
[ "$saved" -lt $((plain * 3 / 2)) ]

seq 1100000 | sed 's/.*/Player\n&/' >record.txt
imported=$(peak_mb scores import record.txt)
listed=$(peak_mb scores list --json)
echo "1,100,000 scores in $(du -m record.txt | cut -f1) MB: $imported MB to import, $listed MB to list"
[ "$listed" -lt 250 ]
