//! How much of a sample lies below each block.

use super::Sample;

/// A sample's running totals, kept at every `stride` blocks. Those between are walked.
pub(crate) struct Ranks<'a> {
    pub(crate) sample: &'a Sample,
    stride: usize,
    marks: Vec<[u32; 2]>,
    /// What one unit of each group's mass adds to a rank.
    worth: [f64; 2],
}

impl<'a> Ranks<'a> {
    pub(crate) fn new(sample: &'a Sample, worth: [f64; 2]) -> Self {
        let stride = 1 + sample.len().isqrt() / 8;
        let strides = sample
            .controls
            .chunks(stride)
            .zip(sample.cases.chunks(stride));
        let mut marks = Vec::with_capacity(strides.len() + 1);
        let mut below = [0, 0];
        for (controls, cases) in strides {
            marks.push(below);
            below = [
                below[0] + controls.iter().sum::<u32>(),
                below[1] + cases.iter().sum::<u32>(),
            ];
        }
        marks.push(below);
        Self {
            sample,
            stride,
            marks,
            worth,
        }
    }

    /// The pooled rank that has these masses below it.
    pub(crate) fn rank(&self, masses: [u32; 2]) -> f64 {
        self.worth[0] * f64::from(masses[0]) + self.worth[1] * f64::from(masses[1])
    }

    /// The rank above every block.
    pub(crate) fn total(&self) -> f64 {
        self.rank(self.sample.masses)
    }

    /// The ranks that a block takes up: none past the last.
    pub(crate) fn width(&self, block: usize) -> f64 {
        let controls = self.sample.controls.get(block);
        controls.map_or(0.0, |&controls| {
            self.rank([controls, self.sample.cases[block]])
        })
    }

    /// The masses below a block.
    pub(crate) fn below(&self, block: usize) -> [u32; 2] {
        let (mark, start) = (self.marks[block / self.stride], block - block % self.stride);
        let sum = |masses: &[u32]| masses[start..block].iter().sum::<u32>();
        [
            mark[0] + sum(&self.sample.controls),
            mark[1] + sum(&self.sample.cases),
        ]
    }

    /// The last block with no more than `rank` below it, which may be one past the end, and the
    /// masses below that block.
    pub(crate) fn locate(&self, rank: f64) -> (usize, [u32; 2]) {
        let mark = self.marks[1..].partition_point(|&masses| self.rank(masses) <= rank);
        let (mut block, mut below) = (mark * self.stride, self.marks[mark]);
        while block < self.sample.len() {
            let next = [
                below[0] + self.sample.controls[block],
                below[1] + self.sample.cases[block],
            ];
            if self.rank(next) > rank {
                break;
            }
            (block, below) = (block + 1, next);
        }
        (block.min(self.sample.len()), below)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{normals, sample_of};

    #[test]
    fn a_long_sample_has_the_ranks_of_its_scores() {
        let sample = sample_of(&normals(1, 9001, 0.0), &normals(2, 7000, 1.0));
        let ranks = Ranks::new(&sample, [1.0; 2]);
        for block in 0..=sample.len() {
            assert_eq!(ranks.rank(ranks.below(block)), block as f64);
            assert_eq!(
                ranks.locate(block as f64 + 0.5),
                (block, ranks.below(block))
            );
        }
    }
}
