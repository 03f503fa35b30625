# The ovarian analysis of Zhao (2018), section 5.

library(concaveroc)
set.seed(1)

fit <- roc_bcr(status ~ expression, data = ovarian)
print(summary(fit))
cat("\n")
print(ci.sp(fit, 0.95))
cat("\n")
curves <- roc_compare(roc_empirical(fit), roc_tcr(fit), fit, roc_scr(fit), sensitivity = 0.95)
print(curves)

png("out/ovarian.png", width = 5.5, height = 5.5, units = "in", res = 110)
par(mar = c(4.5, 4.5, 1, 1))
plot(curves)
invisible(dev.off())
cat("\nThe plot is in out/ovarian.png\n")
