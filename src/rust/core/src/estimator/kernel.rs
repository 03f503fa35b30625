//! The kernel curve (Zou, Hall and Shapiro 1997): each group's integrated kernel estimate in the
//! ROC formula. A bandwidth is the kernel's standard deviation.

use super::{Estimator, Settings, Workspace};
use crate::curve::{Curve, Distribution, Scale, Smooth};
use crate::runner::Context;
use crate::sample::Sample;
use crate::smoothing::bandwidth::Spread;
use crate::smoothing::{compact, gaussian, Group};
use crate::{Error, Result};

/// Past this many bandwidths from the centre, adjacent numbers are too far apart for a kernel.
const MAX_BANDWIDTHS: f64 = 1e14;

enum Rule {
    SheatherJones,
    Nrd0,
    Fixed([f64; 2]),
}

pub(super) struct Kernel {
    /// `None` is the Gaussian kernel.
    shape: Option<&'static compact::Shape>,
    rule: Rule,
    adjust: f64,
    pooled: bool,
    normalize: bool,
}

impl Kernel {
    pub(super) fn new(settings: &dyn Settings) -> Result<Self> {
        Ok(Self {
            shape: match settings.text("kernel")? {
                "gaussian" => None,
                "epanechnikov" => Some(&compact::EPANECHNIKOV),
                "rectangular" => Some(&compact::RECTANGULAR),
                "triangular" => Some(&compact::TRIANGULAR),
                other => return Err(Error::invalid(other)),
            },
            rule: match (settings.text("bw"), settings.numbers("bw")) {
                (Ok("SJ"), _) => Rule::SheatherJones,
                (Ok("nrd0"), _) => Rule::Nrd0,
                (_, Ok(&[both])) => Rule::Fixed([both; 2]),
                (_, Ok(&[controls, cases])) => Rule::Fixed([controls, cases]),
                _ => return Err(Error::invalid("bw")),
            },
            adjust: settings.number("adjust")?,
            pooled: settings.flag("pooled")?,
            normalize: settings.flag("normalize")?,
        })
    }

    /// One bandwidth for these groups, and whether Sheather-Jones gave way to `nrd0`.
    fn select(&self, groups: &[Group], context: Context) -> Result<(f64, bool)> {
        let spread = Spread::new(groups, context)?;
        Ok(match self.rule {
            Rule::SheatherJones => match spread.sheather_jones(context)? {
                Some(bandwidth) => (bandwidth, false),
                None => (spread.nrd0(), true),
            },
            _ => (spread.nrd0(), false),
        })
    }

    fn bandwidths(
        &self,
        groups: &[Group; 2],
        scale: Scale,
        context: Context,
    ) -> Result<([f64; 2], bool)> {
        Ok(match (&self.rule, scale) {
            (Rule::Fixed(given), Scale::Linear { factor, .. }) => {
                (given.map(|h| h * factor), false)
            }
            (Rule::Fixed(given), _) => (*given, false),
            _ if self.pooled => self
                .select(groups, context)
                .map(|(h, fell)| ([h; 2], fell))?,
            _ => {
                let (controls, cases) = context.join(
                    || self.select(&groups[..1], context),
                    || self.select(&groups[1..], context),
                )?;
                ([controls.0, cases.0], controls.1 || cases.1)
            }
        })
    }

    fn smooth(&self, group: &Group, bandwidth: f64, context: Context) -> Result<Distribution> {
        let far = group.values[0]
            .abs()
            .max(group.values[group.values.len() - 1].abs());
        if !(1e-290..1e290).contains(&bandwidth) || far > MAX_BANDWIDTHS * bandwidth {
            return Err(Error::ScoreRange);
        }
        match self.shape {
            None => gaussian::convolve(group.points(), bandwidth, context),
            Some(shape) => compact::convolve(group, shape, bandwidth, context),
        }
        .map(Distribution::Spline)
    }
}

impl Estimator for Kernel {
    fn fit<'w>(
        &self,
        sample: &Sample,
        space: &'w mut Workspace,
        context: Context,
    ) -> Result<Curve<'w>> {
        let scale = Scale::choose(sample, self.normalize)?;
        let groups = Group::split(sample, scale, context)?;
        let (bandwidths, fell_back) = self.bandwidths(&groups, scale, context)?;
        let bandwidths = bandwidths.map(|bandwidth| bandwidth * self.adjust);
        let (controls, cases) = context.join(
            || self.smooth(&groups[0], bandwidths[0], context),
            || self.smooth(&groups[1], bandwidths[1], context),
        )?;
        Ok(space.keep(Smooth {
            parts: vec![("bandwidth", bandwidths.to_vec())],
            fell_back,
            ..Smooth::new(controls, cases, scale)
        }))
    }
}
