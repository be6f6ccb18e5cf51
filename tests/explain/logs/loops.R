# Loops in R on iris, right and wrong. The argument names the one to run.
X <- cbind(1, iris$Sepal.Length)
y <- iris$Petal.Length
name <- commandArgs(trailingOnly = TRUE)
if (name == "scaled") X[, 2] <- scale(X[, 2])
theta <- c(0.3, -0.2)
for (i in 1:30) {
  gradient <- function() t(X) %*% (X %*% theta - y) / nrow(X)
  if (name == "sequential_update") {
    for (j in 1:2) theta[j] <- theta[j] - 0.01 * gradient()[j]
  } else if (name == "missing_x") {
    theta <- theta - 0.01 * mean(X %*% theta - y)
  } else {
    theta <- theta - 0.01 * drop(gradient())
  }
  if (name == "scaled") print(theta) else cat("iteration", i, ":", theta, "cost", mean((X %*% theta - y)^2), "\n")
}
