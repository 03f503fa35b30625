//! Convolves a group with a kernel of bounded support.
//!
//! The result is a cubic between the points where some observation's kernel begins, ends or bends.
//! All of those are kept, and the spline is exact, until they crowd so closely that dropping one
//! moves the distribution function by less than about 1e-8.

use super::Group;
use crate::curve::spline::{cubic, Spline};
use crate::runner::Context;
use crate::Result;

/// An integrated kernel on (-1, 1), as cubics between consecutive edges.
pub(crate) struct Shape {
    edges: &'static [f64],
    cubics: &'static [[f64; 4]],
    /// The square of the half-width of a kernel with unit variance.
    squared_reach: f64,
    /// The derivative of the distribution function that jumps at an edge.
    kink: i32,
}

pub(crate) const EPANECHNIKOV: Shape = Shape {
    edges: &[-1.0, 1.0],
    cubics: &[[0.5, 0.75, 0.0, -0.25]],
    squared_reach: 5.0,
    kink: 2,
};

pub(crate) const RECTANGULAR: Shape = Shape {
    edges: &[-1.0, 1.0],
    cubics: &[[0.5, 0.5, 0.0, 0.0]],
    squared_reach: 3.0,
    kink: 1,
};

pub(crate) const TRIANGULAR: Shape = Shape {
    edges: &[-1.0, 0.0, 1.0],
    cubics: &[[0.5, 1.0, 0.5, 0.0], [0.5, 1.0, -0.5, 0.0]],
    squared_reach: 6.0,
    kink: 2,
};

/// A threshold moving up through the edges of every observation's kernel, in half-widths.
struct Sweep<'a> {
    shape: &'a Shape,
    group: &'a Group,
    per_reach: f64,
    /// For each edge, the observations that have passed it.
    passed: [usize; 3],
    /// For each cubic, the weighted powers of its observations' distances below `origin`. The
    /// entry after the last cubic has the weight of those wholly passed.
    powers: [[f64; 4]; 3],
    origin: f64,
}

impl Sweep<'_> {
    /// The position and the number of the next edge to be passed.
    fn next_edge(&self) -> Option<(f64, usize)> {
        let mut next = None;
        for (edge, offset) in self.shape.edges.iter().enumerate() {
            if let Some(value) = self.group.values.get(self.passed[edge]) {
                let position = value * self.per_reach + offset;
                if next.is_none_or(|(least, _)| position < least) {
                    next = Some((position, edge));
                }
            }
        }
        next
    }

    fn add(&mut self, stretch: usize, observation: usize, sign: f64) {
        let distance = self.origin - self.group.values[observation] * self.per_reach;
        let mut term = sign * self.group.weights[observation];
        for power in &mut self.powers[stretch] {
            *power += term;
            term *= distance;
        }
    }

    /// Moves the next observation over `edge`, and returns its weight.
    fn pass(&mut self, edge: usize) -> f64 {
        let observation = self.passed[edge];
        self.passed[edge] += 1;
        self.add(edge, observation, 1.0);
        if edge > 0 {
            self.add(edge - 1, observation, -1.0);
        }
        self.group.weights[observation]
    }

    /// Sums the powers afresh about a nearer origin, before cancellation can grow.
    fn keep_near(&mut self, position: f64) {
        if position - self.origin > 4.0 {
            self.origin = position;
            for stretch in 0..self.shape.cubics.len() {
                self.powers[stretch] = [0.0; 4];
                for observation in self.passed[stretch + 1]..self.passed[stretch] {
                    self.add(stretch, observation, 1.0);
                }
            }
        }
    }

    /// The distribution function and the density, in counts.
    fn evaluate(&self, position: f64) -> [f64; 2] {
        let t = position - self.origin;
        let mut sums = [self.powers[self.shape.cubics.len()][0], 0.0];
        for (c, p) in self.shape.cubics.iter().zip(&self.powers) {
            if p[0] > 0.0 {
                let first = p[1] + t * p[0];
                let second = p[2] + t * (p[1] + first);
                let third = p[3] + t * (3.0 * p[2] + t * (2.0 * p[1] + first));
                sums[0] += c[0] * p[0] + c[1] * first + c[2] * second + c[3] * third;
                sums[1] += c[1] * p[0] + 2.0 * c[2] * first + 3.0 * c[3] * second;
            }
        }
        sums
    }
}

/// The kernel estimate of the group's distribution, for a kernel with standard deviation `sd`.
pub(crate) fn convolve(group: &Group, shape: &Shape, sd: f64, context: Context) -> Result<Spline> {
    let reach = sd * shape.squared_reach.sqrt();
    let per_reach = 1.0 / reach;
    let mut start = group.values[0] * per_reach - 1.0;
    let mut sweep = Sweep {
        shape,
        group,
        per_reach,
        passed: [0; 3],
        powers: [[0.0; 4]; 3],
        origin: start,
    };
    let mut spline = Spline::starting_at(start * reach, false);
    let (mut from, mut skipped) = ([0.0; 2], f64::INFINITY);
    let mut next = sweep.next_edge();
    while let Some((position, _)) = next {
        sweep.keep_near(position);
        let before = sweep.evaluate(position);
        while let Some((_, edge)) = next.filter(|next| next.0 == position) {
            skipped += sweep.pass(edge);
            next = sweep.next_edge();
        }
        // The allowance shrinks in the tails, where the ROC curve magnifies an error.
        let allowed = 2e-7 * before[0].min(group.size - before[0]);
        if next.is_none_or(|next| skipped * (next.0 - start).powi(shape.kink) > allowed) {
            context.check()?;
            spline.push(position * reach, cubic(position - start, from, before))?;
            (start, from, skipped) = (position, sweep.evaluate(position), 0.0);
        }
    }
    spline.normalized()
}
