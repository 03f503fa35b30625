//! Are two whole curves equal? The permutation tests of Venkatraman and Begg (1996) for paired
//! markers and Venkatraman (2000) for unpaired ones.
//!
//! Each marker's scores are replaced by their ranks in a mixture of its groups, with the share of
//! cases that the two have together. The statistic is the area between the markers' error rates, as
//! functions of that rank. Equal curves make the ranks exchangeable.

use super::Pair;
use crate::memory::{with_room, zeroed};
use crate::resample::{Draws, Exchange, Plan, Trouble};
use crate::runner::Context;
use crate::sample::Subjects;
use crate::Result;

/// Ranks or areas this close are equal.
const ROUNDING: f64 = 1e-12;

/// The result of the test.
pub struct Equality {
    /// The area. For linked markers it counts errors and ranks in subjects, and otherwise in shares.
    pub statistic: f64,
    /// The Monte Carlo p-value.
    pub p_value: f64,
}

/// A row, among those of both markers.
struct Entry {
    /// One copy's weight in each group.
    weights: [f64; 2],
    copies: u32,
    unit: u32,
    is_second: bool,
    /// No later row is tied with it.
    ends_tie: bool,
}

/// A curve's points, from the lowest threshold up.
type Path = Vec<[f64; 2]>;

/// Both markers' rows in the order of their ranks.
struct Pool {
    entries: Vec<Entry>,
    /// The groups' shares in the mixture.
    shares: [f64; 2],
}

impl Pool {
    fn new(markers: &[Subjects; 2], offsets: [usize; 2], context: Context) -> Result<Self> {
        let counts = [0, 1].map(|group| markers[0].counts[group] + markers[1].counts[group]);
        let shares = counts.map(|count| count / (counts[0] + counts[1]));
        let mut ties = markers
            .each_ref()
            .map(|marker| ranked_ties(marker, shares).peekable());
        let mut entries = with_room(markers[0].order.len() + markers[1].order.len())?;
        loop {
            context.check()?;
            let [first, second] = ties
                .each_mut()
                .map(|ties| ties.peek().map_or(f64::INFINITY, |tie| tie.0));
            let marker = usize::from(second < first);
            let is_shared = (second - first).abs() < ROUNDING;
            let Some((_, rows)) = ties[marker].next() else {
                return Ok(Self { entries, shares });
            };
            entries.extend(rows.iter().enumerate().map(|(place, &row)| {
                let member = markers[marker].data.member(row as usize);
                Entry {
                    weights: [0, 1].map(|g| member.weight * f64::from(g == member.group)),
                    copies: member.copies,
                    unit: (offsets[marker] + member.unit) as u32,
                    is_second: marker == 1,
                    ends_tie: place + 1 == rows.len() && !is_shared,
                }
            }));
        }
    }

    fn paths(&self) -> Result<[Path; 2]> {
        let len = self.entries.len() + 2;
        Ok([zeroed(len)?, zeroed(len)?])
    }

    /// The statistic, when `kept` copies of each unit stay with their marker.
    fn area(&self, kept: &[u32], paths: &mut [Path; 2], context: Context) -> Result<f64> {
        let (mut below, mut lens, mut has_grown) = ([[0.0; 2]; 2], [1; 2], [false; 2]);
        for entry in &self.entries {
            context.check()?;
            let (kept, copies) = (kept[entry.unit as usize], entry.copies);
            let first = if entry.is_second { copies - kept } else { kept };
            for (side, copies) in [first, copies - first].into_iter().enumerate() {
                below[side] = [0, 1].map(|g| below[side][g] + f64::from(copies) * entry.weights[g]);
                paths[side][lens[side]] = below[side];
                has_grown[side] |= copies > 0;
                lens[side] += usize::from(has_grown[side] & entry.ends_tie);
                has_grown[side] &= !entry.ends_tie;
            }
        }
        // The error rate is twice the cases below, less the rank, plus a constant.
        for side in 0..2 {
            let scales = [0, 1].map(|g| self.shares[g] / below[side][g]);
            for point in &mut paths[side][..lens[side]] {
                let [controls, cases] = [0, 1].map(|g| point[g] * scales[g]);
                *point = [controls + cases, 2.0 * cases];
            }
        }
        Ok(area_between([0, 1].map(|side| &paths[side][..lens[side]])))
    }
}

/// Each set of tied rows, lowest first, with its middle rank in the mixture.
fn ranked_ties<'a>(
    marker: &'a Subjects,
    shares: [f64; 2],
) -> impl Iterator<Item = (f64, &'a [u32])> {
    let Subjects { sample, blocks, .. } = marker;
    let worth = [0, 1].map(|group| shares[group] / f64::from(sample.masses[group]));
    let ties = marker
        .order
        .chunk_by(|&a, &b| blocks[a as usize] == blocks[b as usize]);
    let ranks = sample.blocks().scan([0.0; 2], move |below, masses| {
        let masses = <[u32; 2]>::from(masses).map(f64::from);
        *below = [0, 1].map(|group| below[group] + masses[group]);
        let middle = |group: usize| worth[group] * (below[group] - 0.5 * masses[group]);
        Some(middle(0) + middle(1))
    });
    ranks.zip(ties)
}

/// The trapezoid rule, on the vertices of both, for the gap between two lines with the same ends.
fn area_between([a, b]: [&[[f64; 2]]; 2]) -> f64 {
    let (mut i, mut j, mut last, mut area) = (1, 1, [0.0; 2], 0.0);
    while i < a.len() && j < b.len() {
        let is_a = a[i][0] <= b[j][0];
        let ([x, y], edge) = if is_a {
            (a[i], &b[j - 1..=j])
        } else {
            (b[j], &a[i - 1..=i])
        };
        let along = (x - edge[0][0]) / (edge[1][0] - edge[0][0]).max(f64::MIN_POSITIVE);
        let gap = (edge[0][1] + along * (edge[1][1] - edge[0][1]) - y).abs();
        area += (x - last[0]) * (gap + last[1]);
        last = [x, gap];
        (i, j) = (i + usize::from(is_a), j + usize::from(!is_a));
    }
    0.5 * area
}

impl Pair<'_> {
    /// Tests whether the two empirical curves are of one population curve.
    pub fn equality(&self, plan: Plan, context: Context) -> Result<Equality> {
        let markers = &Subjects::with_rows(self.markers.each_ref().map(|m| &m.data), context)?;
        let exchange = Exchange::new(markers, self.is_linked)?;
        let pool = Pool::new(markers, exchange.offsets, context)?;
        let observed = pool.area(&exchange.copies, &mut pool.paths()?, context)?;
        let draws = Draws::collect(
            (plan.replicates, 1, 10.0 * pool.entries.len() as f64),
            context,
            || Ok((zeroed::<u32>(exchange.copies.len())?, pool.paths()?)),
            |(kept, paths), replicate, row, context| {
                exchange.draw(&mut plan.seed.branch(replicate).generator(), kept);
                row[0] = pool.area(kept, paths, context)?;
                Ok(Trouble::default())
            },
        )?;
        let as_large = draws.column(0).filter(|&area| area >= observed - ROUNDING);
        let size = 0.5 * markers.iter().flat_map(|m| m.counts).sum::<f64>();
        Ok(Equality {
            statistic: observed * if self.is_linked { size * size } else { 1.0 },
            p_value: (1 + as_large.count()) as f64 / (1 + plan.replicates) as f64,
        })
    }
}
