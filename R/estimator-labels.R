# Estimators by label, for roc_screen() and roc_study(): "kernel", "kernel_triangular", or a list
# such as list("kernel", bw = "nrd0"). Each function estimator_<label>() makes its label known.
as_estimator <- function(x, name) {
  variants <- list(
    bcr_all = list("bcr"),
    bcr_jumps = list("bcr", corners = "jumps"),
    binormal_probit = list("binormal", method = "probit"),
    kernel_gaussian = list("kernel"),
    kernel_epanechnikov = list("kernel", kernel = "epanechnikov"),
    kernel_rectangular = list("kernel", kernel = "rectangular"),
    kernel_triangular = list("kernel", kernel = "triangular"),
    logconcave_smooth = list("logconcave", smooth = TRUE)
  )
  makers <- sub("^estimator_", "", grep("^estimator_", names(home), value = TRUE))
  if (!is.list(x) || is.object(x) || length(x) == 0) {
    x <- list(x)
  }
  label <- check_choice(x[[1]], c(sort(makers), names(variants)), name)
  call <- c(variants[[label]] %||% list(label), x[-1])
  maker <- get(paste0("estimator_", call[[1]]))
  options <- rlang::names2(call)[-1]
  do.call(check_dots, call[-1][!options %in% names(formals(maker)) | duplicated(options)])
  do.call(maker, call[-1])
}

is_concave <- function(fit) {
  core(core_is_concave(fit))
}

# "auto" leaves the scale to the core's check of the fit against the data.
check_normalize <- function(normalize, is_checked = TRUE) {
  if (!is.null(normalize)) {
    check_flag(normalize, "normalize")
  } else if (is_checked) {
    "auto"
  } else {
    FALSE
  }
}
