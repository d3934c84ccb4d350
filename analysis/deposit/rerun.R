# Recomputes every confirmatory number from data/, and compares it with the one that was reported.
# It needs R 4.1 or newer, and lme4:    Rscript rerun.R
#
# claims.csv says what is tested. reported.csv holds the reported numbers, and is read only to compare.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script)) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."

read <- function(file) {
  # Everything is read as text, and only an empty cell is missing: NA can be a word.
  table <- read.csv(file.path(folder, file), colClasses = "character", na.strings = "",
                    encoding = "UTF-8", check.names = FALSE)
  names(table)[1] <- sub("^[^a-z]+", "", names(table)[1], useBytes = TRUE)  # the byte order mark
  table
}

people <- read("data/participants.csv")
if (file.exists(file.path(folder, "other_tasks.csv"))) {
  people <- people[!people$design %in% read("other_tasks.csv")$design, ]
}
trials <- read("data/trials.csv")
claims <- read("claims.csv")
trials[setdiff(c("choice", "intent", "interrupted"), names(trials))] <- NA
for (name in c("trial", "correct", "chose_weak", "regret", "rt_ms")) trials[[name]] <- as.numeric(trials[[name]])
for (name in c("alpha", "bound", "original_t")) claims[[name]] <- as.numeric(claims[[name]])
trials$condition <- people$condition[match(trials$participant, people$participant)]

# A trial that a hard deadline ended has no choice. It adds to regret, but is no part of accuracy.
trials$right <- ifelse(is.na(trials$chose_weak), NA, trials$correct)
trials <- trials[order(trials$participant, trials$trial), ]

trials_of <- function(sample) {
  kept <- is.na(people$exclusion) | (sample == "without_exclusions" & people$restorable == "1")
  trials[trials$participant %in% people$participant[kept], ]
}

in_block <- function(answers, block) {
  if (is.na(block)) return(answers)
  answers <- answers[answers$block == block, ]
  answers$trial <- ave(answers$trial, answers$participant, FUN = seq_along)
  answers
}

# ---- One value per participant ----

change_at <- function(own, block) {
  # Ten trials on each side of the boundary, or as many as the shorter of the two blocks has.
  first <- match(block, own$block)
  if (is.na(first) || first == 1) return(NA)
  window <- seq_len(min(10, sum(own$block == block), sum(own$block == own$block[first - 1])))
  mean(own$right[first - 1 + window], na.rm = TRUE) - mean(own$right[first - window], na.rm = TRUE)
}

measure <- function(answers, name, block) {
  if (!startsWith(name, "change")) answers <- in_block(answers, block)
  # Regret is a count, so quizzes of unlike length are compared on the trials that everyone had.
  shared <- seq_len(min(table(answers$participant)))
  value <- function(own) {
    timed <- own$timed_out == "0" & !own$interrupted %in% "1"
    countered <- own$intent != own$choice
    accuracy <- \(where = TRUE) mean(own$right[where], na.rm = TRUE)
    switch(name,
      regret = sum(own$regret[shared]),
      slope = cov(shared, cumsum(own$regret[shared])) / var(shared),
      rt = mean(own$rt_ms[timed], na.rm = TRUE),
      accuracy = accuracy(),
      chance = accuracy() - 0.5,
      timeouts = mean(is.na(own$right)),
      gain = accuracy(own$trial > mean(own$trial)) - accuracy(own$trial < mean(own$trial)),
      change = , change_difference = change_at(own, block),
      countered = mean(countered, na.rm = TRUE),
      # A mark that decided the reward is no report of an impulse.
      strong_intent = mean((countered == (own$chose_weak == 1))[own$by_mark == "0"], na.rm = TRUE) - 0.5)
  }
  each <- split(answers, answers$participant)
  na.omit(data.frame(condition = sapply(each, \(own) own$condition[1]), value = sapply(each, value)))
}

# ---- The t test of one claim ----

noncentral <- function(t, df, shift) {
  # pt() only approximates beyond 37, and warns far out in the tails, where it is 0 or 1 to many places.
  if (abs(shift) < 37) return(suppressWarnings(pt(t, df, shift)))
  integrate(\(z) dnorm(z) * pnorm(t * sqrt(qchisq(pnorm(z), df) / df) - shift), -8, 8, rel.tol = 1e-9)$value
}

bayes_factor <- function(t, df, n) {
  # Rouder et al. (2009): a Cauchy prior of scale sqrt(2) / 2 on d. The integral is over u = log(g).
  log_ratio <- function(u) {
    spread <- sqrt(1 + n * exp(u))
    dt(t / spread, df, log = TRUE) - log(spread) - dt(t, df, log = TRUE) +
      dgamma(exp(-u), shape = 1 / 2, rate = 1 / 4, log = TRUE) - u
  }
  peak <- optimize(log_ratio, c(-15, 40), maximum = TRUE)$objective
  min(1e300, exp(peak) * integrate(\(u) exp(log_ratio(u) - peak), -15, 65, rel.tol = 1e-10)$value)
}

test_claim <- function(claim) {
  values <- measure(trials_of(claim$sample), claim$measure, claim$block)
  a <- values$value[is.na(claim$a) | values$condition == claim$a]
  b <- if (!is.na(claim$b)) values$value[values$condition == claim$b]
  pooled <- t.test(a, b, var.equal = TRUE)
  test <- if (claim$variances == "unequal") t.test(a, b) else pooled
  t <- unname(pooled$statistic)
  df <- unname(pooled$parameter)
  n <- if (is.null(b)) length(a) else 1 / (1 / length(a) + 1 / length(b))
  limit <- \(level) uniroot(\(x) noncentral(t, df, x) - level, t + c(-1, 1), extendInt = "downX", tol = 1e-10)$root

  is_published <- claim$family == "replication"
  bound <- if (is_published) power.t.test(n = 55, power = 1 / 3, strict = TRUE, tol = 1e-10)$delta else claim$bound
  toward <- switch(claim$direction, positive = t, negative = -t, either = abs(t))
  one_sided <- if (toward > 0) test$p.value / 2 else 1 - test$p.value / 2
  data.frame(
    claim[c("family", "name", "sample", "alpha")], as_claimed = toward > 0,
    n = length(c(a, b)), t = unname(test$statistic), df = unname(test$parameter),
    d = t / sqrt(n), d_low = limit(0.975) / sqrt(n), d_high = limit(0.025) / sqrt(n),
    p = if (is_published || claim$direction == "either") test$p.value else one_sided,
    p_two_sided = test$p.value, p_smaller = noncentral(toward, df, bound * sqrt(n)),
    original_d = claim$original_t * sqrt(2 / 55), d33 = bound, bf10 = bayes_factor(t, df, n))
}

# ---- The verdicts of one family, with each of the three tests adjusted by Holm's method ----

judge <- function(family) {
  tests <- do.call(rbind, lapply(seq_len(nrow(family)), \(row) test_claim(family[row, ])))
  for (p in c("p", "p_two_sided", "p_smaller")) tests[[paste0(p, "_holm")]] <- p.adjust(tests[[p]], "holm")
  tests$verdict <- with(tests,
    ifelse(as_claimed & p_holm < alpha, "found",
    ifelse(!as_claimed & p_two_sided_holm < alpha, "reversed",
    ifelse(p_smaller_holm < alpha, "absent", "undecided"))))
  tests
}

# ---- The mixed model, of the whole quiz or of one block ----

fit_mixed <- function(pairs) {
  answers <- in_block(trials_of("analysed"), pairs$block[1])
  answers$t <- (answers$trial - (1 + max(answers$trial)) / 2) / 10
  conditions <- unique(c(pairs$a, pairs$b))
  answers <- answers[answers$condition %in% conditions & !is.na(answers$right), ]
  answers$condition <- factor(match(answers$condition, conditions))
  answers$cue <- factor(match(answers$cue, answers$cue))
  message("Fitting the mixed model. This can take minutes.")
  model <- lme4::glmer(correct ~ condition * t + (1 + t | participant) + (1 | cue) + (1 | cue:condition),
                       answers, binomial, lme4::glmerControl("bobyqa", tolPwrss = 1e-10))
  beta <- lme4::fixef(model)
  # The intercept is followed by each later condition's difference from the first.
  against_first <- \(name) seq_along(beta) == match(name, conditions) & name != conditions[1]
  weights <- mapply(\(a, b) against_first(a) - against_first(b), pairs$a, pairs$b, USE.NAMES = FALSE)
  log_odds <- drop(beta %*% weights)
  errors <- \(hessian) {
    covariance <- suppressWarnings(vcov(model, use.hessian = hessian))
    sqrt(diag(t(weights) %*% as.matrix(covariance) %*% weights))
  }
  # lme4's numerical Hessian can break down near a singular fit. Its other estimate is a few percent off.
  broken <- !isTRUE(all(abs(log(errors(TRUE) / errors(FALSE))) < log(1.5)))
  if (broken) message("lme4's Hessian is unusable here, so this model is compared to within 5% only.")
  z <- log_odds / errors(!broken)
  p <- 2 * pnorm(-abs(z))
  # Two programs that search for a maximum stop at slightly different places.
  data.frame(pairs[c("family", "name", "sample")], log_odds, z, p, p_holm = p.adjust(p, "holm"),
             tolerance = if (broken) 5e-2 else 5e-3)
}

# ---- The comparison ----

reported <- read("reported.csv")
differing <- 0
is_mixed <- claims$family == "mixed"
for (family in split(claims, paste(is_mixed, claims$sample, claims$family, ifelse(is_mixed, claims$block, "")))) {
  results <- if (family$family[1] == "mixed") fit_mixed(family) else judge(family)
  tolerance <- if (is.null(results$tolerance)) 1e-5 else results$tolerance[1]
  for (row in seq_len(nrow(results))) {
    result <- results[row, ]
    due <- subset(reported, family == result$family & name == result$name & sample == result$sample)
    cat(sprintf("\n%s: %s (%s)\n%-18s %13s %13s\n", result$family, result$name, result$sample, "", "R", "reported"))
    for (i in seq_len(nrow(due))) {
      found <- result[[due$quantity[i]]]
      given <- if (is.numeric(found)) as.numeric(due$value[i]) else due$value[i]
      same <- if (is.numeric(found)) abs(found - given) <= tolerance * max(1, abs(given)) else found == given
      differing <- differing + !isTRUE(same)
      cat(sprintf("  %-16s %13s %13s%s\n", due$quantity[i], format(found, digits = 6), format(given, digits = 6),
                  if (isTRUE(same)) "" else "  DIFFERS"))
    }
  }
}
if (differing) stop(differing, " of ", nrow(reported), " values differ from those reported.", call. = FALSE)
if (!nrow(reported)) cat("These data allow no confirmatory test, so there is nothing to recompute.\n")
if (nrow(reported)) cat("\nAll", nrow(reported), "values agree with those reported.\n")
