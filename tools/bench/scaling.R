# How time grows with the data and falls with threads, and the peak memory of a large fit.

source("tools/bench/timing.R")
set.seed(1)

# This comes first, before the heap has freed memory to reuse. Linux alone lets a process reset its
# peak.
if (file.exists("/proc/self/clear_refs")) {
  megabytes <- function(field) {
    as.numeric(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE))) / 1024
  }
  data <- binormal_data(1e7)
  invisible(gc())
  cat("5", file = "/proc/self/clear_refs")
  before <- megabytes("VmRSS")
  fit <- roc_bcr(data$y, data$x)
  extra <- (megabytes("VmHWM") - before) / (as.numeric(utils::object.size(data)) / 2^20)
  cat(
    "\nroc_bcr() at N = 10^7 needs",
    format_ratio(extra),
    "times its input in extra peak memory\n"
  )
}

calls <- alist(
  empirical = roc_empirical(y, x),
  bcr = roc_bcr(y, x),
  scr = roc_scr(y, x),
  binormal = roc_binormal(y, x),
  kernel = roc_kernel(y, x),
  logconcave = roc_logconcave(y, x),
  `paired test` = roc.test(fit, other),
  bootstrap = ci.auc(fit, method = "bootstrap", boot.n = 40),
  ci.sp = ci.sp(fit, 0.95),
  concavity_test = concavity_test(fit)
)
time_all <- function(size, threads) {
  data <- binormal_data(size)
  data$fit <- roc_bcr(data$y, data$x)
  data$other <- roc_bcr(data$y, data$x + stats::rnorm(size))
  vapply(calls, function(call) on_threads(threads, call, data), 0)
}
times <- mapply(time_all, c(1e5, 1e6, 1e7, 1e7), c(2, 2, 2, 1))
table <- data.frame(
  call = names(calls),
  `N = 10^7` = format_time(times[, 3]),
  `10^6 over 10^5` = format_ratio(times[, 2] / times[, 1]),
  `10^7 over 10^6` = format_ratio(times[, 3] / times[, 2]),
  `1 thread over 2` = format_ratio(times[, 4] / times[, 3]),
  check.names = FALSE
)
utils::write.csv(table, "out/scaling.csv", row.names = FALSE)
show("Scaling", table)
