# A formula's outcome and markers.

formula_form <- function(formula, data, design) {
  if (!inherits(formula, "formula") || length(formula) != 3) {
    refuse_formula()
  }
  variables <- as.vector(unclass(formula), "list")[2:3]
  cluster <- NULL
  if (!is.symbol(variables[[2]]) || variables[[2]] == ".") {
    terms <- formula_terms(formula, data)
    is_cluster <- vapply(terms, rlang::is_call, NA, "cluster")
    if (sum(is_cluster) > 1 || any(lengths(terms[is_cluster]) != 2)) {
      abort(
        "argument",
        "The formula can have one `cluster()`, of one variable: the independent unit."
      )
    }
    cluster <- if (any(is_cluster)) terms[is_cluster][[1]][[2]]
    terms <- terms[!is_cluster]
    if ("." %in% all.vars(variables[[2]])) {
      terms <- terms[!as.character(terms) %in% design_names(cluster, design, data)]
    }
    variables <- c(variables[1], if (length(terms) > 0) terms else refuse_formula())
  }
  scope <- attr(formula, ".Environment")
  columns <- eval(as.call(c(list, variables)), data, scope)
  list(
    response = columns[[1]],
    markers = columns[-1],
    names = vapply(variables[-1], label_of, ""),
    columns = if (!is.null(cluster)) list(cluster = column_of(eval(cluster, data, scope), data))
  )
}

# The columns that describe the design, which a dot does not take for markers.
design_names <- function(cluster, design, data) {
  named <- lapply(c(list(cluster), lapply(design, rlang::quo_get_expr)), function(x) {
    if (rlang::is_string(x)) x else all.vars(x)
  })
  c(unlist(named), names(attr(data, "groups")))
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
