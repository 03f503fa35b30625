# The coverage of the default intervals at a threshold, in cohorts whose prevalence is estimated.

source("tools/validate/cells.R")
set.seed(5)

measures <- c("ppv", "npv", "accuracy", "lr_pos", "lr_neg")
rules <- data.frame(sensitivity = c(0.6, 0.8, 0.95, 0.5), specificity = c(0.7, 0.85, 0.5, 0.98))
cells <- merge(expand.grid(size = c(100, 500, 2000), prevalence = c(0.05, 0.2, 0.5)), rules)

# A cohort with fewer than two cases gets no interval, and is drawn again. A missing interval for
# one measure counts as a miss.
coverage <- function(cell) {
  p <- cell$prevalence
  se <- cell$sensitivity
  sp <- cell$specificity
  shares <- c((1 - p) * c(sp, 1 - sp), p * c(1 - se, se))
  truth <- c(
    shares[c(4, 1)] / (shares[c(4, 1)] + shares[2:3]),
    sum(shares[c(1, 4)]),
    se / (1 - sp),
    (1 - se) / sp
  )
  covers <- function() {
    counts <- c(stats::rmultinom(1, cell$size, shares))
    if (sum(counts[3:4]) < 2) {
      return(covers())
    }
    fit <- roc_empirical(
      c(0, 0, 1, 1),
      c(0, 1, 0, 1),
      weights = counts,
      direction = "<",
      quiet = TRUE
    )
    limits <- do.call(rbind, ci.coords(fit, 0.5, ret = measures))
    (limits[, 1] <= truth & truth <= limits[, 3]) %in% TRUE
  }
  stats::setNames(rowMeans(replicate(2000, covers())), measures)
}
table <- over_cells(cells, coverage)
keep(table, "cohorts")
for (measure in measures) {
  report(paste("Cohorts,", measure, "lowest coverage"), min(table[[measure]]), 0.93)
}
