//! The log-concave curve (Rufibach 2012): each group's maximum likelihood log-concave density in
//! the ROC formula, plain or smoothed.

use super::{Estimator, Settings, Workspace};
use crate::curve::{Curve, Distribution, Scale, Smooth};
use crate::runner::Context;
use crate::sample::Sample;
use crate::smoothing::logconcave::LogLinear;
use crate::smoothing::{gaussian, Group};
use crate::Result;

pub(super) struct LogConcave {
    smooth: bool,
    normalize: bool,
}

impl LogConcave {
    pub(super) fn new(settings: &dyn Settings) -> Result<Self> {
        Ok(Self {
            smooth: settings.flag("smooth")?,
            normalize: settings.flag("normalize")?,
        })
    }

    /// The distribution, the unsmoothed fit, and the standard deviation that smoothed it.
    fn fit_group(&self, group: &Group, context: Context) -> Result<(Distribution, LogLinear, f64)> {
        let fit = LogLinear::fit(group, context)?;
        let plain = fit.spline()?;
        if !self.smooth {
            return Ok((Distribution::Spline(plain), fit, 0.0));
        }
        // The fit has the sample's mean, and less than its variance. Smoothing adds what is
        // missing, which is at least the part that the divisor n - 1 brings.
        let (mean, sd) = group.mean_and_sd()?;
        let squares = plain
            .masses(f64::INFINITY)
            .map(|(x, mass)| mass * ((x - mean) / sd).powi(2));
        let noise = sd * (1.0 - squares.sum::<f64>()).max(1.0 / group.size).sqrt();
        let smoothed = gaussian::convolve(plain.masses(noise), noise, context)?;
        Ok((Distribution::Spline(smoothed), fit, noise))
    }
}

impl Estimator for LogConcave {
    fn fit<'w>(
        &self,
        sample: &Sample,
        space: &'w mut Workspace,
        context: Context,
    ) -> Result<Curve<'w>> {
        let scale = Scale::choose(sample, self.normalize)?;
        let [controls, cases] = Group::split(sample, scale, context)?;
        let (controls, cases) = context.join(
            || self.fit_group(&controls, context),
            || self.fit_group(&cases, context),
        )?;
        Ok(space.keep(Smooth {
            parts: vec![
                ("control_knots", controls.1.knots),
                ("control_log_density", controls.1.log_densities),
                ("case_knots", cases.1.knots),
                ("case_log_density", cases.1.log_densities),
                ("bandwidth", vec![controls.2, cases.2]),
            ],
            ..Smooth::new(controls.0, cases.0, scale)
        }))
    }
}
