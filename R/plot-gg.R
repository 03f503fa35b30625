#' Plot curves with ggplot2
#'
#' The plots of [plot.concaveroc()] as ordinary ggplot objects. `ggroc()` and `autoplot()` do the
#' same. To plot a plain list of fits, or fits beside pROC curves, pass them to [roc_compare()]
#' first.
#'
#' @inheritParams plot.concaveroc
#' @param data,object A fit, a list of fits from a formula, or a [roc_compare()] table.
#' @param ... For `autoplot()`, passed to `ggroc()`. Otherwise must be empty.
#' @return A ggplot object.
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' ggroc(roc_scr(status ~ expression, data = ovarian), band = "pointwise", threshold = "best")
#' ggroc(roc_bcr(outcome ~ s100b + ndka + wfns, data = pROC::aSAH))
#' @export
ggroc.concaveroc <- function(
  data,
  ...,
  band = c("none", "pointwise", "simultaneous"),
  threshold = NULL,
  empirical = NULL,
  conf.level = 0.95
) {
  check_dots(...)
  check_installed("ggplot2")
  layers <- roc_layers(curves_of(data), band, threshold, empirical, conf.level)
  fits_inside <- length(layers$labels) <= 5 && max(nchar(layers$labels)) <= 30
  by_curve <- function(scale, values) {
    scale(NULL, values = stats::setNames(values, layers$labels), breaks = layers$labels)
  }
  ggplot2::ggplot(layers$lines, ggplot2::aes(.data$fpr, .data$sensitivity, colour = .data$curve)) +
    gg_background(layers) +
    ggplot2::geom_path(ggplot2::aes(linetype = .data$curve), linewidth = 0.8) +
    gg_marks(layers$marks) +
    by_curve(ggplot2::scale_colour_manual, layers$style$col) +
    by_curve(ggplot2::scale_fill_manual, layers$style$col) +
    by_curve(ggplot2::scale_linetype_manual, layers$style$lty) +
    ggplot2::coord_fixed(xlim = 0:1, ylim = 0:1) +
    ggplot2::labs(x = x_title(), y = "Sensitivity") +
    gg_theme() +
    if (fits_inside) gg_legend_inside()
}

#' @export
ggroc.concaveroc_list <- ggroc.concaveroc

#' @export
ggroc.concaveroc_comparison <- ggroc.concaveroc

#' @rdname ggroc.concaveroc
#' @exportS3Method ggplot2::autoplot
#' @rawNamespace S3method(ggplot2::autoplot, concaveroc_list, autoplot.concaveroc)
#' @rawNamespace S3method(ggplot2::autoplot, concaveroc_comparison, autoplot.concaveroc)
#' @rawNamespace S3method(ggplot2::autoplot, concaveroc_study, autoplot.concaveroc)
autoplot.concaveroc <- function(object, ...) {
  ggroc(object, ...)
}

gg_background <- function(layers) {
  list(
    ggplot2::annotate(
      "segment",
      x = 0,
      y = 0,
      xend = 1,
      yend = 1,
      colour = "grey60",
      linetype = "dashed"
    ),
    if (!is.null(layers$bands)) {
      ggplot2::geom_ribbon(
        ggplot2::aes(.data$fpr, ymin = .data$lower, ymax = .data$upper, fill = .data$curve),
        layers$bands,
        alpha = 0.15,
        inherit.aes = FALSE,
        show.legend = FALSE
      )
    },
    if (!is.null(layers$steps)) {
      ggplot2::geom_path(data = layers$steps, alpha = 0.4, linewidth = 0.4, show.legend = FALSE)
    }
  )
}

gg_marks <- function(marks) {
  if (is.null(marks)) {
    return(NULL)
  }
  list(
    ggplot2::geom_point(data = marks, size = 2.5, show.legend = FALSE),
    ggplot2::geom_text(
      ggplot2::aes(label = .data$text),
      marks,
      hjust = -0.45,
      vjust = 1.5,
      size = 3.3,
      colour = "black"
    )
  )
}

gg_theme <- function() {
  ggplot2::theme_bw() +
    ggplot2::theme(
      panel.grid.minor = ggplot2::element_blank(),
      legend.background = ggplot2::element_blank(),
      legend.key = ggplot2::element_blank(),
      legend.key.height = ggplot2::unit(1, "lines")
    )
}

# ggplot2 3.5 renamed the setting.
gg_legend_inside <- function() {
  corner <- c(0.99, 0.01)
  where <- if (utils::packageVersion("ggplot2") < "3.5.0") {
    list(legend.position = corner)
  } else {
    list(legend.position = "inside", legend.position.inside = corner)
  }
  do.call(ggplot2::theme, c(where, list(legend.justification = c(1, 0))))
}
