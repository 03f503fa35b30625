#' The area under a curve
#'
#' The whole area, or the partial area \eqn{A} between two specificities or two sensitivities. It
#' comes from the fitted model, not from the points that are plotted.
#'
#' McClish's correction is \eqn{(1 + (A - A_0) / (A_1 - A_0)) / 2}, where \eqn{A_0} is the
#' diagonal's partial area and \eqn{A_1} a perfect marker's. It is below 0.5 for a curve under the
#' diagonal.
#'
#' @param roc A fit, or a [roc_scenario()].
#' @param partial.auc `FALSE`, or two fractions that bound the range, in either order.
#' @param partial.auc.focus A string: is the range one of `"specificity"` or of `"sensitivity"`?
#' @param partial.auc.correct A flag: apply McClish's correction?
#' @param ... Must be empty.
#' @return A number. A partial area has a name that gives its axis and range.
#' @references McClish DK (1989). Analyzing a portion of the ROC curve. *Medical Decision Making* 9,
#'   190-195.
#' @examples
#' fit <- roc_bcr(status ~ expression, data = ovarian)
#' auc(fit)
#' auc(fit, partial.auc = c(0.8, 1), partial.auc.correct = TRUE)
#' @export
auc.concaveroc <- function(
  roc,
  partial.auc = FALSE,
  partial.auc.focus = c("specificity", "sensitivity"),
  partial.auc.correct = FALSE,
  ...
) {
  check_dots(...)
  query <- area_query(partial.auc, partial.auc.focus, partial.auc.correct)
  named_area(value_of(check_fit(roc), query), query)
}

# A query tells the core what to read off a curve: the `output`, at the values `at` of the `input`.
area_query <- function(range = FALSE, focus = "specificity", correct = FALSE) {
  if (isFALSE(range)) {
    return(list(output = "auc", label = "AUC"))
  }
  focus <- check_choice(focus, c("specificity", "sensitivity"), "partial.auc.focus")
  correct <- check_flag(correct, "partial.auc.correct")
  at <- if (is.numeric(range) && length(range) == 2) as.double(c(min(range), max(range))) else NA
  if (anyNA(at) || any(at[1] < 0, at[2] > 1, at[2] - at[1] < 1e-12)) {
    refuse(range, "partial.auc", "two different fractions from 0 to 1 (not percent)")
  }
  label <- format_number(
    "%s AUC (%s %g to %g)",
    if (correct) "corrected partial" else "partial",
    focus,
    at[1],
    at[2]
  )
  list(output = "partial_auc", input = focus, at = at, correct = correct, label = label)
}

rate_query <- function(input, at) {
  output <- if (input == "specificity") "sensitivity" else "specificity"
  list(
    output = output,
    input = input,
    at = at,
    label = format_number("%s at %s %g", output, input, at[1])
  )
}

# The uncorrected value.
value_of <- function(fit, query) {
  if (query$output == "auc") fit$auc else core(core_values(fit, list(query)))
}

# McClish's correction, if the query asks for it.
corrected <- function(values, query) {
  if (is.null(query$correct) || !query$correct) {
    return(values)
  }
  perfect <- query$at[2] - query$at[1]
  chance <- perfect * (1 - (query$at[1] + query$at[2]) / 2)
  (1 + (values - chance) / (perfect - chance)) / 2
}

named_area <- function(area, query) {
  if (query$output == "auc") area else `names<-`(corrected(area, query), query$label)
}
