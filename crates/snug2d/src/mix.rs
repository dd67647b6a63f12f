//! Hashing whose results are fixed for good, on every platform. Libraries' fast hashers promise neither.

/// Spreads every bit of a number over all the others, reversibly.
#[inline]
pub(crate) fn mix(bits: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let spread = |bits: u64| (bits ^ (bits >> 32)).wrapping_mul(ODD);
    let mixed = spread(spread(bits.wrapping_add(ODD)));
    mixed ^ (mixed >> 29)
}
