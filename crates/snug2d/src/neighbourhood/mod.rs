//! What is near a mover, and how long that stays true.
//!
//! A [`Neighbourhood`] holds the faces round one mover for one call. It takes them from its [`Obstacles`], or from the
//! actor's [`Cache`], and knows no world. Either may offer too much, and in any order: no answer depends on that.

mod cache;
mod cast;
mod early_out;
mod found;
mod gather;
mod obstacles;
mod one_way;
mod overlap;
mod planes;
mod sectors;
mod sensors;
mod sweep;
mod touch;
mod view;

use std::cell::Cell;

pub(crate) use cache::{Cache, Ground, Room};
pub(crate) use early_out::is_wall;
pub(crate) use found::{Depths, Fit, Graze, Stop, Touch, alike, bearing};
use glam::DVec2;
pub(crate) use obstacles::{LoneShape, Obstacle, Obstacles, Set};
pub(crate) use overlap::Penetration;
pub(crate) use sectors::Sectors;
pub(crate) use view::{Cached, Choice, View};

use crate::geometry::tolerance::{SHORT_SWEEP, SLIVER, SLIVER_CLEARANCE, noise};
use crate::geometry::{Bounds, max};
use crate::kernel::{Face, MoverOutline, flag};
use crate::pool::{Pooled, pooled};
use crate::report::Hit;
use crate::shape::{Placed, Shape};

/// Memory that one call works in. No answer depends on what the last one left in it.
#[derive(Default)]
pub(crate) struct Workspace {
    mover: MoverOutline,
    /// The shape, rotation and give that `mover` was made from. Many actors share them.
    loaded: Option<(Shape, DVec2, f64)>,
    /// Only ever appended to, so that touches stay valid.
    faces: Vec<Face>,
    /// Faces that keep a stuck mover from going deeper.
    barriers: Vec<Face>,
    /// The bodies near the way that may have to be reported as crossed.
    sensors: Vec<u32>,
    /// For filling a sector: sensors, with the places from which they can be met.
    sensor_bounds: Vec<(u32, Bounds)>,
    /// The planes, each a normal and a point, of the one-way surfaces that the mover drops through.
    dropped: Vec<(DVec2, DVec2)>,
    /// What the mover touches at one place, and those of them that are not hidden.
    touches: Vec<Touch>,
    real: Vec<Touch>,
    /// For the slide, which lists here the faces that it could go on along, and those that stop it.
    pub candidates: Vec<Touch>,
    pub blockers: Vec<Touch>,
}

pooled!(Workspace);

impl Workspace {
    fn load(&mut self, mover: &Mover<'_>) {
        let (shape, rotation, give) = (mover.placed.shape, mover.placed.pose.rotation, mover.give);
        if !self.loaded.as_ref().is_some_and(|last| last.0.is_same(shape) && (last.1, last.2) == (rotation, give)) {
            self.loaded = (!shape.is_level()).then(|| (shape.clone(), rotation, give));
            self.mover.load(shape, rotation, give);
        }
    }
}

/// The shape that moves, and how.
#[derive(Clone, Copy)]
pub(crate) struct Mover<'a> {
    pub placed: Placed<'a>,
    /// Turned, and relative to its position.
    pub bounds: Bounds,
    pub give: f64,
    pub up: DVec2,
}

impl<'a> Mover<'a> {
    pub fn new(placed: Placed<'a>, give: f64, up: DVec2) -> Self {
        let bounds = crate::index::Box32::around(placed.shape.turned_bounds(placed.pose.rotation)).bounds();
        Self { placed, bounds, give, up }
    }

    /// See [`Neighbourhood::margin`].
    #[inline(always)]
    fn margin(&self) -> f64 {
        2.0 * self.give + SLIVER_CLEARANCE * SLIVER * noise(self.bounds.shifted(self.placed.pose.at).magnitude())
    }
}

/// The arguments of [`Neighbourhood::probe`].
type Probe = (DVec2, DVec2, bool);

pub(crate) struct Neighbourhood<'a> {
    obstacles: &'a dyn Obstacles,
    pub work: &'a mut Workspace,
    cache: Option<(&'a mut Cache, &'a mut Sectors)>,
    pub mover: Mover<'a>,
    pub up: DVec2,
    /// Room round the places asked for, in which a graze can be undone.
    margin: f64,
    /// The faces from `first` on are all that can be touched from within `covered`.
    covered: Bounds,
    first: usize,

    /// Where the workspace's `touches` were found, if they still hold.
    touched_at: DVec2,
    /// A walker on a ledge's corner asks about the same tread at its start, at each turn and at its end.
    last_probe: Cell<Option<(Probe, Option<Hit>)>>,
    has_mover: bool,
    /// Whether a callback may make an obstacle something else than it is.
    asks: bool,
    /// Whether the mover is known to be in no fixed solid, even one that a callback would let it through.
    is_clear: bool,
    /// Whether the mover is stuck, or a callback has let it through a fixed solid.
    may_be_inside: bool,
    /// Whether there may be mobile bodies to look for, or barriers.
    has_extras: bool,
    saw_mobile: bool,
}

/// Lends `action` a neighbourhood that has no cache, and a workspace from this thread's pool.
#[inline]
pub(crate) fn with_neighbourhood<R>(
    obstacles: &dyn Obstacles,
    mover: Mover<'_>,
    action: impl FnOnce(&mut Neighbourhood<'_>) -> R,
) -> R {
    action(&mut Neighbourhood::new(obstacles, mover, &mut Pooled::take()))
}

impl<'a> Neighbourhood<'a> {
    #[inline(always)]
    pub fn new(obstacles: &'a dyn Obstacles, mover: Mover<'a>, work: &'a mut Workspace) -> Self {
        work.faces.clear();
        work.barriers.clear();
        work.sensors.clear();
        work.dropped.clear();
        Self {
            obstacles,
            work,
            cache: None,
            mover,
            up: mover.up,
            margin: mover.margin(),
            covered: Bounds::EMPTY,
            first: 0,

            touched_at: DVec2::NAN,
            last_probe: Cell::new(None),
            has_mover: false,
            asks: obstacles.asks(),
            is_clear: false,
            may_be_inside: false,
            has_extras: obstacles.has_mobile(),
            saw_mobile: false,
        }
    }

    /// Takes the fixed bodies' faces from a cache, which must have been filled for this mover and those bodies.
    #[inline(always)]
    pub fn with_cache(&mut self, cache: &'a mut Cache, sectors: &'a mut Sectors) -> &mut Self {
        self.is_clear = cache.is_clear_at(self.mover.placed.pose.at);
        self.cache = Some((cache, sectors));
        self
    }

    /// Tells the cache that the mover has come to `at` by lawful steps, and grazes nothing there.
    #[inline]
    pub fn note_clear(&mut self, at: DVec2) {
        if let Some((cache, _)) = self.cache.as_mut().filter(|_| !self.may_be_inside) {
            cache.note_clear(at);
        }
    }

    /// A distance that is clearly more than a graze, and too small to see.
    #[inline]
    pub fn margin(&self) -> f64 {
        self.margin
    }

    pub fn restitution(&self) -> f64 {
        self.obstacles.restitution()
    }

    #[inline]
    pub fn face(&self, touch: &Touch) -> &Face {
        &self.work.faces[touch.face as usize]
    }

    #[inline]
    pub fn face_at(&self, index: usize) -> &Face {
        &self.work.faces[index]
    }

    /// The faces that the last `cover` found, with their numbers.
    #[inline]
    pub fn faces(&self) -> impl ExactSizeIterator<Item = (usize, &Face)> + Clone {
        let first = self.first;
        self.work.faces[first..].iter().enumerate().map(move |(index, face)| (first + index, face))
    }

    /// Whether a sweep within `places` is short enough to be served by one gathering. Longer ones search along
    /// their line instead, since the box round a long line holds far more than the line meets.
    #[inline]
    pub fn is_short(&self, places: Bounds) -> bool {
        places.size().max_element() <= SHORT_SWEEP * max(self.mover.bounds.size().max_element(), self.margin)
    }

    #[inline]
    fn covers(&self, places: Bounds) -> bool {
        self.covered.encloses(places)
    }

    /// Finds all the faces that the mover can touch while its origin is in `places`.
    #[inline]
    pub fn cover(&mut self, places: Bounds) {
        if !self.covers(places) {
            self.gather(places);
        }
    }

    /// Adds a face that is there for the rest of the call.
    pub fn add_barrier(&mut self, mut face: Face) {
        face.owner.flags |= flag::BARRIER;
        (self.may_be_inside, self.has_extras) = (true, true);
        self.touched_at = DVec2::NAN;
        self.work.barriers.push(face);
        self.work.faces.push(face);
    }
}
