labelled <- function(first, second) factor(y, 0:1, c(first, second))

test_that("labels that say the order is wrong are an error that shows the levels to add", {
  wrong <- list(
    c("case", "control"),
    c("Disease", "Healthy"),
    c("event", "none"),
    c("Yes", "No"),
    c("Y", "N"),
    c("AD", "Controls"),
    c("diabetic", "non-diabetic"),
    c("Cancer", "No cancer"),
    c("+", "-"),
    c("disease", "disease-free"),
    c("Non-survivor", "Survivor"),
    c("TRUE", "FALSE"),
    c("ill", "other")
  )
  for (labels in wrong) {
    outcome <- labelled(labels[1], labels[2])
    code <- deparse(rev(labels))
    expect_refusal(roc_bcr(outcome, c(b, a)), "outcome", paste("levels =", code))
    expect_refusal(roc_screen(outcome, cbind(c(b, a))), "outcome", paste("levels =", code))
    expect_equal(auc(roc_empirical(outcome, c(b, a), levels = rev(labels))), 30 / 36)
    expect_identical(roc_empirical(outcome, c(a, b), levels = labels)$levels, labels)
    expect_identical(roc_empirical(labelled(labels[2], labels[1]), c(a, b))$levels, rev(labels))
  }
  for (labels in list(
    c("Good", "Poor"),
    c("A", "B"),
    c("mild disease", "severe disease"),
    c("N", "T")
  )) {
    expect_silent(roc_bcr(labelled(labels[1], labels[2]), c(a, b)))
  }
})

test_that("SPSS's 1 = Yes, 2 = No needs levels", {
  skip_if_not_installed("haven")
  outcome <- haven::labelled(2 - y, c(Yes = 1, No = 2))
  expect_refusal(roc_bcr(outcome, c(a, b)), "outcome", "levels = c(\"No\", \"Yes\")")
  expect_equal(auc(roc_empirical(outcome, c(a, b), levels = c("No", "Yes"))), 30 / 36)
})

test_that("a reversed marker's error offers levels first if the outcome has labels", {
  outcome <- rep(0:1, each = 20)
  message_of <- function(outcome) {
    conditionMessage(tryCatch(roc_bcr(outcome, 40:1), error = identity))
  }
  expect_match(message_of(factor(outcome, 0:1, c("A", "B"))), "levels = c..B., .A.*direction = .>")
  expect_match(message_of(outcome), "direction = .>.*levels =")
})

test_that("each marker can have its own direction", {
  data <- data.frame(y, up = c(a, b), down = -c(a, b))
  for (direction in list(c("<", ">"), c(down = ">", up = "<"), c(down = ">"))) {
    expect_equal(glance(roc_empirical(y ~ up + down, data, direction = direction))$auc, c(5, 5) / 6)
  }
  screen <- roc_screen(labelled("well", "ill"), data[-1], direction = c(">", "auto"))
  expect_equal(screen$empirical_auc, c(1, 5) / 6)
  expect_identical(screen$cases, c("ill", "ill"))
  expect_refusal(
    roc_bcr(y ~ up + down, data, direction = c("<", ">", "<")),
    "argument",
    "2 markers"
  )
  expect_refusal(roc_bcr(y ~ up + down, data, direction = c(dwn = ">")), "argument", "dwn")
})
