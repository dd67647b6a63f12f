//! Every tolerance and limit, with its reason.
//!
//! The three lengths keep their ratios everywhere: rounding is far below `noise`, motion keeps bodies within `noise`
//! of a surface, so `TOUCH` never flickers, and a `SLIVER` is too thick for either to carry a point across it.

use super::max;

/// The largest coordinate, size or movement that is accepted.
pub const MAX_COORDINATE: f64 = 1e9;

/// Out to here the tolerances are constants; beyond, they grow as rounding does.
pub(crate) const NEAR: f64 = (1 << 20) as f64;

/// A gap or a depth below this is rounding: 16 units in the last place at `NEAR`.
pub(crate) const NOISE: f64 = 1.0 / (1 << 28) as f64;

/// Shapes within this many noises of each other are touching.
pub(crate) const TOUCH: f64 = 4.0;

/// A moving part with no area is thickened by this many noises each way, to have a side to stay on.
pub(crate) const SLIVER: f64 = 64.0;

/// How many slivers deep a thickened part can be when the true one only touches: a square's diagonal, rounded up.
pub(crate) const SLIVER_REACH: f64 = 1.5;

/// More than `TOUCH` anywhere within the limits. Shortcuts that answer yes or no leave closer calls to the kernel.
pub(crate) const CLEARLY: f64 = 1.0 / 4096.0;

/// A mover's give, as a share of its narrowest width: enough for six-digit data at 10,000 px and a 12 px mover.
pub(crate) const GIVE_SHARE: f64 = 1.0 / 512.0;

/// Every convex shape holds a disc a third of its width in radius, so this much give cannot pass a thin wall.
pub(crate) const MOST_GIVE_SHARE: f64 = 0.25;

/// Unit vectors that differ by less than this are one direction.
pub(crate) const SAME_DIRECTION: f64 = 1e-9;

/// Smaller numbers count as zero, so that no square or exact product underflows.
pub(crate) const NEGLIGIBLE: f64 = 1e-30;

/// Longer sweeps go in strides, so that rounding at the far end stays below `NOISE`.
pub(crate) const LONGEST_STRIDE: f64 = (1 << 22) as f64;

/// A move ends, safely, after this many legs.
pub(crate) const MOST_LEGS: usize = 32;

/// Splitting a concave polygon takes quadratic time at worst.
pub(crate) const MOST_POLYGON_VERTICES: usize = 1 << 15;

/// Finding the seams between a mover's parts takes quadratic time.
pub(crate) const MOST_BRIDGED_CORNERS: usize = 4096;

/// Compounds of compounds could otherwise double without end.
pub(crate) const MOST_PARTS: usize = 1 << 20;

/// A turn is taken in small steps, so it must be bounded.
pub(crate) const MOST_TURN: f64 = 100.0;

/// Cells further out are refused, which leaves index arithmetic room.
pub(crate) const MOST_CELL: i32 = 1 << 30;

/// The rounding allowance for coordinates of this size.
#[inline]
pub(crate) fn noise(magnitude: f64) -> f64 {
    max(magnitude, NEAR) * (NOISE / NEAR)
}

/// Added to a ray's speed along an axis before dividing by it: too small to change any other speed that is not
/// `NEGLIGIBLE`, and large enough that no quotient overflows.
pub(crate) const LEAST_SPEED: f64 = 1e-100;

/// A ray's span in a row of a tile map is widened by this share of a cell: four times what rounding its step can lose
/// over the rows of a chunk.
pub(crate) const SCAN_DRIFT: f64 = 1.0 / 4096.0;
