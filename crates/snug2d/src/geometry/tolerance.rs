//! Every tolerance and limit, with its reason.
//!
//! The three lengths keep their ratios everywhere: rounding is far below `noise`, motion keeps bodies within `noise`
//! of a surface, so `TOUCH` never flickers, and a `SLIVER` is too thick for either to carry a point across it.
//!
//! Numbers that only tune a data structure, such as the height of a band, stay beside it.

use super::max;

// ---- Rounding ----

/// Out to here the tolerances are constants; beyond, they grow as rounding does.
pub(crate) const NEAR: f64 = (1 << 20) as f64;

/// A gap or a depth below this is rounding: 16 units in the last place at `NEAR`.
pub(crate) const NOISE: f64 = 1.0 / (1 << 28) as f64;

/// The rounding allowance for coordinates of this size.
#[inline]
pub(crate) fn noise(magnitude: f64) -> f64 {
    max(magnitude, NEAR) * (NOISE / NEAR)
}

/// Shapes within this many noises of each other are touching.
pub(crate) const TOUCH: f64 = 4.0;

/// A face's core lies this many noises beyond the give, so that a mover with no give still crosses an exact seam.
pub(crate) const CORE: f64 = 3.0;

/// More than `TOUCH` anywhere within the limits. Shortcuts that answer yes or no leave closer calls to the kernel.
pub(crate) const CLEARLY: f64 = 1.0 / 4096.0;

/// What the promises call exact.
pub(crate) const EXACT: f64 = 1e-6;

/// Smaller numbers count as zero, so that no square or exact product underflows.
pub(crate) const NEGLIGIBLE: f64 = 1e-30;

/// No coordinate overflows when it is divided by this, and any length that is not `NEGLIGIBLE` is far more.
pub(crate) const LEAST_DIVISOR: f64 = 1e-100;

/// A few units in the last place of 1: the error of a sine, or of the square of a unit vector.
pub(crate) const UNIT_ROUNDING: f64 = 1e-15;

/// A share of a length that is too small to matter, and still far more than its rounding.
pub(crate) const ROUNDED_SHARE: f64 = 1e-9;

/// More than the error of a unit vector or a ratio that is kept as `f32`.
pub(crate) const SINGLE: f64 = 1.0 / (1 << 21) as f64;

/// The corners of a compound's polygons are one if they are within this many noises: sums that should agree are.
pub(crate) const WELD: f64 = 1.0 / 16.0;

// ---- Parts with no area ----

/// A part that is narrower than this many noises counts as having no area.
pub(crate) const NO_AREA: f64 = SLIVER / 4.0;

/// A moving part with no area is thickened by this many noises each way, to have a side to stay on.
pub(crate) const SLIVER: f64 = 64.0;

/// How many slivers deep a thickened part can be when the true one only touches: a square's diagonal, rounded up.
pub(crate) const SLIVER_REACH: f64 = 1.5;

/// Going this many slivers takes a thickened part clear of a corner or a surface, whichever way it lies.
pub(crate) const SLIVER_CLEARANCE: f64 = 4.0;

/// A thin mover steps round at most this many skimmed corners in one sweep.
pub(crate) const MOST_SLIPS: usize = 64;

// ---- Give and faces. A margin is twice the give, and a few slivers ----

/// A mover's give, as a share of its narrowest width: enough for six-digit data at 10,000 px and a 12 px mover.
pub(crate) const GIVE_SHARE: f64 = 1.0 / 512.0;

/// Every convex shape holds a disc a third of its width in radius, so this much give cannot pass a thin wall.
pub(crate) const MOST_GIVE_SHARE: f64 = 0.25;

/// More than a zone is deeper than the give, in units of rounding.
pub(crate) const ROUGH_ZONE: f32 = (1.0 + TOUCH + SLIVER * SLIVER_REACH) as f32;

/// Unit vectors that differ by less than this are one direction.
pub(crate) const SAME_DIRECTION: f64 = 1e-9;

/// Two normals this alike (about 8°) may belong to one slope that was drawn by hand.
pub(crate) const ONE_SURFACE: f64 = 0.99;

/// Faces whose normals have less in common than this (about 155°) are the two sides of a gap, and hide nothing.
pub(crate) const OPPOSED: f64 = -0.9;

/// A one-way face is on the solid side if its normal leans that way by more than this: rounded data stays under it.
pub(crate) const FACING: f64 = 1e-4;

/// A side of a one-way rectangle with less of the solid normal than this (about 75°) is a wall of it, however long.
pub(crate) const STEEPEST_PLANK: f64 = 0.25;

/// The tangent of half the sharpest turn (about 127°) at the end of a face that can be judged at a glance.
pub(crate) const MOST_PLAIN_MITRE: f64 = 2.0;

/// Faces are gathered this many margins round the places asked for: one may be covered, and a face can be touched or hide
/// another from the rest.
pub(crate) const GATHER_ROOM: f64 = 3.0;

/// A sweep of up to this many of the mover's sizes gathers a box. Beyond, the box holds far more than the line meets.
pub(crate) const SHORT_SWEEP: f64 = 3.0;

/// Longer sweeps go in strides, so that rounding at the far end stays below `NOISE`.
pub(crate) const LONGEST_STRIDE: f64 = (1 << 22) as f64;

/// A graze is followed on past the end of a move by at most this many of the mover's sizes.
pub(crate) const MOST_SIZES_GRAZED: f64 = 256.0;

// ---- The slide ----

/// A slide leans into its own surface, or off a head-on hit, by up to this share of its speed, from rounding alone.
pub(crate) const ROUNDED_SLIDE: f64 = 1e-14;

/// Legs that end within this many noises of where the whole move would have, end there.
pub(crate) const ARRIVED: f64 = 0.25;

/// A push this much in line with the travel (45°) would take back what the move gained.
pub(crate) const BACKWARDS: f64 = 0.71;

/// The far side of a crease can pass for a graze only if it rises by less than this sine.
pub(crate) const SHALLOW_CREASE: f64 = 0.1;

/// To name the surface at a stop, each slide is tried for this many margins: clearly past any graze.
pub(crate) const TRIAL_SLIDE: f64 = 8.0;

/// A move ends, safely, after this many legs.
pub(crate) const MOST_LEGS: usize = 32;

/// A full graze is undone along the ground if that goes this much the way out (60°), and so no further than two gives.
pub(crate) const WAY_ALONG_GROUND: f64 = 0.5;

/// A graze that takes more pushes than this to undo is a squeeze.
pub(crate) const MOST_PUSHES: usize = 4;

// ---- The walk ----

/// A face must lean upwards by more than rounding to be stood on at all.
pub(crate) const UPWARD: f64 = 1e-6;

/// Whatever `max_slope` is, ground has this much of `up` in its normal. A wall from rounded data has less.
pub(crate) const LEAST_GROUND: f64 = 1e-4;

/// Taken off the cosine of `max_slope`, so that a slope of exactly that much is ground.
pub(crate) const SLOPE_ALLOWANCE: f64 = 1e-9;

/// A direction with more of `up` than this (within 60°) lifts a walker, and its opposite is overhead.
pub(crate) const MOSTLY_UP: f64 = 0.5;

/// A part of a movement that is smaller than this share of it comes from rounding a slanted `up`.
pub(crate) const ROUNDED_PART: f64 = 1e-12;

/// A walker that loses no more than this to a face has only just arrived at it, and was not stopped.
pub(crate) const JUST_ARRIVING: f64 = 8.0 * NOISE;

/// Sinking a margin under a face whose normal has less of `up` than this would be a visible jump.
pub(crate) const LEAST_LEAN: f64 = 0.1;

/// A tread is at least this many margins deep: a fortieth of the walker's width.
pub(crate) const NARROWEST_TREAD: f64 = 6.0;

/// A walk gathers its faces at once for ground of up to this gradient (51°), and again only if it meets steeper.
pub(crate) const USUAL_CLIMB: f64 = 1.25;

/// Each piece of a slope takes a turn or two, and a fast walker crosses many.
pub(crate) const MOST_TURNS: usize = 16 * MOST_LEGS;

/// An edge that has more faces than this to shift past is a wall.
pub(crate) const MOST_SIDESTEPS: usize = 64;

// ---- The way out ----

/// A mover at most this many zones behind a face is taken to have come through that one. A give is at most a quarter
/// of its width, so one that grazes a wall of no thickness is three behind the far face.
pub(crate) const PAST_CORE: f64 = 2.5;

/// The share of its give that a squeezed mover uses, leaving the rest for rounding.
pub(crate) const SQUEEZE: f64 = 0.98;

/// The same for a new shape, which can be refused instead. Its two sides together then use one give.
pub(crate) const GROWTH_SQUEEZE: f64 = 0.5;

/// A way out that leaves the mover squeezed must be this many gives shorter than one that ends flush.
pub(crate) const WORTH_SQUEEZING: f64 = 8.0;

/// A place is behind a wall if the line to it is blocked within this share of its length, and so not merely at its end.
pub(crate) const CLEARLY_BEHIND: f64 = 0.99;

/// Solid this many touches in front of a face shows that the face is in a seam.
pub(crate) const SEAM_PROBE: f64 = 4.0;

/// A stuck mover gets a barrier from each face that is at most this many times as far as the nearest.
pub(crate) const BARRIER_RANGE: f64 = 1.5;

/// Past this many corners a mover's diameter is taken as its box's diagonal, which is at most 42% longer.
pub(crate) const MOST_DIAMETER_CORNERS: usize = 256;

/// With more faces than this round a sunk mover, it pays to rule out whole ones before their crossings.
pub(crate) const FEW_RIMS: usize = 24;

// ---- Turning moves ----

/// A move turns by at most this many radians at a time. A corner's chord is then within 1/800 of its arm of its arc.
pub(crate) const TURN_STEP: f64 = 0.1;

/// A turn that would take the mover's furthest point less far than this is not worth trying: it is within `EXACT`.
pub(crate) const LEAST_TURN: f64 = EXACT / 2.0;

/// A turning mover goes aside by at most this many times as far as its furthest point: out of a wedge of about 15°.
pub(crate) const MOST_ASIDE: f64 = 8.0;

/// Halving a step of the longest arm down to `LEAST_TURN` takes fewer trials than this.
pub(crate) const MOST_TURN_TRIALS: u32 = 100;

/// A turning mover heeds the deepest so many planes in looking for a place. The place is still tested against all.
pub(crate) const MOST_PLANES: usize = 8;

// ---- Turning casts ----

/// In a turning cast, a graze is looked at anew each time that it has deepened by this share of the give.
pub(crate) const GRAZE_STEP: f64 = 0.125;

/// Inside a one-way piece, a turning cast goes on by at least this share of its reach at a time.
pub(crate) const PASSING_STEP: f64 = 1.0 / 256.0;

/// Two pieces of a turning cast that have not parted or met by then are reported as a hit, which is the safe answer.
pub(crate) const MOST_ADVANCES: usize = 100_000;

// ---- Pushes and crowds ----

/// A push advances by at most this share of the narrowest actor's width at a time, so that an actor that is caught
/// is still nearer to the side that it came from.
pub(crate) const SUBSTEP_SHARE: f64 = 0.25;

/// And by at most this many radians, so that the chord of a substep stays close to its arc.
pub(crate) const SUBSTEP_TURN: f64 = 0.05;

/// A substep's arc bulges past the boxes at its ends by less than this share of its radius.
pub(crate) const BULGE: f64 = 1e-3;

/// A rider on a turning solid is set down from this share of its size: more than `SUBSTEP_TURN` can tilt its sole.
pub(crate) const RIDER_LIFT: f64 = 1.0 / 16.0;

/// A wedge narrower than this, as a sine, holds what is pressed into it.
pub(crate) const NARROWEST_WEDGE: f64 = 0.01;

/// A longer push takes longer substeps, which bounds its work.
pub(crate) const MOST_SUBSTEPS: u32 = 2048;

/// A slide leaves a round surface along its tangent, so it takes a few to come to rest on it.
pub(crate) const MOST_SLIDES: usize = 4;

/// What a mover shoves slips along a surface only if that goes this much its way (60°): a crate does not climb a cliff.
pub(crate) const LEAST_SLIP: f64 = 0.5;

/// An actor that is pressed less squarely than this (about 2.5°) slips along the one that presses it.
pub(crate) const SQUARELY: f64 = 0.999;

/// After this many sweeps in one substep, actors no longer slip along each other: a crowd goes as one, at a sweep each.
pub(crate) const FINE_SWEEPS: usize = 256;

/// After this many, and `SWEEPS_PER_ACTOR` more for each actor that it has reached, what is blocked stays blocked.
pub(crate) const MOST_SWEEPS: usize = 2048;
pub(crate) const SWEEPS_PER_ACTOR: usize = 16;

/// Actors that each need the next to slip aside first can be this many, which bounds the recursion.
pub(crate) const MOST_NESTED: usize = 128;

/// An actor that is wedged in a crowd may come free once others have moved, so it gets this many tries.
pub(crate) const MOST_PUSH_ROUNDS: usize = 4;

/// A move that shoves is planned anew when something cannot give way. After this many plans it shoves nothing.
pub(crate) const MOST_PLANS: usize = 6;

/// A cast at a circle or a box is plain if it stays this many times the give, and `CLEARLY`, from any close call.
pub(crate) const PLAIN_CAST: f64 = 2.0;

// ---- Crowds ----

/// Two members that start apart never overlap by more than this share of the smaller radius.
pub(crate) const PROMISED_OVERLAP: f64 = 0.25;

/// They are held back at this share, which leaves room for rounding.
pub(crate) const CROWD_OVERLAP: f64 = 0.24;

/// One that is held back stops short by this share of that, so that the next small change does not undo it.
pub(crate) const HELD_BACK_ROOM: f64 = 0.05;

/// One that has been held back this often in a stage stays where it was.
pub(crate) const MOST_HOLDS: u8 = 6;

/// No member goes further than this many times the longest movement. The promise is 1.5.
pub(crate) const MOST_THROW: f64 = 1.45;

/// The longest step that a member asks for in a stage, in radii. Its contacts stay nearly straight over that.
pub(crate) const STAGE_STEP: f64 = 0.5;

/// A power of two, as any number of stages is, so that the steps add up to the movement.
pub(crate) const MOST_STAGES: u32 = 8;

/// In a stage, a member may be taken this many times as far as it asks, or this share of its radius.
pub(crate) const REACH_OF_STEP: f64 = 1.25;
pub(crate) const PUSHED_REACH: f64 = 0.25;

/// A thin shape counts as having a radius of this share of its length.
pub(crate) const LEAST_RADIUS_SHARE: f64 = 1.0 / 8.0;

/// Smaller weights count as this, which keeps them within an `f32`.
pub(crate) const LEAST_WEIGHT: f64 = 1e-30;

/// Of two in single file, the first counts as heavier by this share, and the second as lighter. So each row of a crowd
/// passes on only three fifths of the pressure behind it. More would make a large crowd boil.
pub(crate) const RIGHT_OF_WAY: f32 = 0.25;

/// The same for one with nobody ahead of it, which can then break an arch at a door. It has all of that once its lead,
/// in the sum of the radii, is 1 over the gain.
pub(crate) const FREE_RIGHT_OF_WAY: f32 = 0.95;
pub(crate) const FREE_GAIN: f32 = 10.0;

/// Another is fully ahead of a member if its lead is 1 over the gain. It counts less with distance, and not at all once
/// the square of that is the range.
pub(crate) const AHEAD_GAIN: f32 = 3.0;
pub(crate) const CROWDING_RANGE: f32 = 1.25;

/// Headings with a smaller dot product than this close in on each other, and have less and less of a common way.
pub(crate) const CONVERGING: f32 = 0.6;

/// Of two that meet head on, one is fully the stronger once they are off centre by 1 over this.
pub(crate) const BULLY: f32 = 4.0;

/// Of the speed at which two would meet head on, this share turns them aside if they are fully off centre, since flat
/// sides would never part them. To the right it is so much more, which sorts streams into lanes.
pub(crate) const SIDESTEP: f32 = 0.7;
pub(crate) const SIDESTEP_RIGHT: f32 = 3.0;

/// This share turns them right in any case. Two that chase one point circle it that fast, so it is too small to see.
pub(crate) const KEEP_RIGHT: f32 = 0.01;

/// A circle that would make less than this share of its step stands still. Circles roll off each other, so a packed crowd
/// would else creep for a long time, and now and then slip.
pub(crate) const STANDSTILL: f64 = 0.05;

/// Headings with a smaller dot product than this are head on, and so may need to creep to get past each other.
pub(crate) const HEAD_ON: f32 = -0.9;

/// The solver's passes over the contacts. All but the last few overshoot, which makes a crowd stiffer for the same work.
pub(crate) const CROWD_SWEEPS: u32 = 10;
pub(crate) const PLAIN_SWEEPS: u32 = 2;
pub(crate) const OVER_RELAXATION: f64 = 1.35;

/// A step that a wall has stopped still goes into it by this share of what it lost, so that its move ends flush.
pub(crate) const CROWD_PRESS: f64 = 1e-6;

/// Two are heaped if their centres are within this share of their radii, and one looks no further after so many.
pub(crate) const HEAP_DEPTH: f64 = 0.5;
pub(crate) const MOST_HEAPED: u32 = 8;

/// `separate` can afford to solve a few contacts to the last bit: it takes about so many in all, in up to so many passes.
pub(crate) const SEPARATE_WORK: usize = 4096;
pub(crate) const MOST_SEPARATE_SWEEPS: u32 = 64;

/// A crowd with no room never settles, so the work must be bounded some other way.
pub(crate) const MOST_SEPARATE_ROUNDS: u32 = 1024;

// ---- Rays and sight ----

/// Added to a ray's speed along an axis before dividing by it: too small to change any other speed that is not
/// `NEGLIGIBLE`, and large enough that no quotient overflows.
pub(crate) const LEAST_SPEED: f64 = 1e-100;

/// A ray's span in a row of a tile map is widened by this share of a cell: four times what rounding its step can lose
/// over the rows of a chunk.
pub(crate) const SCAN_DRIFT: f64 = 1.0 / 4096.0;

/// A sight line may meet the surface that its end lies on this many touches early, since it can come in at a slant.
pub(crate) const MOST_SKIMMED: f64 = 1e3;

/// Slopes that differ by less are one direction. Rounding leaves such slits between bodies that should meet.
pub(crate) const SLIT: f64 = 1e-6;

/// Corners that differ by less than this share of their distance are one.
pub(crate) const SAME_CORNER: f64 = 1e-12;

/// The nearness of what touches the eye: beyond any other, with room to calculate.
pub(crate) const AT_EYE: f64 = 1e200;

/// A circle has this many sides, which keeps them within 0.1% of its radius.
pub(crate) const CIRCLE_SIDES: f64 = 72.0;

// ---- Indexes and shortcuts ----

/// A box in an index is widened by this share: twice the rounding of a conversion to `f32`, and far more than the touching
/// tolerance, which grows at the same rate.
pub(crate) const WIDENING: f64 = 1.0 / (1 << 23) as f64;

/// Covers the rounding of a search in `f32`, as a share of the coordinates' size.
pub(crate) const SEARCH_ROUNDING: f64 = 1e-6;

/// As `LEAST_SPEED`, for a search in `f32`.
pub(crate) const LEAST_SPEED_F32: f32 = 1e-25;

/// A search has no more reach than this, so that its keys stay finite in `f32`.
pub(crate) const MOST_LIMIT_F32: f64 = 1e30;

/// Covers the widening of two boxes and the rounding of their test, as a share of the size of the coordinates.
pub(crate) const PROXY_ROUNDING: f32 = 1.0 / (1 << 20) as f32;

/// A box is rounded in the shape's own coordinates too, so it cannot stand for a shape further than this from its origin.
pub(crate) const MOST_PROXY_OFFSET: f64 = 2048.0;

/// Covers the rounding of testing edges against corners in `f32`, as a share of the size of the coordinates.
pub(crate) const CORNER_ROUNDING: f32 = 2e-6;

/// The square of a shorter edge could underflow in `f32`.
pub(crate) const LEAST_EDGE_F32: f32 = 1e-15;

/// An edge within this sine of level or upright to a face is left to the kernel, since rounding could decide its contact.
pub(crate) const NEARLY_SQUARE: f64 = 1e-4;

// ---- The classic routines ----

/// How far below the focus a top may be, and still be its ground.
pub(crate) const GROUND_REACH: f64 = 0.1;

/// A game that adds a gap to a position may overshoot by rounding. An overlap of up to this part of the coordinates
/// is therefore a touch; otherwise the focus would be let through on the next frame.
pub(crate) const OVERSHOOT: f64 = 64.0 * f64::EPSILON;

/// Below this, products of coordinates or of their differences may underflow, which `robust` does not allow for.
pub(crate) const MAY_UNDERFLOW: f64 = 1e-120;

// ---- Limits on input ----

/// The largest coordinate, size or movement that is accepted.
pub const MAX_COORDINATE: f64 = 1e9;

/// A turn is taken in small steps, so it must be bounded.
pub(crate) const MOST_TURN: f64 = 100.0;

/// Splitting a concave polygon takes quadratic time at worst.
pub(crate) const MOST_POLYGON_VERTICES: usize = 1 << 15;

/// The same for a polygon with holes, whose sweep takes less time for each.
pub(crate) const MOST_RING_VERTICES: usize = 1 << 18;

/// The edges that stand for half a circle which is scaled unevenly. They stay within 0.22% of its radius.
pub(crate) const HALF_ELLIPSE_EDGES: u32 = 24;

/// Scales that differ by no more than this share keep a circle round. Engines hold their transforms as `f32`.
pub(crate) const EVEN_SCALE: f64 = f32::EPSILON as f64;

/// The tolerances that terrain may have. At the least, a step of its grid is still far more than rounding near the origin.
pub(crate) const TERRAIN_TOLERANCES: std::ops::RangeInclusive<f64> = 1e-4..=1e4;

/// The steps of terrain's grid in its tolerance. Each cut rounds to the grid, and so many never add up to the tolerance.
pub(crate) const GRID_PER_TOLERANCE: f64 = (1 << 18) as f64;

/// What stands for the width of terrain, in tolerances: about a tile. Searches take their first step from it.
pub(crate) const TERRAIN_WIDTH: f64 = 64.0;

/// Finding the seams between a compound's polygons takes quadratic time.
pub(crate) const MOST_WELDED_CORNERS: usize = 4096;

/// Compounds of compounds could otherwise double without end.
pub(crate) const MOST_PARTS: usize = 1 << 20;

/// Cells further out are refused, which leaves index arithmetic room.
pub(crate) const MOST_CELL: i32 = 1 << 30;

/// A cell must be much larger than `CLEARLY`, or every search would cross many.
pub(crate) const LEAST_CELL_SIZE: f64 = 1e-3;
