#!/usr/bin/env bash
# The same games on aarch64 and wasm32 as here, and a build for Windows. The toolchain comes from
# conda-forge, which has every target for the oldest Rust that the libraries support.
set -euo pipefail
source .ci/install.sh
require_micromamba
install_packages qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
command -v node >/dev/null || install_packages nodejs

sameseed=$PWD/target/debug/sameseed
export CARGO_TARGET_DIR=$PWD/target/portable
export HOST_RUNS=$CARGO_TARGET_DIR/runs
mkdir -p "$HOST_RUNS"

for run in eco:ticks tetris:pieces; do
  game=${run%:*} length=--${run#*:}
  "$sameseed" "$game" run --seed 2 "$length" 600 --record "$HOST_RUNS/$game.replay"
  "$sameseed" "$game" run --seed 2 "$length" 250 --save "$HOST_RUNS/$game.save"
done >/dev/null

rust=1.94.0
toolchain=$CARGO_TARGET_DIR/rust-$rust
[ -x "$toolchain/bin/cargo" ] || micromamba create --yes --quiet --prefix "$toolchain" -c conda-forge \
  "rust=$rust" rust-std-{aarch64-unknown-linux-gnu,wasm32-unknown-unknown,x86_64-pc-windows-msvc}="$rust"
export PATH=$toolchain/bin:$PATH

rustfmt --check --edition 2024 .ci/portable/main.rs
cp Cargo.lock .ci/portable/
CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
  cargo build --quiet --manifest-path .ci/portable/Cargo.toml \
  --target aarch64-unknown-linux-gnu --target wasm32-unknown-unknown

qemu-aarch64 -L /usr/aarch64-linux-gnu "$CARGO_TARGET_DIR/aarch64-unknown-linux-gnu/debug/portable"
echo "aarch64 agrees"
node --eval 'WebAssembly.instantiate(fs.readFileSync(process.argv[1]))
  .then(({ instance }) => process.exit(instance.exports.main(0, 0)))' \
  "$CARGO_TARGET_DIR/wasm32-unknown-unknown/debug/portable.wasm"
echo "wasm32 agrees"

unoptimised=(--config 'profile.dev.package."*".opt-level=0' --config profile.dev.debug=false
  --config profile.dev.debug-assertions=false --config profile.dev.incremental=false)
cargo check --quiet --locked --target wasm32-unknown-unknown --package screens "${unoptimised[@]}"
echo "The screens check on wasm32"

# The window without sound, whose library needs Microsoft's C compiler.
cargo check --quiet --locked --target x86_64-pc-windows-msvc --package frontend-cli \
  --package frontend-minifb --no-default-features "${unoptimised[@]}"
echo "Windows checks"
