#' Expression of one gene in normal and cancerous ovarian tissue
#'
#' Relative intensities from a gene expression array, for 23 normal tissues and 30 tumours.
#'
#' @format A data frame with 53 rows:
#' \describe{
#'   \item{status}{A factor: `normal` or `cancer`.}
#'   \item{expression}{The gene's relative expression.}
#' }
#' @source Pepe MS (2003). *The Statistical Evaluation of Medical Tests for Classification and
#'   Prediction*. Oxford University Press. The values are as listed in section 5 of Zhao X (2018),
#'   *Development and Evaluation of Concavity-Respecting ROC Curve Estimators*, MSPH thesis, Emory
#'   University.
#' @examples
#' roc_bcr(status ~ expression, data = ovarian)
"ovarian"
