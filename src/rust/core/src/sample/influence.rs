//! The variance of an empirical AUC, and the covariance of two, on any design.
//!
//! Each row's centred placement value is summed within its unit (Obuchowski 1997). A sum is then
//! divided by the root of one less the unit's share of its group (Bell and McCaffrey 2002), which
//! for units of equal weight is the usual K / (K - 1), and so gives DeLong's variance for plain
//! rows.

use std::ops::Range;

use super::{Subjects, PIECE};
use crate::memory::{collected, zeroed};
use crate::runner::{stateless, Context};
use crate::Result;

/// Sums of products over the independent units, for `N` parts: a marker's controls and its cases,
/// and then those of a second marker.
#[derive(Clone, Copy, Debug)]
pub struct Spread<const N: usize> {
    /// Of the parts' influences on their AUCs. These add up to a variance.
    pub covariances: [[f64; N]; N],
    /// Of the units' shares of the parts. The diagonal is one over the effective number of units.
    pub overlaps: [[f64; N]; N],
    /// The sum of the fourth powers of each part's shares.
    pub fourths: [f64; N],
}

/// The sum of a unit's weighted and centred placements in one group, and its share of that group.
type Part = [f64; 2];

/// Units with `N` parts each.
trait Units<const N: usize>: Sync {
    /// A unit's copies, and its parts.
    fn unit(&self, unit: usize) -> (u32, [Part; N]);
}

impl<const N: usize> Spread<N> {
    const ZERO: Self = Self {
        covariances: [[0.0; N]; N],
        overlaps: [[0.0; N]; N],
        fourths: [0.0; N],
    };

    fn sum(units: usize, of: &impl Units<N>, context: Context) -> Result<Self> {
        let mut pieces = vec![Self::ZERO; units.div_ceil(PIECE)];
        context.each(
            pieces.iter_mut().enumerate(),
            stateless,
            |(), (number, piece), _| {
                *piece = sum_piece(number * PIECE..units.min((number + 1) * PIECE), of);
                Ok(())
            },
        )?;
        let mut sums = Self::ZERO;
        for piece in pieces {
            sums.add(|j, k| {
                [
                    piece.covariances[j][k],
                    piece.overlaps[j][k],
                    piece.fourths[j],
                ]
            });
        }
        Ok(sums)
    }

    #[inline(always)]
    fn add(&mut self, terms: impl Fn(usize, usize) -> [f64; 3]) {
        for j in 0..N {
            self.fourths[j] += terms(j, j)[2];
            for k in 0..N {
                let [covariance, overlap, _] = terms(j, k);
                self.covariances[j][k] += covariance;
                self.overlaps[j][k] += overlap;
            }
        }
    }

    /// The effective number of units in a part (Kish 1965).
    pub fn units(&self, part: usize) -> f64 {
        1.0 / self.overlaps[part][part]
    }

    /// The number of units that a part's variance rests on, which is fewer if their shares differ
    /// (Satterthwaite 1946). A placement is bounded, so no few heavy units take away more than half.
    pub(crate) fn informative(&self, part: usize) -> f64 {
        (self.overlaps[part][part].powi(2) / self.fourths[part]).max(0.5 * self.units(part))
    }

    /// How far two parts are made of the same units: from 0 for none, to 1.
    pub(crate) fn overlap(&self, j: usize, k: usize) -> f64 {
        self.overlaps[j][k] * (self.units(j) * self.units(k)).sqrt()
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn sum_piece<const N: usize, U: Units<N>>(units: Range<usize>, of: &U) -> Spread<N> {
    let mut sums = Spread::ZERO;
    for unit in units {
        let (copies, parts) = of.unit(unit);
        let (influences, shares) = (parts.map(|part| part[0]), parts.map(|part| part[1]));
        let [many, weights] =
            [influences, shares].map(|values| values.map(|value| f64::from(copies) * value));
        sums.add(|j, k| {
            [
                many[j] * influences[k],
                weights[j] * shares[k],
                weights[j] * shares[j].powi(3),
            ]
        });
    }
    sums
}

impl Spread<4> {
    /// That of two markers on different subjects.
    pub fn apart(markers: [&Spread<2>; 2]) -> Self {
        let mut spread = Self::ZERO;
        spread.add(|j, k| match markers[j / 2] {
            own if j / 2 == k / 2 => [
                own.covariances[j % 2][k % 2],
                own.overlaps[j % 2][k % 2],
                own.fourths[j % 2],
            ],
            _ => [0.0; 3],
        });
        spread
    }

    /// That of two markers whose units are numbered alike, and which have these AUCs.
    pub(crate) fn linked(
        markers: [&Subjects; 2],
        aucs: [f64; 2],
        context: Context,
    ) -> Result<Self> {
        let influences = |marker: usize| Influences::new(markers[marker], aucs[marker]);
        let (first, second) = context.join(|| influences(0), || influences(1))?;
        Self::sum(markers[0].data.units(), &(first, second), context)
    }
}

impl Units<4> for (Influences<'_>, Influences<'_>) {
    #[inline(always)]
    fn unit(&self, unit: usize) -> (u32, [Part; 4]) {
        let ((a, [w, x]), (b, [y, z])) = (self.0.unit(unit), self.1.unit(unit));
        (a.max(b), [w, x, y, z])
    }
}

/// Each unit's influence on one marker's AUC.
pub(super) struct Influences<'a> {
    subjects: &'a Subjects<'a>,
    auc: f64,
    /// Each row's placement: twice the other group's mass on the correct side of it.
    placements: Vec<u32>,
    /// What turns that into a share, and one over each group's total weight.
    scales: [[f64; 2]; 2],
    /// Each cluster's parts.
    clusters: Vec<[Part; 2]>,
    /// For each group, the sums over rows of the squares of a part's two numbers.
    pub(super) row_squares: [[f64; 2]; 2],
}

impl<'a> Influences<'a> {
    pub(super) fn new(subjects: &'a Subjects<'a>, auc: f64) -> Result<Self> {
        let (sample, data) = (&subjects.sample, &subjects.data);
        let (mut above, mut below) = (2 * sample.masses[1], 0);
        let by_block = collected(sample.controls.iter().zip(&sample.cases).map(
            |(&controls, &cases)| {
                let placements = [above - cases, below + controls];
                (above, below) = (above - 2 * cases, below + 2 * controls);
                placements
            },
        ))?;
        let rows = subjects.blocks.iter().zip(data.groups);
        let mut influences = Self {
            subjects,
            auc,
            placements: collected(
                rows.map(|(&block, &group)| by_block[block as usize][usize::from(group & 1)]),
            )?,
            scales: [0, 1].map(|group| {
                [
                    0.5 / sample.totals()[1 - group],
                    1.0 / subjects.totals[group],
                ]
            }),
            clusters: zeroed(data.clusters.map_or(0, |clusters| clusters.count))?,
            row_squares: [[0.0; 2]; 2],
        };
        if let Some(clusters) = data.clusters {
            for (row, &number) in clusters.numbers.iter().enumerate() {
                let (copies, group, part) = influences.row(row);
                for (side, value) in part.into_iter().enumerate() {
                    influences.clusters[number as usize - 1][group][side] +=
                        f64::from(copies) * value;
                    influences.row_squares[group][side] += f64::from(copies) * value * value;
                }
            }
        }
        Ok(influences)
    }

    /// A row's copies and group, and the part of each copy.
    #[inline(always)]
    fn row(&self, row: usize) -> (u32, usize, Part) {
        let data = &self.subjects.data;
        let (copies, group) = (data.copies(row), usize::from(data.groups[row] & 1));
        let [per_mass, per_weight] = self.scales[group];
        let share = f64::from(copies.min(1)) * data.weight(row) * per_weight;
        (
            copies,
            group,
            [
                share * (f64::from(self.placements[row]) * per_mass - self.auc),
                share,
            ],
        )
    }

    pub(super) fn spread(&self, context: Context) -> Result<Spread<2>> {
        Spread::sum(self.subjects.data.units(), self, context)
    }

    /// The clusters that hold controls, those that hold cases, and all that are in use.
    pub(super) fn clusters_in_use(&self) -> [f64; 3] {
        [0..1, 1..2, 0..2].map(|groups| {
            let holds = |parts: &&[Part; 2]| parts[groups.clone()].iter().any(|part| part[1] > 0.0);
            self.clusters.iter().filter(holds).count() as f64
        })
    }

    /// Each cluster's squared sum in a group, added up.
    pub(super) fn cluster_squares(&self, group: usize) -> f64 {
        self.clusters
            .iter()
            .map(|parts| parts[group][0].powi(2))
            .sum()
    }
}

impl Units<2> for Influences<'_> {
    #[inline(always)]
    fn unit(&self, unit: usize) -> (u32, [Part; 2]) {
        // A unit that is its whole group has no influence, and no variance can be had from it.
        let corrected = |[sum, share]: Part| [sum / (1.0 - share).max(1e-9).sqrt(), share];
        if self.subjects.data.clusters.is_some() {
            return (1, self.clusters[unit].map(corrected));
        }
        let (copies, group, part) = self.row(unit);
        let (part, is_case) = (corrected(part), group as f64);
        (
            copies,
            [1.0 - is_case, is_case].map(|own| part.map(|value| own * value)),
        )
    }
}
