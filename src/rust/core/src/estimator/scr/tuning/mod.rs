//! The search that chose [`Tuning::CHOSEN`]. From `src/rust`:
//!
//! ```text
//! cargo test -p concaveroc-core scr::tuning -- --ignored --nocapture
//! ```
//!
//! `tools/validate/estimators.R` judges the result on other families.

mod families;
mod trial;

use families::Family;
use trial::{trace, Draw, Errors, Points, Truth};

use super::{Fitter, Tuning};
use crate::random::Seed;

/// Controls and cases.
const SIZES: [[usize; 2]; 6] = [
    [20, 20],
    [50, 50],
    [100, 100],
    [150, 15],
    [200, 200],
    [1000, 1000],
];

/// A constant, and the values that it may take.
type Ladder = (fn(&mut Tuning) -> &mut f64, [f64; 5]);

const LADDERS: [Ladder; 5] = [
    (|t| &mut t.centre, [1.0, 1.25, 1.5, 1.75, 2.0]),
    (|t| &mut t.binormal, [2.0, 3.0, 4.0, 6.0, 8.0]),
    (|t| &mut t.diagonal, [2.0, 3.0, 4.0, 6.0, 8.0]),
    (|t| &mut t.floor, [0.0005, 0.001, 0.002, 0.005, 0.01]),
    (|t| &mut t.large, [1000.0, 1250.0, 1500.0, 2000.0, 3000.0]),
];

/// The fitted curve, with each of its pieces drawn as four chords.
fn curve(fitter: &Fitter, blocks: &[[f64; 2]]) -> Points {
    let totals = [0, 1].map(|group| blocks.iter().map(|block| block[group]).sum());
    let knots = fitter.knots(blocks.iter().copied(), totals, totals);
    let chords = knots.windows(2).flat_map(|pair| {
        let (width, from, to) = ((pair[1].0 - pair[0].0).max(0.0), pair[0].1, pair[1].1);
        [0.125, 0.375, 0.625, 0.875]
            .map(|along| [0, 1].map(|g| width * (from[g] + along * (to[g] - from[g]))))
    });
    trace(&chords.collect::<Vec<_>>())
}

/// One family's samples of one size.
struct Cell<'a> {
    name: &'static str,
    sizes: [usize; 2],
    truth: &'a Truth,
    draws: Vec<Draw>,
    empirical: Errors,
}

impl<'a> Cell<'a> {
    fn new(family: &Family, truth: &'a Truth, sizes: [usize; 2], count: usize, seed: Seed) -> Self {
        let draws = truth.draws(sizes, count, seed.branch(sizes[0]));
        Self {
            name: family.name,
            sizes,
            empirical: truth.errors(&draws, trace),
            truth,
            draws,
        }
    }

    fn errors(&self, fitter: &Fitter) -> Errors {
        self.truth
            .errors(&self.draws, |blocks| curve(fitter, blocks))
    }
}

/// The log ratio of the curve's error, plus a quarter of that of Youden's regret, plus the share of
/// each point's error that is bias, which upsets tests of crossing curves. Penalties keep the ratio
/// under 0.8 up to 100 cases and under 1 beyond, and the AUC of noise under 0.55.
fn loss(cells: &[Cell], tuning: Tuning) -> f64 {
    let fitter = Fitter::new(tuning);
    let loss = |cell: &Cell| {
        let errors = cell.errors(&fitter);
        if cell.name == "Noise" {
            return 200.0 * (errors.auc_bias - 0.05).max(0.0);
        }
        let ratio = errors.curve / cell.empirical.curve;
        // Where many thresholds are equally good, the regret can be zero.
        let regret = (errors.regret / cell.empirical.regret).max(0.1);
        let bound = if cell.sizes[1] <= 100 { 0.8 } else { 1.0 };
        let bias = [0, 1, 2].map(|i| errors.point_bias[i].powi(2) / errors.point[i]);
        ratio.ln() + 0.25 * regret.ln() + bias.iter().sum::<f64>() + 10.0 * (ratio - bound).max(0.0)
    };
    cells.iter().map(loss).sum::<f64>() / cells.len() as f64
}

/// Coordinate descent from the middle of every ladder.
#[test]
#[ignore = "takes two minutes"]
fn search() {
    let families = families::tuning();
    let truths: Vec<_> = families.iter().map(Truth::new).collect();
    let mut cells = Vec::new();
    for (i, (family, truth)) in families.iter().zip(&truths).enumerate() {
        let count = |sizes: [usize; 2]| if sizes[0] < 1000 { 1000 } else { 300 };
        cells.extend(SIZES.map(|s| Cell::new(family, truth, s, count(s), Seed(1).branch(i))));
    }
    let mut best = Tuning::CHOSEN;
    for (constant, values) in LADDERS {
        *constant(&mut best) = values[2];
    }
    let (mut least, mut tried) = (loss(&cells, best), vec![best]);
    loop {
        let start = best;
        for (constant, values) in LADDERS {
            for value in values {
                let mut trial = best;
                *constant(&mut trial) = value;
                if !tried.contains(&trial) {
                    tried.push(trial);
                    let loss = loss(&cells, trial);
                    println!("{loss:.4} {trial:?}");
                    if loss < least {
                        (best, least) = (trial, loss);
                    }
                }
            }
        }
        if best == start {
            break;
        }
    }
    assert_eq!(best, Tuning::CHOSEN);
}
