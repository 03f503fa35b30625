//! The binormal curve, Φ(a + b Φ⁻¹(u)).

use super::{Estimator, Settings, Workspace};
use crate::curve::{Curve, Distribution, Scale, Smooth};
use crate::runner::Context;
use crate::sample::Sample;
use crate::smoothing::Group;
use crate::{normal, Error, Result};

pub(super) enum Binormal {
    /// From each group's mean and standard deviation.
    Moments { normalize: bool },
    /// From the regression of probit specificity on probit sensitivity.
    Probit,
}

impl Binormal {
    pub(super) fn new(settings: &dyn Settings) -> Result<Self> {
        match settings.text("method")? {
            "moments" => Ok(Self::Moments {
                normalize: settings.flag("normalize")?,
            }),
            "probit" => Ok(Self::Probit),
            other => Err(Error::invalid(other)),
        }
    }
}

/// The intercept and the slope of the regression, over the empirical points inside the unit square.
fn probit_line(sample: &Sample, context: Context) -> Result<(f64, f64)> {
    let [n, m] = sample.totals();
    let (mut below, mut above) = (0, sample.masses[1]);
    let (mut x, mut y) = (f64::INFINITY, f64::NEG_INFINITY);
    // Sums about the first point, so that a constant coordinate has exactly no spread.
    let mut origin = None;
    let [mut count, mut sum_x, mut sum_y, mut sum_xx, mut sum_xy] = [0.0; 5];
    for (controls, cases) in sample.blocks().filter(|&block| block != (0, 0)) {
        context.check()?;
        (below, above) = (below + controls, above - cases);
        if controls > 0 {
            y = normal::quantile(f64::from(below) / n);
        }
        if cases > 0 {
            x = normal::quantile(f64::from(above) / m);
        }
        if x.is_finite() && y.is_finite() {
            let (x0, y0) = *origin.get_or_insert((x, y));
            let (dx, dy) = (x - x0, y - y0);
            (count, sum_x, sum_y) = (count + 1.0, sum_x + dx, sum_y + dy);
            (sum_xx, sum_xy) = (sum_xx + dx * dx, sum_xy + dx * dy);
        }
    }
    let slope = (sum_xy - sum_x * sum_y / count) / (sum_xx - sum_x * sum_x / count);
    match origin {
        Some((x0, y0)) if slope < 0.0 => {
            Ok((y0 + sum_y / count - slope * (x0 + sum_x / count), slope))
        }
        _ => Err(Error::TooFewPoints),
    }
}

impl Estimator for Binormal {
    fn fit<'w>(
        &self,
        sample: &Sample,
        space: &'w mut Workspace,
        context: Context,
    ) -> Result<Curve<'w>> {
        let (scale, (controls, cases)) = match *self {
            Self::Moments { normalize } => {
                let scale = Scale::choose(sample, normalize)?;
                let [controls, cases] = Group::split(sample, scale, context)?;
                let moments = context.join(|| controls.mean_and_sd(), || cases.mean_and_sd())?;
                (scale, moments)
            }
            Self::Probit => {
                let (intercept, slope) = probit_line(sample, context)?;
                (Scale::None, ((0.0, 1.0), (intercept, -slope)))
            }
        };
        let normal = |(mean, sd)| Distribution::Normal { mean, sd };
        Ok(space.keep(Smooth {
            parts: vec![
                ("a", vec![(cases.0 - controls.0) / cases.1]),
                ("b", vec![controls.1 / cases.1]),
                ("mean", vec![controls.0, cases.0]),
                ("sd", vec![controls.1, cases.1]),
            ],
            ..Smooth::new(normal(controls), normal(cases), scale)
        }))
    }
}
