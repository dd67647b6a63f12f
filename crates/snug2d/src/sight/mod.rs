//! The visibility polygon: what can be seen from a point.

mod edges;
mod envelope;
mod polygon;

use std::f64::consts::TAU;

use glam::DVec2;
use rustc_hash::FxHashSet;

use self::edges::{Edge, Edges};
use self::polygon::{Sector, View};
use crate::geometry::tolerance::ROUNDED_SHARE;
use crate::geometry::{Cell, Pose, check, max, min};
use crate::kernel::{Source, Tag};
use crate::order::sort_by;
use crate::{BodyId, Filter, IntoVec2, List, Result, World};

/// How much deeper each look goes than the last. More would take fewer looks, and gather more that is hidden.
const GROWTH: f64 = 2.0;

/// The tags of the pieces that have been gathered.
type Known = FxHashSet<(BodyId, Option<Cell>, u32)>;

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
    /// The time is about *n* log *n* for the *n* parts that are in the cone, and in sight or not far behind what is.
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
        // A few rays guess how far to look at first. Any guess gives the right answer.
        let mut times = Vec::new();
        for eighth in 0..8 {
            let angle = sight.facing + sight.width * (f64::from(eighth) - 3.5) / 8.0;
            let hit = self.ray(eye, Pose::new(DVec2::ZERO, angle).rotation * sight.range, filter)?;
            times.extend(hit.map(|hit| hit.time).filter(|&time| time > 0.0));
        }
        sort_by(&mut times, f64::total_cmp);
        let share = times.get(times.len() / 2).map_or(1.0 / 64.0, |time| max(GROWTH * time, ROUNDED_SHARE));
        Ok(seen(&self.obstacles(filter), eye, sight, share * sight.range))
    }
}

/// Looks to a first `depth`, then ever deeper, but only in the directions that are still open.
fn seen(source: &dyn Source, eye: DVec2, sight: Sight, depth: f64) -> List<DVec2> {
    let is_cone = sight.width < TAU;
    let sectors = if is_cone { Sector::of_cone(sight.facing, sight.width) } else { Sector::all_round() };
    let (mut edges, mut known) = (Edges::default(), FxHashSet::default());
    edges.add_horizon(sight.range);
    let (mut open, mut depths) = (sectors.clone(), [0.0, min(depth, sight.range)]);
    let corners = loop {
        gather(source, eye, &open, depths, &mut known, &mut edges.list);
        let view = View::new(&edges.list, &sectors, depths[1], is_cone);
        if view.open.is_empty() || depths[1] >= sight.range {
            break view.corners(is_cone);
        }
        (edges.list, open, depths) = (view.edges, view.open, [depths[1], min(GROWTH * depths[1], sight.range)]);
    };
    let mut polygon = List::new();
    if corners.len() >= 3 {
        polygon.items.extend(corners.into_iter().map(|corner| eye + corner + 0.0));
    }
    polygon
}

/// Adds the edges of the new pieces in these sectors, in an order that owes nothing to any index.
fn gather(
    source: &dyn Source,
    eye: DVec2,
    sectors: &[Sector],
    depths: [f64; 2],
    known: &mut Known,
    list: &mut Vec<Edge>,
) {
    let (mut edges, mut owners) = (Edges::default(), Vec::new());
    for sector in sectors {
        source.along(&sector.track(eye, depths), 1.0, &mut |piece, role| {
            let (tag, first) = (Tag::new(piece, &role), edges.list.len());
            if role.blocks() && known.insert((tag.body, tag.cell, tag.part)) {
                edges.add_piece(piece, eye, role.one_way);
                owners.push((tag, first..edges.list.len()));
            }
            1.0
        });
    }
    sort_by(&mut owners, |a, b| a.0.cmp(&b.0));
    list.extend(owners.into_iter().flat_map(|(_, owned)| &edges.list[owned]));
}
