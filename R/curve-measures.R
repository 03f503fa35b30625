# What coords() can report of a point, under pROC's names. `se` and `sp` are its rates, `n` and `m`
# the numbers of controls and cases, `p` the prevalence and `r` the weight of specificity.
# Every measure moves the same way with both rates, which ci.coords() relies on.
measures <- alist(
  threshold = threshold,
  specificity = sp,
  sensitivity = se,
  accuracy = p * se + (1 - p) * sp,
  tn = n * sp,
  tp = m * se,
  fn = m - m * se,
  fp = n - n * sp,
  npv = share((1 - p) * sp, p * (1 - se)),
  ppv = share(p * se, (1 - p) * (1 - sp)),
  fdr = share((1 - p) * (1 - sp), p * se),
  fpr = 1 - sp,
  tpr = se,
  tnr = sp,
  fnr = 1 - se,
  `1-specificity` = 1 - sp,
  `1-sensitivity` = 1 - se,
  `1-accuracy` = p * (1 - se) + (1 - p) * (1 - sp),
  `1-npv` = share(p * (1 - se), (1 - p) * sp),
  `1-ppv` = share((1 - p) * (1 - sp), p * se),
  precision = share(p * se, (1 - p) * (1 - sp)),
  recall = se,
  lr_pos = ratio(se, 1 - sp),
  lr_neg = ratio(1 - se, sp),
  youden = se + r * sp,
  closest.topleft = (1 - se)^2 + r * (1 - sp)^2
)

ratio <- function(above, below) {
  nan_as_na(above / below)
}

share <- function(part, rest) {
  ratio(part, part + rest)
}

check_measures <- function(ret) {
  if (identical(ret, "all")) {
    return(names(measures))
  }
  if (is.character(ret)) {
    ret[ret == "t"] <- "threshold"
  }
  check_choices(ret, names(measures), "ret")
}

measure_context <- function(fit, query, prevalence) {
  sizes <- fit$empirical$sizes
  p <- if (is.null(prevalence)) {
    sizes[2] / sum(sizes)
  } else {
    check_probability(prevalence, "prevalence")
  }
  list(n = sizes[1], m = sizes[2], p = p, r = query$weight)
}

measure <- function(points, ret, context) {
  rates <- list(threshold = points$threshold, se = points$sensitivity, sp = points$specificity)
  lapply(measures[ret], eval, c(rates, context), environment(measure))
}
