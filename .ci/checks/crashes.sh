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

# A finished file that cannot be moved into place is kept, and the error says where.
cp old save
strace -o /dev/null -e inject=/^rename:error=EXDEV \
  sameseed tetris run --resume save --pieces 20 --save save >/dev/null 2>error && exit 1
cmp new "$(sed 's/.* is kept as //' error)"

# Some network drives refuse these calls. The file is there all the same.
for refusal in fsync:error=EINVAL fsync:error=EOPNOTSUPP fchmod:error=EPERM; do
  cp old save
  strace -o /dev/null -e "inject=$refusal" sameseed tetris run --resume save --pieces 20 --save save >/dev/null
  cmp save new
  strace -f -o /dev/null -e "inject=$refusal" sameseed eco sweep classic --seeds 1 --ticks 9 --out "$refusal" &>/dev/null
done

# A full disk under one output costs no other.
sameseed eco run classic --seed 1 --csv /dev/full --record replay >/dev/null 2>error && exit 1
grep -q "No space left" error
sameseed replay verify replay >/dev/null
