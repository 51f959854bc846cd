#!/usr/bin/env bash
# The fuzzer stands outside the workspace, so it is linted apart. This does not run it.
set -euo pipefail

cp Cargo.lock fuzz/
cargo fmt --check --manifest-path fuzz/Cargo.toml
# Nothing is linked here, so libFuzzer's C++ need not be built.
CUSTOM_LIBFUZZER_PATH=/dev/null CUSTOM_LIBFUZZER_STD_CXX=none \
  cargo clippy --quiet --manifest-path fuzz/Cargo.toml --target-dir target -- --deny warnings
