//! The rectangles that move, and how they hear of a collision.

use glam::DVec2;

use crate::IntoVec2;

/// A rectangle with y up. It is checked where it is used.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rect {
    /// Its least x.
    pub left: f64,
    /// Its greatest x.
    pub right: f64,
    /// Its least y.
    pub bottom: f64,
    /// Its greatest y.
    pub top: f64,
    /// An obstacle that is not solid is told of a collision, but does not block.
    pub solid: bool,
}

impl Rect {
    /// A solid rectangle.
    pub fn new(left: f64, bottom: f64, width: f64, height: f64) -> Self {
        Self { left, right: left + width, bottom, top: bottom + height, solid: true }
    }

    /// The same rectangle, solid or not.
    #[must_use]
    pub fn solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    /// The same rectangle, shifted.
    #[must_use]
    pub fn moved(self, by: impl IntoVec2) -> Self {
        let DVec2 { x, y } = by.into_vec2();
        Self { left: self.left + x, right: self.right + x, bottom: self.bottom + y, top: self.top + y, ..self }
    }
}

/// A side of a [`Rect`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// That of least x.
    Left,
    /// That of greatest x.
    Right,
    /// That of least y.
    Bottom,
    /// That of greatest y.
    Top,
}

/// A collision, as one of its two parties sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// Its own side.
    pub side: Side,
    /// The other party's side.
    pub other_side: Side,
    /// The movement that the focus tried; zero from [`find_ground`](super::find_ground).
    pub vector: DVec2,
}

/// A game object that has a rectangle, and may want to hear of collisions with an `Other`.
///
/// ```
/// use snug2d::classic::{Collider, Collision, Rect, detect_collisions};
///
/// struct Coin {
///     rect: Rect,
///     taken: bool,
/// }
///
/// impl Collider<Rect> for Coin {
///     fn rect(&self) -> Rect {
///         self.rect.solid(false)
///     }
///
///     fn collided_by(&mut self, _hero: &Rect, _: Collision) {
///         self.taken = true;
///     }
/// }
///
/// let mut hero = Rect::new(0.0, 0.0, 1.0, 2.0);
/// let mut coins = [Coin { rect: Rect::new(3.0, 1.0, 1.0, 1.0), taken: false }];
/// assert_eq!(detect_collisions(&mut hero, [5.0, 0.0], &mut coins)?.x, 5.0);
/// assert!(coins[0].taken);
/// # Ok::<(), snug2d::Error>(())
/// ```
#[allow(unused_variables)]
pub trait Collider<Other: ?Sized = Self> {
    /// Where it is now.
    fn rect(&self) -> Rect;

    /// Hears of every collision, unless one of the next two is written to take it.
    fn collided(&mut self, other: &Other, collision: Collision) {}

    /// As the focus, it ran into `other`, or stands on it.
    fn collided_with(&mut self, other: &Other, collision: Collision) {
        self.collided(other, collision);
    }

    /// As an obstacle, it was run into by `other`, or is stood on.
    fn collided_by(&mut self, other: &Other, collision: Collision) {
        self.collided(other, collision);
    }
}

/// A bare rectangle collides with anything, and does not listen.
impl<Other: ?Sized> Collider<Other> for Rect {
    fn rect(&self) -> Rect {
        *self
    }
}
