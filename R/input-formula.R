# A formula's outcome and markers.

formula_form <- function(formula, data) {
  if (!inherits(formula, "formula") || length(formula) != 3) {
    refuse_formula()
  }
  variables <- as.vector(unclass(formula), "list")[2:3]
  if (!is.symbol(variables[[2]]) || variables[[2]] == ".") {
    variables <- c(variables[1], formula_terms(formula, data))
  }
  columns <- eval(as.call(c(list, variables)), data, attr(formula, ".Environment"))
  list(response = columns[[1]], markers = columns[-1], names = vapply(variables[-1], label_of, ""))
}

formula_terms <- function(formula, data) {
  terms <- stats::terms(formula, data = data)
  order <- attr(terms, "order")
  if (length(order) == 0 || any(order > 1) || !is.null(attr(terms, "offset"))) {
    refuse_formula()
  }
  terms <- as.list(attr(terms, "variables"))[-1][rowSums(attr(terms, "factors")) > 0]
  # R would read a bar as a logical OR, and fit that as a marker.
  if (any(vapply(terms, rlang::is_call, NA, c("|", "||", "strata")))) {
    abort(
      "argument",
      "The formula can't have `|` or `strata()`. For several rows from one subject, write ",
      "`outcome ~ marker + cluster(id)`. For a curve in each subgroup, give ",
      "`dplyr::group_by(data, site)` as the data. For a logical OR, write `I(a | b)`."
    )
  }
  terms
}

refuse_formula <- function() {
  abort("argument", "The formula must read `outcome ~ marker` or `outcome ~ marker1 + marker2`.")
}
