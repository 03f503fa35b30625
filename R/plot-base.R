#' Plot curves
#'
#' `plot()` draws sensitivity against 1 - specificity on a square panel, with the diagonal, and the
#' AUC in the legend. `lines()` adds a curve to that plot or to one of pROC's, whose reversed axis
#' it detects. A curve of very many points is thinned to within 1/2000 of the panel.
#'
#' @param x A fit, a list of fits from a formula, or a [roc_compare()] table.
#' @param type A string: `"roc"`, or for a binormal, kernel or log-concave fit `"density"`, which
#'   shows the two fitted densities over histograms of the data.
#' @param band A string: `"none"`, or a `"pointwise"` or `"simultaneous"` band of
#'   [default intervals][ci.auc.concaveroc].
#' @param threshold `NULL`, `"best"`, or thresholds to mark.
#' @param empirical A flag: draw the empirical steps faintly behind a fitted curve? By default they
#'   are drawn if the plot has one marker.
#' @param conf.level The band's confidence level, a number between 0 and 1.
#' @param col,lty,lwd Colours, line types and widths, recycled over the curves.
#' @param legend A flag: draw the legend?
#' @param add A flag: add to the current plot?
#' @param ... Graphical parameters, such as `main`, for [graphics::plot.default()] or
#'   [graphics::lines()].
#' @return `x`, invisibly.
#' @seealso [ggroc()][ggroc.concaveroc] for the same plots in ggplot2.
#' @examples
#' fit <- roc_scr(status ~ expression, data = ovarian)
#' plot(fit, band = "pointwise", threshold = "best")
#'
#' plot(pROC::roc(ovarian$status, ovarian$expression, quiet = TRUE))
#' lines(fit)
#'
#' plot(roc_logconcave(fit), type = "density")
#' @export
plot.concaveroc <- function(
  x,
  type = c("roc", "density"),
  ...,
  band = c("none", "pointwise", "simultaneous"),
  threshold = NULL,
  empirical = NULL,
  conf.level = 0.95,
  col = NULL,
  lty = NULL,
  lwd = 2,
  legend = TRUE,
  add = FALSE
) {
  legend <- check_flag(legend, "legend")
  if (check_choice(type, c("roc", "density"), "type") == "density") {
    plot_densities(check_fit(x, "x"), col, lwd, legend, ...)
    return(invisible(x))
  }
  add <- check_flag(add, "add")
  layers <- roc_layers(curves_of(x), band, threshold, empirical %||% if (add) FALSE, conf.level)
  n <- length(layers$labels)
  style <- list(
    col = rep_len(col %||% layers$style$col, n),
    lty = rep_len(lty %||% layers$style$lty, n),
    lwd = rep_len(lwd, n)
  )
  drawing({
    if (!add) {
      roc_panel(...)
    }
    draw_layers(layers, style)
    if (legend && !add) draw_legend("bottomright", layers$labels, style)
  })
  invisible(x)
}

#' @export
plot.concaveroc_list <- plot.concaveroc

#' @export
plot.concaveroc_comparison <- plot.concaveroc

#' @rdname plot.concaveroc
#' @export
lines.concaveroc <- function(x, ..., col = "#D55E00", lwd = 2) {
  drawing(draw_path(thinned(check_fit(x, "x")), col = col, lwd = lwd, ...))
  invisible(x)
}

# Graphical parameters are left to base graphics to check.
drawing <- function(code) {
  withCallingHandlers(code, error = function(e) reclass(e, "plot", "Can't draw: "))
}

roc_panel <- function(
  ...,
  xlab = x_title(),
  ylab = "Sensitivity",
  xlim = 0:1,
  ylim = 0:1,
  las = 1
) {
  old <- graphics::par(pty = "s")
  on.exit(graphics::par(old))
  graphics::plot(NA, xlim = xlim, ylim = ylim, xlab = xlab, ylab = ylab, las = las, ...)
  graphics::segments(0, 0, 1, 1, col = "grey60", lty = "dashed")
}

# pROC's plots have specificity on a reversed axis, in fractions or in percent.
on_panel <- function(fpr, sensitivity) {
  limits <- graphics::par("usr")
  if (limits[1] < limits[2]) {
    return(list(x = fpr, y = sensitivity))
  }
  scale <- if (limits[4] > 10) 100 else 1
  list(x = scale * (1 - fpr), y = scale * sensitivity)
}

draw_path <- function(path, ...) {
  graphics::lines(on_panel(path$fpr, path$sensitivity), ...)
}

draw_layers <- function(layers, style) {
  each <- function(layer, draw) {
    for (i in unique(as.integer(layer$curve))) {
      draw(layer[as.integer(layer$curve) == i, ], i)
    }
  }
  faint <- function(i, alpha) grDevices::adjustcolor(style$col[i], alpha)
  each(layers$bands, function(band, i) {
    outline <- on_panel(c(band$fpr, rev(band$fpr)), c(band$lower, rev(band$upper)))
    graphics::polygon(outline, col = faint(i, 0.15), border = NA)
  })
  each(layers$steps, function(path, i) draw_path(path, col = faint(i, 0.4)))
  each(layers$lines, function(path, i) {
    draw_path(path, col = style$col[i], lty = style$lty[i], lwd = style$lwd[i])
  })
  each(layers$marks, function(mark, i) {
    at <- on_panel(mark$fpr, mark$sensitivity)
    graphics::points(at, pch = 21, bg = style$col[i], col = "white", cex = 1.4)
    graphics::text(at, labels = mark$text, adj = c(-0.45, 1.5), cex = 0.85)
  })
}

draw_legend <- function(where, labels, style) {
  legend <- function(...) {
    do.call(graphics::legend, c(list(where, legend = labels, bty = "n", ...), style))
  }
  cex <- 0.85
  if (where == "bottomright") {
    # Shrink it, within reason, until it fits under the diagonal.
    box <- legend(cex = cex, plot = FALSE)$rect
    cex <- min(cex, max(0.6, cex * abs(diff(graphics::par("usr")[3:4])) / (abs(box$w) + box$h)))
  }
  legend(cex = cex)
}
