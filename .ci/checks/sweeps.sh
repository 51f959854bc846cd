#!/usr/bin/env bash
# The GNU parallel recipe of docs/sweeps.md, and a sweep's memory.
set -euo pipefail
source .ci/install.sh
install_packages parallel time

PATH=$PWD/target/debug:$PATH
recipe=$(sed -n '/^parallel /,/[^\]$/p' docs/sweeps.md)
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

sh -ec "$recipe"
sameseed eco sweep classic --vary species.lion.count=2,4,8 --seeds 1..30 --ticks 7200 --out whole
sameseed eco collect results --series >shards.csv
sameseed eco collect whole --series | cmp shards.csv -

peak_kb() {
  command time --format %M --output peak \
    sameseed eco sweep classic --seeds "1..$1" --ticks 60 --out "$1" &>/dev/null
  cat peak
}
few=$(peak_kb 100) many=$(peak_kb 10000)
echo "peak memory: $few KB for 100 runs, $many KB for 10,000"
[ "$many" -lt $((2 * few)) ]
