#!/bin/sh
# Stops with an explanation unless cargo and a recent enough rustc can be found.
PATH="$PATH:$HOME/.cargo/bin"
needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' src/rust/Cargo.toml)

refuse() {
  echo "concaveroc is built with Rust $needed or later, but $1." >&2
  echo "Install Rust from https://rustup.rs, or run 'rustup update', then try again." >&2
  exit 1
}

command -v cargo >/dev/null || refuse "cargo was not found"
version=$(rustc --version 2>/dev/null) || refuse "rustc was not found"
minor=$(echo "$version" | sed 's/^rustc 1\.\([0-9]*\).*/\1/')
[ "$minor" -ge "${needed#1.}" ] || refuse "this is $version"
echo "Using $(cargo --version) and $version"
