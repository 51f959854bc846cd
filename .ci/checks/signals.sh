#!/usr/bin/env bash
# Signals as shells and schedulers send them: the files are written, and the caller is told.
set -euo pipefail

PATH=$PWD/target/debug:$PATH
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

endless='eco run herd --animals 500 --ticks 1e12'
for signal in INT:130 TERM:143 HUP:129; do
  for run in "$endless" 'tetris run --pieces 1e12'; do
    rm -f replay save
    status=0
    # Like a terminal, timeout signals the whole group, so the program gets the signal twice.
    # shellcheck disable=SC2086
    timeout --preserve-status --signal "${signal%:*}" 2 \
      sameseed $run --record replay --save save >summary || status=$?
    [ "$status" = "${signal#*:}" ] || { echo "$run ended with $status on SIG${signal%:*}" && exit 1; }
    grep -q interrupted summary
    sameseed replay verify replay >/dev/null
    sameseed replay verify save >/dev/null
  done
done

# Ctrl-C must end a shell's loop, not only the run that it came in.
timeout --signal INT 2 bash -c "for seed in 1 2; do sameseed $endless --seed \$seed --save \$seed; done" >/dev/null || true
sameseed replay verify 1 >/dev/null
[ ! -e 2 ] || { echo "the loop went on" && exit 1; }
