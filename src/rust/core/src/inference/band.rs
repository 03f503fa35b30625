//! Simultaneous limits: the global rank envelope of Myllymäki and others (2017).

use crate::memory::collected;
use crate::resample::Draws;
use crate::runner::Context;
use crate::Result;

/// Limits are rounded outwards to this many parts, so that they can reach a true curve that is
/// exactly 0 or 1.
const PARTS: f64 = 1000.0;

/// The narrowest pair of order statistics, the same in every column, that wholly holds `level` of
/// the rows.
pub(super) fn envelope(draws: &Draws, level: f64, context: Context) -> Result<Vec<[f64; 2]>> {
    let rows = draws.rows().len();
    let mut depths = collected(std::iter::repeat_n(rows, rows))?;
    for column in 0..draws.width {
        context.check()?;
        let mut order = collected(draws.column(column).zip(0..rows))?;
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut below = 0;
        for tied in order.chunk_by(|a, b| a.0 == b.0) {
            let depth = (below + tied.len()).min(rows - below);
            tied.iter()
                .for_each(|&(_, row)| depths[row] = depths[row].min(depth));
            below += tied.len();
        }
    }
    let left_out = (((1.0 - level) * rows as f64) as usize).min(rows - 1);
    let depth = *depths.select_nth_unstable(left_out).1;
    let limits = |column: usize| {
        context.check()?;
        let mut values = collected(draws.column(column))?;
        let mut nth = |n: usize| PARTS * *values.select_nth_unstable_by(n, f64::total_cmp).1;
        Ok([
            nth(depth - 1).floor() / PARTS,
            nth(rows - depth).ceil() / PARTS,
        ])
    };
    (0..draws.width).map(limits).collect()
}
