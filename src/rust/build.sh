#!/bin/sh
# Builds the static library into rust/build, from src/. A cross build passes its target triple.
#
# A release tarball carries its crates in vendor.tar.xz and builds offline. Developers set
# CARGO_TARGET_DIR to keep compiled crates between builds.
set -eu
PATH="$PATH:$HOME/.cargo/bin"
triple=${1:-}
target=${CARGO_TARGET_DIR:-rust/build/target}
mkdir -p rust/build
set -- ${triple:+--target "$triple"}
if [ -f rust/vendor.tar.xz ]; then
  tar -xf rust/vendor.tar.xz -C rust/build
  export CARGO_HOME="$PWD/rust/build/home"
  set -- "$@" --offline --config 'source.crates-io.replace-with="vendored"' \
    --config 'source.vendored.directory="rust/build/vendor"'
fi
cargo build --release --locked --jobs 2 --manifest-path rust/Cargo.toml --target-dir "$target" "$@"
cp "$target/$triple/release/libconcaveroc.a" rust/build/
