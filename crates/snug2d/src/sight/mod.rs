//! The visibility polygon: what can be seen from a point.

mod edges;
mod envelope;
mod polygon;

use std::f64::consts::TAU;
use std::ops::Range;

use glam::DVec2;

use self::edges::{Edge, Edges};
use self::polygon::Sector;
use crate::geometry::{Bounds, Pose, check, magnitude, max, min};
use crate::kernel::{Source, Tag};
use crate::order::sort_by;
use crate::{Filter, IntoVec2, List, Result, World};

/// How far and how widely an eye sees, for [`World::visibility`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sight {
    range: f64,
    facing: f64,
    width: f64,
}

impl Sight {
    /// All round, to this distance.
    pub fn new(range: f64) -> Self {
        Self { range, facing: 0.0, width: TAU }
    }

    /// Only a cone, whose middle points at the angle `facing` and whose sides are `width` apart. Both are radians.
    pub fn cone(self, facing: f64, width: f64) -> Self {
        Self { facing, width, ..self }
    }

    fn checked(self) -> Result<Self> {
        Ok(Self {
            range: check::size(self.range, "the range")?,
            facing: check::angle(self.facing)?,
            width: min(check::size(self.width, "the cone's width")?, TAU),
        })
    }
}

impl<T> World<T> {
    /// The polygon that can be seen from a point, for lighting or a guard's view. What stops a [ray](Self::ray) with this
    /// filter stops sight, so ignore the body whose eye it is. Seams and shared corners let nothing through.
    ///
    /// The corners turn from +x towards +y, and a cone's begin with `from`. To fill the polygon, make a fan of triangles
    /// from `from`. It is empty if nothing is seen, as from inside a solid.
    ///
    /// Round bodies and the end of the range come as short chords, within 0.1% of their radius of the true curve; the
    /// shadows of round bodies are exact. Gaps and objects that span less than a millionth of a radian are passed over.
    /// The time is about *n* log *n* for the *n* parts that are no further off than a few times the furthest corner.
    ///
    /// ```
    /// use snug2d::{Body, Filter, Sight, TileMap, World};
    ///
    /// let mut world = World::new();
    /// world.add(Body::new(TileMap::from_rows([16, 16], ["#####", "#...#", "#...#", "#####"])?))?;
    ///
    /// let lit = world.visibility([30, 30], Sight::new(500.0), Filter::new())?;
    /// assert_eq!(lit.len(), 4); // the corners of the room
    /// # Ok::<(), snug2d::Error>(())
    /// ```
    pub fn visibility(&self, from: impl IntoVec2, sight: Sight, filter: Filter<'_>) -> Result<List<DVec2>> {
        let (eye, sight) = (check::vector(from, "the eye's place")?, sight.checked()?);
        // A few rays guess how far there is to look, so that a small room in a huge level costs little.
        let mut reach = sight.range / 1e6;
        for eighth in 0..8 {
            let angle = sight.facing + sight.width * (f64::from(eighth) - 3.5) / 8.0;
            let hit = self.ray(eye, Pose::new(DVec2::ZERO, angle).rotation * sight.range, filter)?;
            reach = max(reach, 2.0 * sight.range * hit.map_or(1.0, |hit| hit.time));
        }
        Ok(seen(&self.obstacles(filter), eye, sight, reach))
    }
}

/// Looks at what lies within `reach`, and further only if the polygon turns out to go further.
fn seen(source: &dyn Source, eye: DVec2, sight: Sight, mut reach: f64) -> List<DVec2> {
    let is_cone = sight.width < TAU;
    let sectors = if is_cone { Sector::of_cone(sight.facing, sight.width) } else { Sector::all_round() };
    let mut corners = loop {
        let edges = gather(source, eye, sight.range, min(reach, sight.range));
        let corners = polygon::corners(&edges, &sectors, is_cone);
        if reach >= sight.range || corners.iter().all(|&corner| magnitude(corner) <= reach) {
            break corners;
        }
        reach *= 3.0;
    };
    if corners.len() < 3 {
        corners.clear();
    }
    let mut polygon: List<DVec2> = List::new();
    polygon.items.extend(corners.into_iter().map(|corner| eye + corner + 0.0));
    polygon
}

/// The edges within `reach` and those of the horizon, in an order that owes nothing to any index.
fn gather(source: &dyn Source, eye: DVec2, range: f64, reach: f64) -> Vec<Edge> {
    let mut edges = Edges::default();
    let mut owners: Vec<(Option<Tag>, Range<usize>)> = Vec::new();
    edges.add_horizon(range);
    owners.push((None, 0..edges.list.len()));
    source.within(Bounds::at(eye).grown(reach), &mut |piece, role| {
        if role.blocks() {
            let first = edges.list.len();
            edges.add_piece(piece, eye, role.one_way);
            owners.push((Some(Tag::new(piece, &role)), first..edges.list.len()));
        }
    });
    sort_by(&mut owners, |a, b| a.0.cmp(&b.0));
    owners.into_iter().flat_map(|(_, owned)| &edges.list[owned]).copied().collect()
}
