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

/// A face's core lies this many noises beyond the give, so that a mover with no give still crosses an exact seam.
pub(crate) const CORE: f64 = 3.0;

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

/// Two normals this alike (about 8°) may belong to one slope that was drawn by hand.
pub(crate) const ONE_SURFACE: f64 = 0.99;

/// Faces whose normals have less in common than this (about 155°) are the two sides of a gap, and hide nothing.
pub(crate) const OPPOSED: f64 = -0.9;

/// A one-way face is on the solid side if its normal leans that way by more than this: rounded data stays under it.
pub(crate) const FACING: f64 = 1e-4;

/// More than the error of a unit vector or a ratio that is kept as `f32`.
pub(crate) const SINGLE: f64 = 1.0 / (1 << 21) as f64;

/// A slide leans into its own surface, or off a head-on hit, by up to this share of its speed, from rounding alone.
pub(crate) const ROUNDED_SLIDE: f64 = 1e-14;

/// The corners of a compound's polygons are one if they are within this many noises: sums that should agree are.
pub(crate) const WELD: f64 = 1.0 / 16.0;

/// A face must lean upwards by more than rounding to be stood on at all.
pub(crate) const UPWARD: f64 = 1e-6;

/// A part of a movement that is smaller than this share of it comes from rounding a slanted `up`.
pub(crate) const ROUNDED_PART: f64 = 1e-12;

/// A walker that loses no more than this to a face has only just arrived at it, and was not stopped.
pub(crate) const JUST_ARRIVING: f64 = 8.0 * NOISE;

/// Sinking a margin under a face whose normal has less of `up` than this would be a visible jump.
pub(crate) const LEAST_LEAN: f64 = 0.1;

/// A tread is at least this many margins deep: a fortieth of the walker's width.
pub(crate) const NARROWEST_TREAD: f64 = 6.0;

/// A push this much in line with the travel (45°) would take back what the move gained.
pub(crate) const BACKWARDS: f64 = 0.71;

/// The far side of a crease can pass for a graze only if it rises by less than this sine.
pub(crate) const SHALLOW_CREASE: f64 = 0.1;

/// The share of its give that a squeezed mover uses, leaving the rest for rounding.
pub(crate) const SQUEEZE: f64 = 0.98;

/// The tangent of half the sharpest turn (about 127°) at the end of a face that can be judged at a glance.
pub(crate) const MOST_PLAIN_MITRE: f64 = 2.0;

/// Smaller numbers count as zero, so that no square or exact product underflows.
pub(crate) const NEGLIGIBLE: f64 = 1e-30;

/// Longer sweeps go in strides, so that rounding at the far end stays below `NOISE`.
pub(crate) const LONGEST_STRIDE: f64 = (1 << 22) as f64;

/// A move ends, safely, after this many legs.
pub(crate) const MOST_LEGS: usize = 32;

/// Each piece of a slope takes a turn or two, and a fast walker crosses many.
pub(crate) const MOST_TURNS: usize = 16 * MOST_LEGS;

/// A graze that takes more pushes than this to undo is a squeeze.
pub(crate) const MOST_PUSHES: usize = 4;

/// An edge that has more faces than this to shift past is a wall.
pub(crate) const MOST_SIDESTEPS: usize = 64;

/// Past this many corners a mover's diameter is taken as its box's diagonal, which is at most 42% longer.
pub(crate) const MOST_DIAMETER_CORNERS: usize = 256;

/// With more faces than this round a sunk mover, it pays to rule out whole ones before their crossings.
pub(crate) const FEW_RIMS: usize = 24;

/// A graze is followed on past the end of a move by at most this many of the mover's sizes.
pub(crate) const MOST_SIZES_GRAZED: f64 = 256.0;

/// A thin mover steps round at most this many skimmed corners in one sweep.
pub(crate) const MOST_SLIPS: usize = 64;

/// Splitting a concave polygon takes quadratic time at worst.
pub(crate) const MOST_POLYGON_VERTICES: usize = 1 << 15;

/// Finding the seams between a compound's polygons takes quadratic time.
pub(crate) const MOST_WELDED_CORNERS: usize = 4096;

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
