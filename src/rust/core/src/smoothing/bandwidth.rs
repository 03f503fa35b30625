//! Bandwidths chosen from the data, with the constants of R's `bw.nrd0` and `bw.SJ`.

use std::f64::consts::PI;

use super::Group;
use crate::runner::Context;
use crate::{normal, Error, Result};

/// The spread of one group, or of two together.
pub(crate) struct Spread<'a> {
    groups: &'a [Group],
    size: f64,
    sd: f64,
    iqr: f64,
}

impl<'a> Spread<'a> {
    pub(crate) fn new(groups: &'a [Group], context: Context) -> Result<Self> {
        if matches!(groups, [only] if only.values.len() == 1) {
            return Err(Error::ConstantGroup);
        }
        let size: f64 = groups.iter().map(|group| group.size).sum();
        let sd = || {
            let parts: Vec<_> = groups.iter().map(|g| (g.size, g.moments())).collect();
            let mean = parts.iter().map(|(n, (mean, _))| n * mean).sum::<f64>() / size;
            let squares = parts
                .iter()
                .map(|(n, (m, squares))| squares + n * (m - mean).powi(2));
            Ok((squares.sum::<f64>() / (size - 1.0)).sqrt())
        };
        let (sd, iqr) = context.join(sd, || Ok(interquartile_range(groups, size)))?;
        Ok(Self {
            groups,
            size,
            sd,
            iqr,
        })
    }

    /// Silverman's (1986) rule of thumb.
    pub(crate) fn nrd0(&self) -> f64 {
        let robust = self.sd.min(self.iqr / 1.34);
        0.9 * if robust > 0.0 { robust } else { self.sd } * self.size.powf(-0.2)
    }

    /// Sheather and Jones's (1991) solve-the-equation bandwidth, if there is one.
    pub(crate) fn sheather_jones(&self, context: Context) -> Result<Option<f64>> {
        let (n, unit) = (self.size, self.sd.min(self.iqr / 1.349));
        let ends = self
            .groups
            .iter()
            .flat_map(|g| [g.values[0], g.values[g.values.len() - 1]]);
        if ends.fold(0.0, |far: f64, x| far.max(x.abs())) >= 1e14 * unit {
            return Ok(None);
        }
        let mut distances = Distances {
            spread: self,
            unit,
            step: f64::NAN,
            counts: Vec::new(),
        };
        let fourth = |z2: f64| (z2 - 6.0) * z2 + 3.0;
        let sixth = |z2: f64| ((z2 - 15.0) * z2 + 45.0) * z2 - 15.0;
        let curvature = distances.functional(1.24 * n.powf(-1.0 / 7.0), 5, fourth, context)?;
        let roughness = -distances.functional(1.23 * n.powf(-1.0 / 9.0), 7, sixth, context)?;
        let pilot = 1.357 * (curvature / roughness).powf(1.0 / 7.0);
        if !pilot.is_normal() {
            return Ok(None);
        }
        // The equation is nearly linear in the logarithm of the bandwidth.
        let mut excess = |log_h: f64| -> Result<f64> {
            let curvature =
                distances.functional(pilot * (log_h * 5.0 / 7.0).exp(), 5, fourth, context)?;
            Ok(-0.2 * (2.0 * PI.sqrt() * n * curvature).ln() - log_h)
        };
        let start = (1.144 * n.powf(-0.2)).ln();
        let mut near = (start, excess(start)?);
        for _ in 0..60 {
            let log_h = near.0 + 0.4f64.copysign(near.1);
            let far = (log_h, excess(log_h)?);
            if near.1 * far.1 <= 0.0 {
                return Ok(Some(unit * root(near, far, excess)?.exp()));
            }
            near = far;
        }
        Ok(None)
    }
}

/// Regula falsi with the Illinois step, between points of opposite sign.
fn root(
    mut a: (f64, f64),
    mut b: (f64, f64),
    mut f: impl FnMut(f64) -> Result<f64>,
) -> Result<f64> {
    for _ in 0..40 {
        if b.1.abs() < 1e-10 {
            break;
        }
        let x = b.0 - b.1 * (b.0 - a.0) / (b.1 - a.1);
        let next = (x, f(x)?);
        a = if next.1 * b.1 < 0.0 {
            b
        } else {
            (a.0, 0.5 * a.1)
        };
        b = next;
    }
    Ok(b.0)
}

/// From R's default quantiles of all the groups together.
fn interquartile_range(groups: &[Group], size: f64) -> f64 {
    const STRIDE: usize = 32;
    let cumulate = |group: &Group| -> Vec<f64> {
        let add = |sum: &mut f64, weights: &[f64]| {
            Some(std::mem::replace(sum, *sum + weights.iter().sum::<f64>()))
        };
        group
            .weights
            .chunks(STRIDE)
            .chain([&[][..]])
            .scan(0.0, add)
            .collect()
    };
    let sums: Vec<Vec<f64>> = groups.iter().map(cumulate).collect();
    let at_most = |x: f64| -> f64 {
        let count = |(group, sums): (&Group, &Vec<f64>)| {
            let end = group.values.partition_point(|&value| value <= x);
            sums[end / STRIDE] + group.weights[end - end % STRIDE..end].iter().sum::<f64>()
        };
        groups.iter().zip(&sums).map(count).sum()
    };
    let order_statistic = |rank: f64| {
        let first_past = |group: &Group| {
            let values = &group.values;
            values
                .get(values.partition_point(|&x| at_most(x) <= rank))
                .copied()
        };
        groups
            .iter()
            .filter_map(first_past)
            .fold(f64::INFINITY, f64::min)
    };
    let quantile = |p: f64| {
        // Weights that are whole but for rounding must not tip the choice of a score.
        let rank = p * (size - 1.0);
        let [low, high] = [rank.floor(), rank.ceil()].map(|rank| order_statistic(rank + 1e-6));
        low + rank.fract() * (high - low)
    };
    quantile(0.75) - quantile(0.25)
}

/// Lags kept, in bins.
const LAGS: usize = 256;

/// The number of pairs at each distance, from linearly binned scores. Empty stretches hold no
/// bins, so outliers cost no accuracy.
struct Distances<'a> {
    spread: &'a Spread<'a>,
    unit: f64,
    step: f64,
    counts: Vec<f64>,
}

impl Distances<'_> {
    /// The mean over pairs of a derivative of the normal kernel with bandwidth `g`. That derivative
    /// is `hermite` of the squared distance, times the normal density, over `g` to the `power`.
    fn functional(
        &mut self,
        g: f64,
        power: i32,
        hermite: impl Fn(f64) -> f64,
        context: Context,
    ) -> Result<f64> {
        if !(8.0..=36.0).contains(&(g / self.step)) {
            self.count(g / 20.0, context)?;
        }
        // Binning blurs each distance with this variance, which the kernel then need not supply.
        let g = (g * g - self.step * self.step / 3.0).sqrt();
        let step = (self.step / g).powi(2);
        let (mut density, mut ratio, decay) = (normal::PEAK, (-0.5 * step).exp(), (-step).exp());
        let mut sum = 0.0;
        for (lag, count) in self
            .counts
            .iter()
            .enumerate()
            .take((8.0 * g / self.step) as usize)
        {
            sum += count * density * hermite(step * (lag * lag) as f64);
            (density, ratio) = (density * ratio, ratio * decay);
        }
        let n = self.spread.size;
        Ok(sum / (n * (n - 1.0) * g.powi(power)))
    }

    fn count(&mut self, step: f64, context: Context) -> Result<()> {
        let groups = self.spread.groups;
        let binned = |group: Option<&Group>| Ok(group.map(|g| bin(g, step * self.unit)));
        let (first, second) = context.join(|| binned(groups.first()), || binned(groups.get(1)))?;
        let mut bins: Vec<(i64, f64)> = first.into_iter().chain(second).flatten().collect();
        bins.sort_by_key(|bin| bin.0);
        let mut dense: Vec<f64> = Vec::new();
        self.step = step;
        self.counts = vec![0.0; LAGS];
        for cluster in bins.chunk_by(|a, b| b.0 - a.0 < LAGS as i64) {
            context.check()?;
            dense.clear();
            dense.resize(
                (cluster[cluster.len() - 1].0 - cluster[0].0) as usize + 1,
                0.0,
            );
            for &(bin, weight) in cluster {
                dense[(bin - cluster[0].0) as usize] += weight;
            }
            correlate(&dense, &mut self.counts);
        }
        self.counts[1..].iter_mut().for_each(|count| *count *= 2.0);
        Ok(())
    }
}

/// Shares each weight between the two nearest multiples of `step`.
fn bin(group: &Group, step: f64) -> Vec<(i64, f64)> {
    let per_step = 1.0 / step;
    let mut bins = Vec::new();
    let mut points = group.points().map(|(x, w)| (x * per_step, w)).peekable();
    while let Some((z, weight)) = points.next() {
        let floor = z.floor();
        let (mut total, mut upper) = (weight, weight * (z - floor));
        while let Some((z, weight)) = points.next_if(|next| next.0 - floor < 1.0) {
            (total, upper) = (total + weight, upper + weight * (z - floor));
        }
        let floor = floor as i64;
        bins.extend([(floor, total - upper), (floor.saturating_add(1), upper)]);
    }
    bins
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn correlate(bins: &[f64], counts: &mut [f64]) {
    for (start, &weight) in bins.iter().enumerate().filter(|bin| *bin.1 != 0.0) {
        for (count, other) in counts.iter_mut().zip(&bins[start..]) {
            *count += weight * other;
        }
    }
}
