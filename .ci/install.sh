# shellcheck shell=bash

# Installs the named Debian packages, unless all of them are there.
install_packages() {
  if dpkg --status "$@" >/dev/null 2>&1; then return; fi
  local as_root=()
  if [ "$(id -u)" != 0 ]; then as_root=(sudo); fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Puts micromamba on the PATH if its installer left it somewhere else, or says what to install.
require_micromamba() {
  PATH=$PATH:$HOME/.local/bin:${MAMBA_EXE:+$(dirname "$MAMBA_EXE"):}/usr/local/bin
  if command -v micromamba >/dev/null; then return; fi
  echo "Install micromamba (https://mamba.readthedocs.io): it brings the Rust toolchain for the other targets." >&2
  return 1
}
