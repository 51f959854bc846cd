#!/usr/bin/env bash
# Fails, and then kills, the real process at each system call of a save. The file must always be
# the old one or the new one, and a failure must be reported.
set -euo pipefail
source .ci/install.sh
install_packages strace

PATH=$PWD/target/debug:$PATH
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

sameseed tetris run --seed 1 --pieces 10 --save old >/dev/null
sameseed tetris run --seed 1 --pieces 20 --save new >/dev/null
# The data, its sync, the rename, and the folder's sync: only the last comes after the new file shows.
for step in write:1:old fsync:1:old /^rename:1:old fsync:2:new; do
  IFS=: read -r call nth expected <<<"$step"
  for fault in error=ENOSPC error=EIO:signal=KILL; do
    cp old save
    if (strace -o /dev/null -e "inject=$call:$fault:when=$nth" \
      sameseed tetris run --resume save --pieces 20 --save save || exit) >/dev/null 2>&1; then
      echo "$fault at $call $nth went unreported"
      exit 1
    fi
    cmp save "$expected"
  done
done
