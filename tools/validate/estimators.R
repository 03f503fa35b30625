# SCR's error beside the other estimators', and the level and power of concavity_test().

source("tools/validate/cells.R")
set.seed(3)

errors <- function(family, scenarios, n, estimators, reps) {
  study <- roc_study(scenarios, n, estimators, "ase", reps = reps, interval = "none")
  data.frame(family, study[c("scenario", "estimator", "n_cases", "n_controls")], error = study$mean)
}

paper <- concaveroc:::smoothing_scenarios()
names(paper) <- c("1: normal", "2: gamma v normal", "3: gamma", "4: exponential", "5: logistic")
seven <- c(
  "binormal",
  paste0("kernel_", c("gaussian", "epanechnikov", "rectangular", "triangular")),
  "logconcave",
  "logconcave_smooth"
)
# No constant or design choice of SCR may rest on these.
pgumbel <- function(q, shift) exp(-exp(shift - q))
qgumbel <- function(p, shift) shift - log(-log(p))
psecant <- function(q, shift) 2 / pi * atan(exp(q - shift))
qsecant <- function(p, shift) shift + log(tan(pi * p / 2))
held_out <- list(
  `45% N(2.2,1) v N(0,1)` = roc_scenario(partly_affected(0.45, 2.2), normal),
  `75% N(2.7,1) v N(0,1)` = roc_scenario(partly_affected(0.75, 2.7), normal),
  `85% v 8% N(2.2,1)` = roc_scenario(partly_affected(0.85, 2.2), partly_affected(0.08, 2.2)),
  `Poisson(6) v Poisson(3)` = roc_scenario(population("pois", 6), population("pois", 3)),
  `Gamma(2), scale 1.4 v 1` = roc_scenario(
    population("gamma", 2, scale = 1.4),
    population("gamma", 2)
  ),
  `Gamma(6), scale 3 v 1` = roc_scenario(population("gamma", 6, scale = 3), population("gamma", 6)),
  `Gumbel, shift 1.3` = roc_scenario(population("gumbel", 1.3), population("gumbel", 0)),
  `Hyperbolic secant, shift 1.6` = roc_scenario(population("secant", 1.6), population("secant", 0)),
  `Beta(3,2) v Beta(2,3)` = roc_scenario(population("beta", 3, 2), population("beta", 2, 3)),
  `Uniform, shift 0.5` = roc_scenario(population("unif", 0.5, 1.5), population("unif"))
)
hard <- list(
  `Uniform, shift 0.4` = roc_scenario(population("unif", 0.4, 1.4), population("unif")),
  `Exponential, mean 10 v 1` = roc_scenario(population("exp", 0.1), population("exp")),
  `Diagonal` = roc_scenario(normal, normal)
)
n <- c(20, 50, 100, 200)
more <- data.frame(n_cases = c(20, 50, 100, 15, 10000), n_controls = c(20, 50, 100, 150, 10000))
table <- rbind(
  errors("main", c(paper[-2], thesis[3]), n, c("empirical", "scr", "tcr", "bcr", seven), 4000),
  errors("not concave", paper[2], n, c("empirical", "scr", "tcr", "bcr", seven), 2000),
  errors("held out", held_out, more, c("empirical", "scr"), 2000),
  errors("hard", hard, more, c("empirical", "scr"), 2000)
)
keep(table, "errors")

wide <- function(family) {
  rows <- table[table$family == family, ]
  as.data.frame(tapply(
    rows$error,
    list(paste(rows$scenario, rows$n_cases), rows$estimator),
    identity
  ))
}
main <- wide("main")
report("SCR over empirical, worst main cell", max(main$scr / main$empirical), at_most = 0.7)
report(
  "SCR over the best of seven, geometric mean",
  exp(mean(log(main$scr / do.call(pmin, main[seven])))),
  at_most = 0.9
)
ratio <- with(wide("held out"), scr / empirical)
large <- endsWith(rownames(wide("held out")), " 10000")
report("SCR over empirical, worst held-out cell", max(ratio[!large]), at_most = 0.85)
report("SCR over empirical, held-out geometric mean", exp(mean(log(ratio[!large]))), at_most = 0.62)
report("SCR over empirical, worst at n = 10,000", max(ratio[large]), at_most = 1.1)

curves <- c(
  hard[3],
  thesis[c(2, 4, 5)],
  others[4:5],
  hard[1],
  paper[2],
  list(`N(1, sd 3) v N(0,1)` = roc_scenario(population("norm", 1, 3), normal))
)
cells <- expand.grid(scenario = names(curves), n = n, stringsAsFactors = FALSE)
rejection <- function(name, n) {
  draw <- function(group) concaveroc:::draw_from(curves[[name]][[group]], stats::runif(n))
  fit <- function() {
    roc_empirical(controls = draw("controls"), cases = draw("cases"), direction = "<")
  }
  mean(replicate(2000, concavity_test(fit(), boot.n = 399)$p.value <= 0.05))
}
cells$concave <- cells$scenario %in% names(curves)[1:7]
cells$rejected <- mapply(rejection, cells$scenario, cells$n)
keep(cells, "concavity")
report("Concavity test, highest level", max(cells$rejected[cells$concave]), at_most = 0.06)
report(
  "Concavity test, power on N(1, sd 3) at n = 100",
  cells$rejected[cells$scenario == names(curves)[9] & cells$n == 100],
  0.8
)
