# The level of Venkatraman's test.

source("tools/validate/cells.R")
source("tools/validate/pairs.R")
set.seed(7)

table <- over_cells(
  grid(names(scenarios), sizes[c(1:3, 5), ], paired = c(TRUE, FALSE)),
  level_of(2000, list(level = list(method = "venkatraman", boot.n = 200)))
)
keep(table, "equality")
report("Venkatraman's test, highest level", max(table$level), at_most = 0.06)
