# 100,000 random and extreme calls must give no crash, no NaN and no unclassed error.

library(concaveroc)
source("tests/testthat/helper-fuzz.R")

seeded_fuzz <- function(seed) {
  set.seed(seed)
  fuzz(10000)
}
faults <- unlist(parallel::mclapply(1:10, seeded_fuzz), recursive = FALSE)
saveRDS(faults, "out/faults.rds")
for (fault in faults) {
  cat(fault$call[[1]], fault$fault, "\n")
}
cat(length(faults), "faults in 100,000 calls\n")
quit(status = length(faults) > 0)
