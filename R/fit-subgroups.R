# A fit for each group of a grouped data frame. What is chosen from the data about the outcome or a
# marker's direction is chosen once, on all the rows, so that the groups can be compared.

fit_subgroups <- function(estimator, form, levels, direction, na.rm, quiet) {
  subgroup <- form$columns$subgroup
  form$columns$subgroup <- NULL
  levels <- read_outcome(form$response, levels, form$markers)$levels
  if ("auto" %in% direction) {
    pooled <- fit_form(
      estimator_empirical(),
      form,
      levels,
      replace(direction, is.na(direction), "<")
    )
    chosen <- vapply(as_fits(pooled), `[[`, "", "direction", USE.NAMES = FALSE)
    if (!quiet) {
      inform(
        "Direction, from all the groups: ",
        paste(form$names, "controls", chosen, "cases", collapse = "; ")
      )
    }
    direction <- replace(chosen, is.na(direction), NA)
  }
  fit_one <- function(rows, name) {
    part <- take_rows(form, rows)
    part$source$subgroup <- name
    as_fits(withCallingHandlers(
      fit_form(estimator, part, levels, direction, na.rm, quiet),
      concaveroc_error = function(e) {
        e$message <- paste0("In the group ", quoted(name), ": ", e$message)
        stop(e)
      }
    ))
  }
  rows <- split(seq_along(subgroup), subgroup, drop = TRUE)
  fits <- unlist(Map(fit_one, rows, names(rows)), recursive = FALSE)
  fit_list(
    fits,
    if (length(form$names) == 1) names(rows) else vapply(fits, fit_name, "", USE.NAMES = FALSE)
  )
}

as_fits <- function(x) {
  if (inherits(x, "concaveroc")) list(x) else unclass(x)
}

# The marker, and the group if there is one.
fit_name <- function(fit) {
  paste(c(fit$marker, fit$data$subgroup), collapse = ", ")
}
