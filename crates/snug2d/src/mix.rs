//! Hashing whose results are fixed for good, on every platform. Libraries' fast hashers promise neither.

use glam::DVec2;

/// Spreads every bit of a number over all the others, reversibly.
#[inline]
pub(crate) fn mix(bits: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(ODD);
    let mixed = spread(spread(bits.wrapping_add(ODD)));
    mixed ^ (mixed >> 29)
}

/// A hash of a sequence, so far.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub(crate) struct Digest(pub u64);

impl Digest {
    #[inline(never)]
    pub fn words(self, words: &[u64]) -> Self {
        Self(words.iter().fold(self.0, |state, word| mix(state ^ word)))
    }

    #[inline(never)]
    pub fn points(self, kind: u64, points: &[DVec2], size: f64) -> Self {
        let start = self.words(&[(kind << 32) | points.len() as u64, size.to_bits()]);
        points.iter().fold(start, |digest, point| digest.words(&point.to_array().map(f64::to_bits)))
    }
}
