#!/bin/sh
# Random calls, interrupts, a memory cap, gctorture() and valgrind.
set -eu
Rscript tools/stress/random.R
Rscript tools/stress/interrupts.R
(ulimit -v 1500000 && Rscript tools/stress/memory.R)
Rscript tools/stress/binding.R torture
R -d "valgrind --quiet --error-exitcode=1" --no-echo --vanilla -f tools/stress/binding.R
