//! Normals that can be put in order round the circle, with no trigonometry and no close calls.

use glam::DVec2;

use super::{Pose, outward, whole};

/// Half a turn, as a pseudo-angle. A whole turn wraps round to zero.
pub(crate) const HALF_TURN: u64 = 1 << 63;
/// Rounding can take the turn at the tip of a spike this far past a half: about 6e-14 radians.
pub(crate) const SPIKE: u64 = 1 << 18;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Normal {
    pub unit: DVec2,
    /// The pseudo-angle ("diamond angle"), which grows as the true one does.
    pub angle: u64,
}

impl Normal {
    /// Of the sides of `Bounds::corners`.
    pub const OF_BOX: [Self; 4] = [
        Self { unit: DVec2::NEG_Y, angle: 3 << 62 },
        Self { unit: DVec2::X, angle: 0 },
        Self { unit: DVec2::Y, angle: 1 << 62 },
        Self { unit: DVec2::NEG_X, angle: HALF_TURN },
    ];

    #[inline]
    pub fn new(unit: DVec2) -> Self {
        // Opposite vectors are folded onto one, so that they are exactly half a turn apart.
        let is_behind = (unit.y < 0.0) | ((unit.y == 0.0) & (unit.x < 0.0));
        let across = if is_behind { -unit.x } else { unit.x } / (unit.x.abs() + unit.y.abs());
        let folded = (whole((1.0 - across) * (1_u64 << 49) as f64) as u64) << 13;
        Self { unit, angle: folded.wrapping_add(u64::from(is_behind) << 63) }
    }

    #[inline]
    pub fn of_edge(edge: DVec2) -> Self {
        Self::new(outward(edge))
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self { unit: -self.unit, angle: self.angle ^ HALF_TURN }
    }

    #[inline]
    pub fn turned(self, pose: &Pose) -> Self {
        if pose.is_upright() { self } else { Self::new(pose.turn(self.unit)) }
    }

    /// How far it is on to `next`, turning from +x towards +y.
    #[inline]
    pub fn turn_to(self, next: Self) -> u64 {
        next.angle.wrapping_sub(self.angle)
    }
}

/// Whether an outline that turns so far at a corner is convex there.
#[inline]
pub(crate) fn is_convex(turn: u64) -> bool {
    turn <= HALF_TURN + SPIKE
}
