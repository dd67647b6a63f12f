//! How far a rectangle gets among others.

use glam::DVec2;

use super::{Collider, Collision, Rect, Side, unflushed};
use crate::geometry::tolerance::{GROUND_REACH, OVERSHOOT};
use crate::{Error, IntoVec2, Result};

/// The shifts of the focus at which it overlaps an obstacle: those strictly between `low` and `high` on both axes.
#[derive(Clone, Copy)]
struct Window {
    low: DVec2,
    high: DVec2,
    solid: bool,
}

/// Where a movement enters a [`Window`].
struct WindowHit {
    time: f64,
    /// For each axis whose gap closes at that time, the gap.
    gaps: [Option<f64>; 2],
}

fn corners(rect: Rect) -> Result<[DVec2; 2]> {
    let min = unflushed(DVec2::new(rect.left, rect.bottom), "a side")?;
    let max = unflushed(DVec2::new(rect.right, rect.top), "a side")?;
    if max.cmplt(min).any() {
        return Err(Error::OutOfRange { what: "a rectangle's width and height", allowed: "at least 0, not negative" });
    }
    Ok([min, max])
}

impl Window {
    fn new(focus: Rect, obstacle: Rect) -> Result<Self> {
        let ([focus_min, focus_max], [min, max]) = (corners(focus)?, corners(obstacle)?);
        let rounding = focus_min.abs().max(focus_max.abs()) * OVERSHOOT;
        let settle = |gap: DVec2| DVec2::select(gap.cmple(DVec2::ZERO) & gap.cmpge(-rounding), DVec2::ZERO, gap);
        Ok(Self { low: settle(min - focus_max), high: DVec2::ZERO - settle(focus_min - max), solid: obstacle.solid })
    }

    fn meets_box(self, from: DVec2, to: DVec2) -> bool {
        self.low.cmplt(from.max(to)).all() && from.min(to).cmplt(self.high).all()
    }

    fn holds(self, shift: DVec2) -> bool {
        self.meets_box(shift, shift)
    }

    fn entry(self, vector: DVec2) -> Option<WindowHit> {
        if !self.meets_box(DVec2::ZERO, vector) {
            return None;
        }
        let forwards = vector.cmpgt(DVec2::ZERO);
        let (near, far) = (DVec2::select(forwards, self.low, self.high), DVec2::select(forwards, self.high, self.low));
        let starts = [0, 1].map(|axis| {
            let has_gap = self.low[axis] >= 0.0 || self.high[axis] <= 0.0;
            has_gap.then(|| (near[axis] / vector[axis]).abs())
        });
        let time = starts.into_iter().flatten().reduce(f64::max)?;
        let passed = (0..2).any(|axis| vector[axis] != 0.0 && far[axis] / vector[axis] <= time);
        (!passed)
            .then(|| WindowHit { time, gaps: [0, 1].map(|axis| (starts[axis] == Some(time)).then_some(near[axis])) })
    }
}

impl WindowHit {
    /// `movement`, but only the gap on the constrained axes.
    fn constrain(&self, movement: DVec2) -> DVec2 {
        DVec2::new(self.gaps[0].unwrap_or(movement.x), self.gaps[1].unwrap_or(movement.y))
    }

    /// The sides of the focus and of the obstacle.
    fn sides(&self, vector: DVec2) -> [Side; 2] {
        match self.gaps[1] {
            Some(_) if vector.y > 0.0 => [Side::Top, Side::Bottom],
            Some(_) => [Side::Bottom, Side::Top],
            None if vector.x > 0.0 => [Side::Right, Side::Left],
            None => [Side::Left, Side::Right],
        }
    }
}

fn tell<F, E>(focus: &mut F, obstacle: &mut E, [side, other_side]: [Side; 2], vector: DVec2)
where
    F: Collider<E> + ?Sized,
    E: Collider<F> + ?Sized,
{
    focus.collided_with(obstacle, Collision { side, other_side, vector });
    obstacle.collided_by(focus, Collision { side: other_side, other_side: side, vector });
}

fn collide<F, E>(focus: &mut F, obstacle: &mut E, window: Window, vector: DVec2) -> DVec2
where
    F: Collider<E> + ?Sized,
    E: Collider<F> + ?Sized,
{
    let Some(entry) = window.entry(vector) else { return vector };
    tell(focus, obstacle, entry.sides(vector), vector);
    if window.solid { entry.constrain(vector) } else { vector }
}

/// Makes a test of whether an obstacle overlaps the box that encloses the focus before and after the move.
/// Touching that box is not enough, and the focus is not its own blocker.
pub fn find_blockers<F, E>(focus: &F, vector: impl IntoVec2) -> impl Fn(&E) -> Result<bool>
where
    F: Collider<E> + ?Sized,
    E: Collider<F> + ?Sized,
{
    let vector = vector.into_vec2();
    move |obstacle| {
        let in_the_way =
            Window::new(focus.rect(), obstacle.rect())?.meets_box(DVec2::ZERO, unflushed(vector, "the movement")?);
        Ok(in_the_way && !std::ptr::addr_eq(focus, obstacle))
    }
}

/// Makes a test of whether the focus stands on an obstacle: it is solid, its top is level with the focus's bottom or
/// less than 0.1 below, and they share more than a point horizontally. When so, both are told.
pub fn find_ground<F, E>(focus: &mut F) -> impl FnMut(&mut E) -> Result<bool>
where
    F: Collider<E> + ?Sized,
    E: Collider<F> + ?Sized,
{
    move |obstacle| {
        let (above, below) = (focus.rect(), obstacle.rect());
        let window = Window::new(above, below)?;
        let is_under =
            window.low.x < 0.0 && 0.0 < window.high.x && above.left < above.right && below.left < below.right;
        let stands = window.solid && is_under && (0.0..GROUND_REACH).contains(&-window.high.y);
        if stands {
            tell(focus, obstacle, [Side::Bottom, Side::Top], DVec2::ZERO);
        }
        Ok(stands)
    }
}

/// Makes a function that says how far the focus gets against one obstacle alone, and tells both of a hit.
///
/// The axis whose gap closes last moves exactly its gap, and the other its full amount. An exact corner hit constrains
/// both, and counts as top or bottom. An obstacle that is only skimmed, or that overlaps the focus already, is missed.
pub fn find_collisions<F, E>(focus: &mut F, vector: impl IntoVec2) -> impl FnMut(&mut E) -> Result<DVec2>
where
    F: Collider<E> + ?Sized,
    E: Collider<F> + ?Sized,
{
    let vector = vector.into_vec2();
    move |obstacle| {
        let window = Window::new(focus.rect(), obstacle.rect())?;
        Ok(collide(focus, obstacle, window, unflushed(vector, "the movement")?))
    }
}

/// How far the focus may move: on each axis, the least that [`find_collisions`] allows against any obstacle. Should
/// that end inside a solid, it is cut back along its own direction to the first touch. Nothing is moved.
///
/// Every rectangle is read and checked before anyone is told. A focus that is pressed into a floor of several
/// rectangles stops at their seam; [`World::move_by`](crate::World::move_by) does not.
///
/// ```
/// use snug2d::classic::{Rect, detect_collisions};
///
/// let mut hero = Rect::new(0.0, 5.0, 1.0, 2.0);
/// let mut level = [Rect::new(-10.0, -1.0, 20.0, 1.0)];
/// let allowed = detect_collisions(&mut hero, [3.0, -8.0], &mut level)?;
/// assert_eq!(allowed.to_array(), [3.0, -5.0]);
/// assert_eq!(hero.moved(allowed).bottom, 0.0);
/// # Ok::<(), snug2d::Error>(())
/// ```
pub fn detect_collisions<'a, F, E>(
    focus: &mut F,
    vector: impl IntoVec2,
    environment: impl IntoIterator<Item = &'a mut E>,
) -> Result<DVec2>
where
    F: Collider<E> + ?Sized,
    E: Collider<F> + ?Sized + 'a,
{
    let (rect, vector) = (focus.rect(), unflushed(vector.into_vec2(), "the movement")?);
    corners(rect)?;
    let mut blockers = Vec::new();
    for obstacle in environment {
        let window = Window::new(rect, obstacle.rect())?;
        if window.meets_box(DVec2::ZERO, vector) {
            blockers.push((obstacle, window));
        }
    }
    let mut allowed = vector;
    for (obstacle, window) in &mut blockers {
        allowed = least(allowed, collide(focus, *obstacle, *window, vector));
    }
    let solids = blockers.iter().map(|&(_, window)| window).filter(|window| window.solid && !window.holds(DVec2::ZERO));
    if !solids.clone().any(|window| window.holds(allowed)) {
        return Ok(allowed);
    }
    let touches = solids.filter_map(|window| window.entry(allowed));
    Ok(touches.map(|entry| entry.constrain(allowed * entry.time)).fold(allowed, least))
}

/// On each axis, the movement of smaller size.
fn least(a: DVec2, b: DVec2) -> DVec2 {
    DVec2::select(b.abs().cmplt(a.abs()), b, a)
}
