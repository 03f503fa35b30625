//! Random streams. Each replicate has its own, so no result depends on which thread ran it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::SeedableRng;

/// A named generator: unlike `StdRng`, it does not change between versions of rand.
pub(crate) type Generator = Xoshiro256PlusPlus;

/// The root of a tree of streams.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of the given branch, scattered by the SplitMix64 finaliser (Steele, Lea and
    /// Flood 2014).
    pub fn branch(self, number: usize) -> Self {
        let step = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let z = self.0.wrapping_add(step);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ (z >> 31))
    }

    pub(crate) fn generator(self) -> Generator {
        Generator::seed_from_u64(self.0)
    }
}
