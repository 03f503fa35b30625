#!/bin/sh
# Builds the source tarball into out/, with the crates and their licences inside it.
set -eu
trap 'rm -rf src/rust/vendor src/rust/vendor.tar.xz inst/COPYRIGHTS' EXIT

(cd src/rust && cargo vendor --locked --quiet vendor >/dev/null)
{
  echo "The source package carries these Rust crates in src/rust/vendor.tar.xz, each with the text"
  echo "of its licence and the names of its authors."
  echo
  cargo tree --manifest-path src/rust/Cargo.toml --locked --target all --edges normal,build \
    --prefix none --no-dedupe --format '{p}: {l} {r}' | grep -v '^concaveroc' | sort -u
} > inst/COPYRIGHTS
tar -cf - -C src/rust vendor | xz -6 > src/rust/vendor.tar.xz
rm -rf src/rust/vendor
(cd out && R CMD build ..)
