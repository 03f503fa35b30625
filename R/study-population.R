#' A distribution of scores, for a simulation
#'
#' Names a distribution as R does, with the arguments of its `q*()` function.
#'
#' The normal, lognormal, logistic, gamma, exponential, beta, Weibull, t and uniform distributions,
#' and mixtures of them, are drawn in Rust. Any other for which `p*()` and `q*()` functions can be
#' found works too, and is drawn by inversion in R. It may be continuous, or discrete on the whole
#' numbers. The variables and functions that your own `p*()` and `q*()` use are copied when the
#' population is made.
#'
#' @param family A string: R's name, such as `"norm"`, `"gamma"` or `"pois"`; one of `"normal"`,
#'   `"lognormal"`, `"logistic"`, `"exponential"` and `"uniform"`; or `"mixture"`.
#' @param ... The parameters, one number each. For a mixture, its component populations.
#' @param weights For a mixture, a numeric vector of the components' shares. The default is equal
#'   shares.
#' @return An object of class `concaveroc_population`, for [roc_scenario()].
#' @examples
#' population("gamma", shape = 4, rate = 1.5)
#' population("mixture", population("norm"), population("norm", mean = 3), weights = c(0.7, 0.3))
#' @export
population <- function(family, ..., weights = NULL) {
  check_given(missing(family), "family")
  if (!rlang::is_string(family) || !nzchar(family)) {
    refuse(family, "family", "a distribution's name")
  }
  if (family == "mixture") {
    return(new_mixture(list(...), weights))
  }
  if (!is.null(weights)) {
    check_dots(weights = weights)
  }
  long <- c(
    normal = "norm",
    lognormal = "lnorm",
    logistic = "logis",
    exponential = "exp",
    uniform = "unif"
  )
  if (tolower(family) %in% c(names(long), names(native_parameters))) {
    family <- tolower(family)
  }
  if (family %in% names(long)) {
    family <- long[[family]]
  }
  find <- function(name, frame) {
    get0(name, frame, mode = "function") %||%
      get0(name, asNamespace("stats"), mode = "function") %||%
      abort(
        "population",
        "There is no function `",
        name,
        "()`, so ",
        quoted(family),
        " is not a distribution."
      )
  }
  functions <- lapply(c(p = paste0("p", family), q = paste0("q", family)), find, parent.frame())
  new_population(family, lapply(functions, self_contained), list(...))
}

# A user's function with its own copy of everything that it refers to. Global variables do not
# travel with a function to a worker, where the same names can mean something else.
self_contained <- function(f, copies = utils::hashtab("address")) {
  if (!is.function(f) || is.primitive(f) || isNamespace(environment(f))) {
    return(f)
  }
  if (is.null(copies[[f]])) {
    from <- environment(f)
    own <- new.env(parent = from)
    copies[[f]] <- `environment<-`(f, own)
    used <- suppressWarnings(codetools::findGlobals(f, merge = FALSE))
    values <- c(
      mget(used$functions, from, "function", list(NULL), TRUE),
      mget(used$variables, from, "any", list(NULL), TRUE)
    )
    for (i in which(vapply(names(values), exists, NA, from))) {
      own[[names(values)[i]]] <- self_contained(values[[i]], copies)
    }
  }
  copies[[f]]
}

# From R's arguments, with R's defaults, to the parameters that the core reads.
native_parameters <- list(
  norm = function(mean = 0, sd = 1) c(mean, sd),
  lnorm = function(meanlog = 0, sdlog = 1) c(meanlog, sdlog),
  logis = function(location = 0, scale = 1) c(location, scale),
  gamma = function(shape, rate = 1, scale = 1 / rate) c(shape, scale),
  exp = function(rate = 1) rate,
  beta = function(shape1, shape2) c(shape1, shape2),
  weibull = function(shape, scale = 1) c(shape, scale),
  t = function(df) df,
  unif = function(min = 0, max = 1) c(min, max)
)

new_population <- function(family, functions, args) {
  args <- lapply(args, check_numbers, "each parameter", "one number", is.numeric, 1)
  shown <- paste0(sub("(.)$", "\\1 = ", rlang::names2(args)), signif(as.double(args), 4))
  label <- paste0(family, "(", paste(shown, collapse = ", "), ")")
  x <- structure(
    c(functions, list(family = family, args = args, label = label)),
    class = "concaveroc_population"
  )
  invalid <- function(why) abort("population", label, " is not a distribution: ", why)
  shares <- c(0.1234, 0.5, 0.8765)
  tried <- function(code) {
    value <- tryCatch(code, error = identity, warning = identity)
    if (inherits(value, "condition")) invalid(conditionMessage(value)) else value
  }
  probe <- tried(quantile_of(x, shares))
  if (!is.numeric(probe) || length(probe) != 3 || !all(is.finite(probe)) || is.unsorted(probe)) {
    invalid("its quantiles are not finite and rising.")
  }
  x$discrete <- all(probe == round(probe)) && any(tried(cdf_of(x, probe)) > shares + 1e-6)
  if (probe[1] < probe[3]) {
    x$native <- native_form(x)
  }
  x
}

# NULL if the core can't draw this population, as when it has an argument such as `ncp`.
native_form <- function(x) {
  native <- native_parameters[[x$family]]
  if (is.null(native) || !identical(x$q, get(paste0("q", x$family), asNamespace("stats")))) {
    return(NULL)
  }
  parameters <- tryCatch(do.call(native, x$args), error = function(e) NA)
  if (all(is.finite(parameters))) list(family = x$family, parameters = parameters)
}

new_mixture <- function(components, weights) {
  if (length(components) == 1 && !is.object(components[[1]])) {
    components <- as.list(components[[1]])
  }
  if (length(components) == 0) {
    abort("population", "A mixture needs at least one component.")
  }
  components <- unname(lapply(components, check_population, "each component"))
  weights <- check_numbers(
    weights %||% rep(1, length(components)),
    "weights",
    "a positive share for each component",
    function(x) x > 0 & x < 1e100,
    length(components)
  )
  weights <- weights / sum(weights)
  natives <- lapply(components, `[[`, "native")
  structure(
    class = "concaveroc_population",
    list(
      family = "mixture",
      components = components,
      weights = weights,
      label = paste(signif(weights, 3), vapply(components, `[[`, "", "label"), collapse = " + "),
      native = if (all(lengths(natives) > 0)) {
        list(family = "mixture", parameters = weights, components = natives)
      }
    )
  )
}

check_population <- function(x, name) {
  if (!inherits(x, "concaveroc_population")) {
    refuse(x, name, "a `population()`")
  }
  x
}

#' @export
print.concaveroc_population <- function(x, ...) {
  writeLines(paste("Population:", x$label))
  invisible(x)
}

# The probability of a score of at most `at`, or if `strict` of one below it.
cdf_of <- function(x, at, strict = FALSE) {
  if (x$family == "mixture") {
    return(Reduce(
      `+`,
      Map(function(part, w) w * cdf_of(part, at, strict), x$components, x$weights)
    ))
  }
  # R's discrete distribution functions round near a whole number.
  if (isTRUE(x$discrete)) {
    at <- if (strict) ceiling(at) - 1 else floor(at)
  }
  do.call(x$p, c(list(at), x$args))
}

quantile_of <- function(x, p) {
  if (x$family != "mixture") {
    return(do.call(x$q, c(list(p), x$args)))
  }
  # Bisection between the components' own quantiles, which ends exactly on a point mass.
  parts <- lapply(x$components, quantile_of, p)
  high <- do.call(pmax, parts)
  low <- do.call(pmin, parts)
  reached <- cdf_of(x, low) >= p
  high[reached] <- low[reached]
  for (step in 1:80) {
    middle <- (low + high) / 2
    reached <- cdf_of(x, middle) >= p
    high[which(reached)] <- middle[which(reached)]
    low[which(!reached)] <- middle[which(!reached)]
  }
  ifelse(floor(high) > low, floor(high), high)
}

# Turns uniform draws into scores. In a mixture, one draw picks the component and then the score.
draw_from <- function(x, uniforms) {
  if (x$family != "mixture") {
    return(as.double(quantile_of(x, uniforms)))
  }
  starts <- cumsum(x$weights) - x$weights
  rows <- split(
    seq_along(uniforms),
    factor(findInterval(uniforms, starts[-1]), seq_along(starts) - 1)
  )
  draw <- function(part, rows, start, weight) {
    draw_from(part, pmin((uniforms[rows] - start) / weight, 1))
  }
  replace(uniforms, unlist(rows), unlist(Map(draw, x$components, rows, starts, x$weights)))
}
