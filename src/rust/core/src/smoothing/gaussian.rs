//! Convolves point masses with a normal distribution.
//!
//! This is a fast Gauss transform (Greengard and Strain 1991). Masses are summed into cells a
//! quarter of a standard deviation wide, each described by six moments, and a Taylor series carries
//! a cell to the nodes within eight standard deviations. Only occupied cells cost anything, so a
//! far outlier loses no accuracy. The distribution function is good to about 1e-8.

use std::sync::LazyLock;

use crate::curve::spline::{quintic, Spline};
use crate::runner::Context;
use crate::{normal, Result};

const STEP: f64 = 0.25;
const REACH: usize = 32;
const WINDOW: usize = 2 * REACH + 1;
const MOMENTS: usize = 6;

/// The distribution function and its first two derivatives at the nodes around a cell.
type Window = [[f64; WINDOW]; 3];

/// What one unit of each moment adds to a window.
static TAYLOR: LazyLock<[Window; MOMENTS]> = LazyLock::new(|| {
    let mut tables = [[[0.0; WINDOW]; 3]; MOMENTS];
    // The end nodes stay exactly flat, so that a gap between windows does too.
    tables[0][0][WINDOW - 1] = 1.0;
    for node in 1..WINDOW - 1 {
        let z = (node as f64 - REACH as f64) * STEP;
        let mut derivatives = [0.0; MOMENTS + 2];
        (derivatives[0], derivatives[1]) = (normal::cdf(z), normal::density(z));
        for k in 2..MOMENTS + 2 {
            derivatives[k] = -z * derivatives[k - 1] - (k - 2) as f64 * derivatives[k - 2];
        }
        let mut factor = 1.0;
        for (moment, table) in tables.iter_mut().enumerate() {
            for (order, row) in table.iter_mut().enumerate() {
                row[node] = factor * derivatives[moment + order];
            }
            factor /= -(moment as f64 + 1.0);
        }
    }
    tables
});

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn spread(moments: &[f64; MOMENTS], tables: &[Window; MOMENTS], window: &mut Window) {
    for (order, row) in window.iter_mut().enumerate() {
        for (node, sum) in row.iter_mut().enumerate() {
            let terms = moments.iter().zip(tables);
            *sum += terms.fold(0.0, |sum, (m, table)| sum + m * table[order][node]);
        }
    }
}

/// A window that slides up the lattice and leaves finished pieces behind it.
struct Sweep {
    sd: f64,
    cell: i64,
    mass: f64,
    window: Window,
    last: (i64, [f64; 3]),
    spline: Spline,
}

impl Sweep {
    fn add(&mut self, moments: &[f64; MOMENTS]) {
        spread(moments, &TAYLOR, &mut self.window);
        self.mass += moments[0];
    }

    fn slide_to(&mut self, cell: i64) -> Result<()> {
        let passed = (cell - self.cell).min(WINDOW as i64) as usize;
        for offset in 0..passed {
            let node = self.cell - REACH as i64 + offset as i64;
            let values = [0, 1, 2].map(|order| self.window[order][offset]);
            let piece = quintic((node - self.last.0) as f64 * STEP, self.last.1, values);
            self.spline.push(node as f64 * STEP * self.sd, piece)?;
            self.last = (node, values);
        }
        for (row, beyond) in self.window.iter_mut().zip([self.mass, 0.0, 0.0]) {
            row.copy_within(passed.., 0);
            row[WINDOW - passed..].fill(beyond);
        }
        self.cell = cell;
        Ok(())
    }
}

/// The distribution of a draw from the ascending `masses` plus normal noise of the given `sd`.
pub(crate) fn convolve(
    masses: impl Iterator<Item = (f64, f64)>,
    sd: f64,
    context: Context,
) -> Result<Spline> {
    let cell_of = |z: f64| (z / STEP).round() as i64;
    let per_sd = 1.0 / sd;
    let mut masses = masses.map(|(x, mass)| (x * per_sd, mass)).peekable();
    let cell = cell_of(masses.peek().map_or(0.0, |first| first.0));
    let first_node = cell - REACH as i64;
    let mut sweep = Sweep {
        sd,
        cell,
        mass: 0.0,
        window: [[0.0; WINDOW]; 3],
        last: (first_node, [0.0; 3]),
        spline: Spline::starting_at(first_node as f64 * STEP * sd, true),
    };
    let mut moments = [0.0; MOMENTS];
    let mut centre = cell as f64 * STEP;
    for (z, mass) in masses {
        if z - centre > 0.5 * STEP {
            context.check()?;
            sweep.add(&std::mem::take(&mut moments));
            sweep.slide_to(cell_of(z))?;
            centre = sweep.cell as f64 * STEP;
        }
        let mut term = mass;
        for moment in &mut moments {
            *moment += term;
            term *= z - centre;
        }
    }
    sweep.add(&moments);
    sweep.slide_to(sweep.cell + WINDOW as i64)?;
    sweep.spline.normalized()
}
