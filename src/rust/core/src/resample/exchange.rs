//! The permutation scheme: two markers trade their units.

use rand::RngExt;
use rand_distr::Hypergeometric;

use super::multinomial::binomial;
use crate::memory::zeroed;
use crate::random::Generator;
use crate::sample::Subjects;
use crate::Result;

/// A unit that both markers have swaps its two scores by the toss of a coin. The others are dealt
/// out afresh, so that each marker keeps its numbers of units with controls, with cases or with both.
pub(crate) struct Exchange {
    /// What to add to the number of each marker's units.
    pub(crate) offsets: [usize; 2],
    /// The copies of each unit.
    pub(crate) copies: Vec<u32>,
    /// The groups that each unit has: two bits for each marker.
    kinds: Vec<u8>,
    /// For each kind of unshared unit: how many the first marker has, and how many there are.
    decks: [[u32; 2]; 4],
}

impl Exchange {
    /// If `is_linked`, units with the same number are the same.
    pub(crate) fn new(markers: &[Subjects; 2], is_linked: bool) -> Result<Self> {
        let offsets = [0, usize::from(!is_linked) * markers[0].data.units()];
        let units = offsets[1] + markers[1].data.units();
        let (mut copies, mut kinds) = (zeroed::<u32>(units)?, zeroed::<u8>(units)?);
        for (marker, Subjects { data, .. }) in markers.iter().enumerate() {
            let members = (0..data.scores.len()).map(|row| data.member(row));
            for member in members.filter(|member| member.copies > 0) {
                copies[offsets[marker] + member.unit] = member.copies;
                kinds[offsets[marker] + member.unit] |= 1 << (2 * marker + member.group);
            }
        }
        let mut decks = [[0; 2]; 4];
        for (&kind, &copies) in kinds.iter().zip(&copies) {
            if let Some((deck, is_first)) = deck_of(kind) {
                decks[deck][0] += copies * u32::from(is_first);
                decks[deck][1] += copies;
            }
        }
        Ok(Self {
            offsets,
            copies,
            kinds,
            decks,
        })
    }

    /// Finds how many copies of each unit stay where they were.
    pub(crate) fn draw(&self, generator: &mut Generator, kept: &mut [u32]) {
        let mut decks = self.decks;
        for ((kept, &kind), &copies) in kept.iter_mut().zip(&self.kinds).zip(&self.copies) {
            *kept = match deck_of(kind) {
                None if copies == 1 => generator.random::<bool>().into(),
                None => binomial(copies, 1, 2, generator),
                Some((deck, is_first)) => {
                    let dealt = deal(copies, &mut decks[deck], generator);
                    if is_first {
                        dealt
                    } else {
                        copies - dealt
                    }
                }
            };
        }
    }
}

/// The deck of a unit that only one marker has, and whether that is the first.
fn deck_of(kind: u8) -> Option<(usize, bool)> {
    let (first, second) = (kind & 3, kind >> 2);
    ((first == 0) != (second == 0)).then_some(((first | second).into(), second == 0))
}

/// How many of the next `copies` go to the first marker, which still wants so many of those left.
fn deal(copies: u32, [wanted, left]: &mut [u32; 2], generator: &mut Generator) -> u32 {
    let dealt = if copies == 1 {
        (generator.random_range(0..*left) < *wanted).into()
    } else {
        Hypergeometric::new((*left).into(), (*wanted).into(), copies.into())
            .map_or(0, |dealt| generator.sample(dealt) as u32)
    };
    *wanted -= dealt;
    *left -= copies;
    dealt
}
