//! The concave curves on which SCR's constants are tuned.

use crate::normal;

type Survival = Box<dyn Fn(f64) -> f64>;

/// Two populations, as the shares of controls and of cases above each score.
pub struct Family {
    pub name: &'static str,
    /// Scores outside this range are negligible.
    pub range: [f64; 2],
    /// Whether scores are rounded up to whole numbers.
    pub rounded: bool,
    pub survival: [Survival; 2],
}

fn family(name: &'static str, range: [f64; 2], cases: Survival, controls: Survival) -> Family {
    Family {
        name,
        range,
        rounded: false,
        survival: [controls, cases],
    }
}

fn rounded(family: Family) -> Family {
    Family {
        rounded: true,
        ..family
    }
}

/// A share are `N(mean, 1)`, and the rest `N(0, 1)`.
fn affected(share: f64, mean: f64) -> Survival {
    Box::new(move |x| share * normal::cdf(mean - x) + (1.0 - share) * normal::cdf(-x))
}

fn normal(name: &'static str, share: f64, mean: f64) -> Family {
    family(name, [-6.0, 9.0], affected(share, mean), affected(0.0, 0.0))
}

fn shift(name: &'static str, range: [f64; 2], by: f64, survival: fn(f64) -> f64) -> Family {
    let cases = Box::new(move |x| survival(x - by));
    family(name, range, cases, Box::new(survival))
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + x.exp())
}

fn laplace(x: f64) -> f64 {
    0.5 - 0.5 * x.signum() * (1.0 - (-x.abs()).exp())
}

fn uniform(x: f64) -> f64 {
    (1.0 - x).clamp(0.0, 1.0)
}

/// The probability that a Poisson count is less than `count`.
fn poisson_below(count: f64, mean: f64) -> f64 {
    let term = |k: i32| mean.powi(k) * (-mean).exp() / libm::tgamma(f64::from(k + 1));
    (0..count as i32).map(term).sum()
}

fn gamma(name: &'static str, shape: f64, scale: f64) -> Family {
    let with = |scale: f64| -> Survival { Box::new(move |x| poisson_below(shape, x / scale)) };
    family(
        name,
        [0.0, scale * (14.0 + 2.0 * shape)],
        with(scale),
        with(1.0),
    )
}

fn poisson(mean: f64) -> Survival {
    Box::new(move |x| (1.0 - poisson_below(x + 1.0, mean)).max(0.0))
}

fn beta(a: f64, b: f64) -> Survival {
    Box::new(move |x| statrs::function::beta::beta_reg(b, a, (1.0 - x).clamp(0.0, 1.0)))
}

/// Names give the cases first. Where they name no controls, those are standard.
pub fn tuning() -> Vec<Family> {
    let like_cases = affected(0.25, 2.0);
    vec![
        normal("Noise", 1.0, 0.0),
        normal("N(0.5)", 1.0, 0.5),
        normal("N(1)", 1.0, 1.0),
        normal("N(1.5)", 1.0, 1.5),
        normal("N(2)", 1.0, 2.0),
        normal("N(2.8)", 1.0, 2.8),
        normal("30% N(2)", 0.3, 2.0),
        normal("60% N(2.5)", 0.6, 2.5),
        normal("80% N(3)", 0.8, 3.0),
        family(
            "N(2) v 25% N(2)",
            [-6.0, 9.0],
            affected(1.0, 2.0),
            like_cases,
        ),
        rounded(normal("N(1.2), rounded", 1.0, 1.2)),
        gamma("Exponential, mean 3", 1.0, 3.0),
        gamma("Exponential, mean 10", 1.0, 10.0),
        gamma("Gamma(2), scale 2", 2.0, 2.0),
        shift("Logistic, shift 2", [-16.0, 18.0], 2.0, logistic),
        family(
            "Beta(2,1) v Beta(1,2)",
            [0.0, 1.0],
            beta(2.0, 1.0),
            beta(1.0, 2.0),
        ),
        shift("Uniform, shift 0.4", [0.0, 1.4], 0.4, uniform),
        normal("35% N(3)", 0.35, 3.0),
        normal("70% N(2)", 0.7, 2.0),
        rounded(family(
            "Poisson(4) v Poisson(2)",
            [-1.0, 20.0],
            poisson(4.0),
            poisson(2.0),
        )),
        shift("Logistic, shift 0.8", [-16.0, 17.0], 0.8, logistic),
        shift("Logistic, shift 3", [-16.0, 19.0], 3.0, logistic),
        shift("Laplace, shift 1.5", [-16.0, 18.0], 1.5, laplace),
        gamma("Gamma(3), scale 2.5", 3.0, 2.5),
        gamma("Gamma(4), scale 4", 4.0, 4.0),
        family(
            "Beta(4,2) v Beta(2,3)",
            [0.0, 1.0],
            beta(4.0, 2.0),
            beta(2.0, 3.0),
        ),
        shift("Uniform, shift 0.25", [0.0, 1.25], 0.25, uniform),
    ]
}
