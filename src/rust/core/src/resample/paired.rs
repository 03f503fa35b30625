//! Two markers measured on the same subjects.

use super::bootstrap::group_sizes;
use super::draws::{Draws, Plan, Trouble};
use super::multinomial::Multinomial;
use crate::estimator::{Estimator, Workspace};
use crate::index::Index;
use crate::memory::zeroed;
use crate::runner::Context;
use crate::sample::{Data, Sample};
use crate::Result;

/// One group's subjects: each row's weight, and its block in each marker's sample.
pub(crate) struct Subjects {
    pub(crate) weights: Vec<u32>,
    pub(crate) blocks: Vec<[u32; 2]>,
}

/// Two samples, and the subjects that link them.
pub struct Pairs {
    /// Each marker's sample.
    pub(crate) samples: [Sample; 2],
    /// The controls and the cases.
    pub(crate) groups: [Subjects; 2],
}

impl Pairs {
    /// The two sets of rows must have the same groups and weights, and leave out the same rows.
    pub fn new(data: &[Data; 2], context: Context) -> Result<Self> {
        let place = |data: &Data| {
            let (sample, order) = Sample::with_order(data, context)?;
            Ok((sample.blocks_of(data, &order)?, sample))
        };
        let (first, second) = context.join(|| place(&data[0]), || place(&data[1]))?;
        let gather = |group: u8, size: u32| {
            let room = data[0].groups.len().min(size as usize) + 1;
            let (mut weights, mut blocks, mut len) = (zeroed(room)?, zeroed(room)?, 0);
            for (row, &code) in data[0].groups.iter().enumerate() {
                (weights[len], blocks[len]) = (data[0].weight(row), [first.0[row], second.0[row]]);
                len += usize::from((code == group) & (weights[len] > 0));
            }
            weights.truncate(len);
            blocks.truncate(len);
            Ok(Subjects { weights, blocks })
        };
        let groups = context.join(
            || gather(0, first.1.masses[0]),
            || gather(1, first.1.masses[1]),
        )?;
        Ok(Self {
            samples: [first.1, second.1],
            groups: groups.into(),
        })
    }
}

/// Resamples subjects. A row holds the first marker's indices, then the second's.
pub fn paired_bootstrap(
    pairs: &Pairs,
    estimators: [&dyn Estimator; 2],
    indices: &[Index],
    plan: Plan,
    context: Context,
) -> Result<Draws> {
    let urns = [
        Multinomial::new(&pairs.groups[0].weights)?,
        Multinomial::new(&pairs.groups[1].weights)?,
    ];
    let subjects = pairs.groups.each_ref().map(|group| group.weights.len());
    let cost = Plan::cost(&estimators, indices, subjects[0] + subjects[1]);
    let start = || {
        let resamples = [pairs.samples[0].try_clone()?, pairs.samples[1].try_clone()?];
        Ok((
            resamples,
            zeroed(subjects[0].max(subjects[1]))?,
            Workspace::default(),
        ))
    };
    Draws::collect(
        (plan.replicates, 2 * indices.len(), cost),
        context,
        start,
        |(resamples, drawn, space), replicate, row, context| {
            let generator = &mut plan.seed.branch(replicate).generator();
            let sizes = group_sizes(&pairs.samples[0], plan, generator);
            for (group, size) in [sizes.0, sizes.1].into_iter().enumerate() {
                urns[group].draw(size, generator, &mut drawn[..subjects[group]]);
                for (marker, resample) in resamples.iter_mut().enumerate() {
                    resample.set_counts(sizes.into());
                    let counts = if group == 0 {
                        &mut resample.controls
                    } else {
                        &mut resample.cases
                    };
                    counts.fill(0);
                    for (blocks, &count) in pairs.groups[group].blocks.iter().zip(drawn.iter()) {
                        counts[blocks[marker] as usize] += count;
                    }
                }
            }
            let mut trouble = Trouble::default();
            for (marker, out) in row.chunks_mut(indices.len()).enumerate() {
                space.seed = plan.seed.branch(replicate).branch(marker);
                let job = (estimators[marker], indices);
                trouble.measure(job, (&resamples[marker], space), out, context)?;
            }
            Ok(trouble)
        },
    )
}
