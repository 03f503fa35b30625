# Intervals as they are returned and shown: three numbers, a matrix, or a list of matrices.

interval_matrix <- function(limits, estimates, input, at) {
  dimnames <- list(as.character(at), c("lower", "estimate", "upper"))
  names(dimnames) <- c(input, "")
  matrix(c(limits[1, ], estimates, limits[2, ]), ncol = 3, dimnames = dimnames)
}

new_interval <- function(values, label, fit, request, found) {
  attributes(values) <- c(
    attributes(values),
    list(
      conf.level = request$level,
      label = label,
      estimator = fit$estimator$title,
      method = found$method %||% describe_method(fit, request, found),
      failed = found$failed,
      fell_back = found$fell_back,
      class = c("concaveroc_ci", class(values))
    )
  )
  values
}

describe_method <- function(fit, request, found) {
  concave <- is_concave(fit)
  name <- switch(
    request$method,
    default = paste0(
      "Bayesian bootstrap of the ranks",
      if (concave && !isTRUE(found$free)) ", assuming concavity"
    ),
    simultaneous = "simultaneous envelope of a Bayesian bootstrap of the ranks",
    bootstrap = paste0(if (request$stratified) "stratified ", "percentile bootstrap")
  )
  paste0(
    name,
    ", ",
    describe_resampling(found, request),
    if (request$method == "bootstrap" && concave && !is_smooth(fit)) {
      ". On a hull this interval under-covers: prefer the default method"
    }
  )
}

#' @export
print.concaveroc_ci <- function(x, digits = 4, ...) {
  level <- format_level(attr(x, "conf.level"))
  title <- paste(attr(x, "estimator"), attr(x, "label"))
  if (is.list(x) || is.matrix(x)) {
    writeLines(paste0(title, ", with ", level, " CI"))
    print(as.data.frame(x), digits = check_count(digits, "digits", 1, 22), row.names = FALSE)
  } else {
    shown <- format_rate(x, digits)
    writeLines(paste0(title, ": ", shown[2], ", ", level, " CI ", shown[1], " to ", shown[3]))
  }
  writeLines(strwrap(paste0("Method: ", attr(x, "method"), "."), exdent = 2))
  invisible(x)
}

#' @method as.data.frame concaveroc_ci
#' @export
as.data.frame.concaveroc_ci <- function(x, row.names = NULL, optional = FALSE, ...) {
  if (is.list(x)) {
    rows <- function(values, name) {
      table <- as.data.frame.concaveroc_ci(values)
      cbind(table[1], measure = name, table[-1])
    }
    return(stack_tables(Map(rows, x, names(x))))
  }
  if (!is.matrix(x)) {
    return(new_table(list(lower = x[1], estimate = x[2], upper = x[3])))
  }
  columns <- c(list(utils::type.convert(rownames(x), as.is = TRUE)), asplit(unname(unclass(x)), 2))
  new_table(stats::setNames(lapply(columns, as.vector), c(names(dimnames(x))[1], colnames(x))))
}

#' @export
tidy.concaveroc_ci <- function(x, ...) {
  check_dots(...)
  as.data.frame(x)
}
