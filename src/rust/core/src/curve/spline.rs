//! A distribution function made of polynomial pieces.

use crate::memory::{collected, reserve};
use crate::{normal, Error, Result};

/// A stated limit: it takes about a gigabyte to store this many pieces.
const MAX_PIECES: usize = 20_000_000;
/// Probabilities this close are equal when a flat stretch is looked for.
const FLAT: f64 = 1e-14;

/// Nodes and weights of five-point Gauss-Legendre quadrature on (0, 1). It is exact up to degree
/// nine: a quintic times the derivative of another.
const GAUSS: [(f64, f64); 5] = [
    (0.046_910_077_030_668_004, 0.118_463_442_528_094_54),
    (0.230_765_344_947_158_45, 0.239_314_335_249_683_23),
    (0.5, 0.284_444_444_444_444_45),
    (0.769_234_655_052_841_5, 0.239_314_335_249_683_23),
    (0.953_089_922_969_332, 0.118_463_442_528_094_54),
];

/// A quintic's coefficients, constant first, in the share of the way along its piece.
type Piece = [f64; 6];

/// A distribution function that is a quintic between each two breaks, 0 before the first and 1
/// after the last.
#[derive(Clone, Debug)]
pub struct Spline {
    breaks: Vec<f64>,
    pieces: Vec<Piece>,
    unbounded: bool,
}

fn value(c: &Piece, s: f64) -> f64 {
    let s2 = s * s;
    c[0] + c[1] * s + s2 * ((c[2] + c[3] * s) + s2 * (c[4] + c[5] * s))
}

fn slope(c: &Piece, s: f64) -> f64 {
    let s2 = s * s;
    c[1] + 2.0 * c[2] * s + s2 * ((3.0 * c[3] + 4.0 * c[4] * s) + s2 * 5.0 * c[5])
}

impl Spline {
    /// An empty spline that begins at `start`. If `unbounded`, it stands for a distribution whose
    /// tails go on, with negligible mass, past both ends.
    pub(crate) fn starting_at(start: f64, unbounded: bool) -> Self {
        Self {
            breaks: vec![start],
            pieces: Vec::new(),
            unbounded,
        }
    }

    /// Rebuilds a spline from [`Spline::parts`].
    pub fn from_parts(breaks: &[f64], coefficients: &[f64], unbounded: bool) -> Result<Self> {
        let pieces: &[Piece] = bytemuck::try_cast_slice(coefficients).unwrap_or_default();
        if pieces.is_empty() || pieces.len() + 1 != breaks.len() {
            return Err(Error::invalid("spline"));
        }
        Ok(Self {
            breaks: collected(breaks.iter().copied())?,
            pieces: collected(pieces.iter().copied())?,
            unbounded,
        })
    }

    /// The breaks, six coefficients for each piece, and whether the tails go on.
    pub fn parts(&self) -> (&[f64], &[f64], bool) {
        (&self.breaks, self.pieces.as_flattened(), self.unbounded)
    }

    /// A normal distribution, to 1e-11.
    pub(crate) fn normal(mean: f64, sd: f64) -> Self {
        const STEP: f64 = 1.0 / 16.0;
        let node = |k: i32| {
            let z = f64::from(k) * STEP;
            [normal::cdf(z), normal::density(z), -z * normal::density(z)]
        };
        let nodes: Vec<_> = (-136..=136).map(node).collect();
        Self {
            breaks: (-136..=136)
                .map(|k| mean + sd * STEP * f64::from(k))
                .collect(),
            pieces: nodes
                .windows(2)
                .map(|n| quintic(STEP, n[0], n[1]))
                .collect(),
            unbounded: true,
        }
    }

    pub(crate) fn end(&self) -> f64 {
        self.breaks[self.pieces.len()]
    }

    /// Appends a piece that reaches to `end`, unless rounding leaves it no width.
    pub(crate) fn push(&mut self, end: f64, piece: Piece) -> Result<()> {
        if self.pieces.len() == MAX_PIECES {
            return Err(Error::ScoreRange);
        }
        if end > self.end() {
            reserve(&mut self.breaks, 1)?;
            reserve(&mut self.pieces, 1)?;
            self.breaks.push(end);
            self.pieces.push(piece);
        }
        Ok(())
    }

    /// Divides by the total mass, so that the function ends at one.
    pub(crate) fn normalized(mut self) -> Result<Self> {
        let total = self.pieces.last().map_or(0.0, |piece| value(piece, 1.0));
        if !total.is_normal() {
            return Err(Error::ScoreRange);
        }
        self.pieces
            .as_flattened_mut()
            .iter_mut()
            .for_each(|c| *c /= total);
        Ok(self)
    }

    fn width(&self, piece: usize) -> f64 {
        self.breaks[piece + 1] - self.breaks[piece]
    }

    /// The piece that holds `x`, and the share of the way along it.
    fn find(&self, x: f64) -> (usize, f64) {
        let piece = self.breaks[1..self.pieces.len()].partition_point(|&start| start <= x);
        (piece, (x - self.breaks[piece]) / self.width(piece))
    }

    pub(crate) fn cdf(&self, x: f64) -> f64 {
        match self.find(x) {
            (_, s) if s < 0.0 => 0.0,
            _ if x >= self.end() => 1.0,
            (piece, s) => value(&self.pieces[piece], s).clamp(0.0, 1.0),
        }
    }

    pub(crate) fn density(&self, x: f64) -> f64 {
        match self.find(x) {
            (piece, s) if (0.0..=1.0).contains(&s) => {
                (slope(&self.pieces[piece], s) / self.width(piece)).max(0.0)
            }
            _ => 0.0,
        }
    }

    /// The highest or the lowest score at which the function is `p`.
    pub(crate) fn quantile(&self, p: f64, highest: bool) -> f64 {
        if p <= 0.0 && (self.unbounded || !highest) {
            return f64::NEG_INFINITY;
        }
        if p >= 1.0 && (self.unbounded || highest) {
            return f64::INFINITY;
        }
        let bound = if highest { p + FLAT } else { p - FLAT };
        let piece = self.pieces[1..].partition_point(|c| c[0] < bound);
        let c = &self.pieces[piece];
        let end = self.pieces.get(piece + 1).map_or(1.0, |next| next[0]);
        if p <= c[0] + FLAT && highest {
            return self.breaks[piece];
        }
        if p >= end - FLAT && !highest {
            return self.breaks[piece + 1];
        }
        // Newton's method, kept inside a shrinking bracket.
        let (mut low, mut high) = (0.0, 1.0);
        let mut s = ((p - c[0]) / (end - c[0])).clamp(0.0, 1.0);
        for _ in 0..60 {
            let excess = value(c, s) - p;
            *(if excess > 0.0 { &mut high } else { &mut low }) = s;
            let step = excess / slope(c, s);
            if step.abs() < 1e-8 {
                s -= step;
                break;
            }
            let inside = low < s - step && s - step < high;
            s = if inside { s - step } else { 0.5 * (low + high) };
        }
        self.breaks[piece] + s * self.width(piece)
    }

    /// The integral of `other`'s distribution function against this density, between two scores.
    pub(crate) fn expect(&self, other: &Self, from: f64, to: f64) -> f64 {
        let beyond = (self.cdf(to) - self.cdf(from.max(other.end()))).max(0.0);
        let mut start = from.max(self.breaks[0]).max(other.breaks[0]);
        let stop = to.min(self.end()).min(other.end());
        let (mut i, mut j, mut sum) = (self.find(start).0, other.find(start).0, 0.0);
        while start < stop {
            let end = stop.min(self.breaks[i + 1]).min(other.breaks[j + 1]);
            let shares = |spline: &Self, piece: usize| {
                let width = spline.width(piece);
                (
                    (start - spline.breaks[piece]) / width,
                    (end - start) / width,
                )
            };
            let ((s, ds), (t, dt)) = (shares(self, i), shares(other, j));
            let term = |&(node, weight): &(f64, f64)| {
                weight
                    * slope(&self.pieces[i], s + node * ds)
                    * value(&other.pieces[j], t + node * dt)
            };
            sum += ds * GAUSS.iter().map(term).sum::<f64>();
            i += usize::from(end == self.breaks[i + 1]);
            j += usize::from(end == other.breaks[j + 1]);
            start = end;
        }
        sum + beyond
    }

    /// Ascending point masses that integrate a function as this density does, if the function is
    /// smooth over `span`.
    pub(crate) fn masses(&self, span: f64) -> impl Iterator<Item = (f64, f64)> + '_ {
        let occupied = (0..self.pieces.len()).filter(|&piece| self.pieces[piece][1..] != [0.0; 5]);
        occupied.flat_map(move |piece| {
            let parts = (self.width(piece) / span).ceil().max(1.0);
            (0..parts as usize).flat_map(move |part| {
                GAUSS.map(|(node, weight)| {
                    let s = (part as f64 + node) / parts;
                    let mass = weight / parts * slope(&self.pieces[piece], s);
                    (self.breaks[piece] + s * self.width(piece), mass)
                })
            })
        })
    }
}

/// The piece with the given value, slope and curvature at each end.
pub(crate) fn quintic(width: f64, from: [f64; 3], to: [f64; 3]) -> Piece {
    let (c1, c2) = (width * from[1], 0.5 * width * (width * from[2]));
    let rise = to[0] - from[0] - c1 - c2;
    let tilt = width * to[1] - c1 - 2.0 * c2;
    let bend = width * (width * to[2]) - 2.0 * c2;
    [
        from[0],
        c1,
        c2,
        10.0 * rise - 4.0 * tilt + 0.5 * bend,
        -15.0 * rise + 7.0 * tilt - bend,
        6.0 * rise - 3.0 * tilt + 0.5 * bend,
    ]
}

/// The piece with the given value and slope at each end.
pub(crate) fn cubic(width: f64, from: [f64; 2], to: [f64; 2]) -> Piece {
    let (rise, start, end) = (to[0] - from[0], width * from[1], width * to[1]);
    let (c2, c3) = (3.0 * rise - 2.0 * start - end, start + end - 2.0 * rise);
    [from[0], start, c2, c3, 0.0, 0.0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tabulated_normal_has_the_closed_forms() {
        let (a, b) = (Spline::normal(0.0, 1.0), Spline::normal(1.0, 2.0));
        let auc = b.expect(&a, f64::NEG_INFINITY, f64::INFINITY);
        assert!((auc - normal::cdf(1.0 / 5f64.sqrt())).abs() < 1e-11);
        for p in [1e-6, 0.1, 0.5, 0.93] {
            assert!((a.quantile(p, false) - normal::quantile(p)).abs() < 1e-9);
        }
        let variance: f64 = b.masses(1.0).map(|(x, w)| w * (x - 1.0).powi(2)).sum();
        assert!((variance - 4.0).abs() < 1e-10);
    }
}
