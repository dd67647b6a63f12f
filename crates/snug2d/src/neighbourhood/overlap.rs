//! What the mover is inside. Faces cannot tell that, so it is asked of convex pieces.

use std::ops::ControlFlow;

use glam::DVec2;

use super::{Neighbourhood, Obstacle, Set};
use crate::geometry::tolerance::{MOST_GIVE_SHARE, SLIVER, SLIVER_REACH, TOUCH, noise};
use crate::geometry::{Bounds, Cell, Track, exact, min};
use crate::kernel::{MinkowskiBuffer, MinkowskiDiff, Ray, Role, Surface, is_thin};
use crate::pool::Pooled;
use crate::report::{Contact, Hit, Response};
use crate::shape::Piece;

/// One part of the mover against one piece.
pub(crate) struct Pair<'a> {
    pub diff: MinkowskiDiff<'a>,
    pub role: Role,
    pub cell: Option<Cell>,
    pub give: f64,
    /// How much of a depth may come from thickening one of the two.
    pub sliver: f64,
    /// How much of it comes from thickening the obstacle, which its faces know nothing of.
    pub their_sliver: f64,
}

impl Pair<'_> {
    /// The greatest depth that is still a graze.
    #[inline]
    pub fn graze(&self) -> f64 {
        self.give + self.diff.tolerance()
    }

    pub fn contact(&self, surface: &Surface, at: DVec2) -> Contact {
        // Adding zero turns a negative zero into a plain one.
        let (point, normal) = (self.diff.their_point(surface, at) + 0.0, surface.normal + 0.0);
        Contact { body: self.role.body, cell: self.cell, point, normal }
    }
}

/// How deep the mover is in one piece.
#[derive(Clone, Copy)]
pub(crate) struct Penetration {
    pub contact: Contact,
    pub depth: f64,
    pub give: f64,
    pub touch: f64,
    pub sliver: f64,
    pub their_sliver: f64,
}

type VisitPair<'v> = &'v mut dyn FnMut(&Pair<'_>) -> ControlFlow<()>;

impl Neighbourhood<'_> {
    #[inline]
    pub(super) fn role(&self, obstacle: &Obstacle<'_>, piece: &Piece<'_>) -> Role {
        let role = obstacle.role_of(piece);
        let response = if self.asks {
            self.obstacles.respond(role.body.index, piece.cell(), role.response)
        } else {
            role.response
        };
        Role { response, ..role }
    }

    /// Visits a piece with each part of the mover that may overlap it from within `places`.
    pub(super) fn pairs(
        &self,
        theirs: &Piece<'_>,
        role: &Role,
        places: Bounds,
        visit: VisitPair<'_>,
    ) -> ControlFlow<()> {
        let (shape, bounds) = (self.mover.placed.shape, theirs.bounds());
        let pose = self.mover.placed.pose.moved_to(DVec2::ZERO);
        let rounding = noise(bounds.magnitude() + self.mover.bounds.magnitude());
        // What has no area would pass for clear on a seam between two parts of the other.
        let is_theirs_thin = !shape.is_convex() & (theirs.points.len() < 3) & (theirs.radius == 0.0);
        shape.pieces_within(&pose, bounds.minus(places).grown(SLIVER * rounding), &mut |mine| {
            let width = match mine.points {
                [_] | [_, _] => 2.0 * mine.radius,
                points if shape.is_level() => exact::width(points),
                _ if is_thin(shape.parts()[mine.part as usize].width(), rounding) => 0.0,
                _ => shape.width(),
            };
            let sliver = if is_thin(width, rounding) | is_theirs_thin { SLIVER * rounding } else { 0.0 };
            let their_sliver = if is_thin(width, rounding) { 0.0 } else { sliver };
            let mine = Piece { radius: mine.radius + sliver, ..*mine };
            let swept = places.plus(mine.bounds());
            if swept.gaps(bounds).max_element() >= 0.0 || theirs.clears(swept) {
                return ControlFlow::Continue(());
            }
            let mut buffer = Pooled::<MinkowskiBuffer>::take();
            // A shaped tile has its origin in its cell. A map moves only for a pair's depth, which wants no points.
            let theirs = &Piece { pose: theirs.pose.moved_to(theirs.pose.at - mine.pose.at), ..*theirs };
            let (diff, give) = (buffer.difference(&mine, theirs), min(self.mover.give, width * MOST_GIVE_SHARE));
            visit(&Pair { diff, role: *role, cell: theirs.cell(), give, sliver: sliver * SLIVER_REACH, their_sliver })
        })
    }

    fn regions_of(
        &self,
        set: Set,
        [bounds, places]: [Bounds; 2],
        wanted: &mut dyn FnMut(&Obstacle<'_>, &Role) -> bool,
        visit: VisitPair<'_>,
    ) -> ControlFlow<()> {
        let mut flow = ControlFlow::Continue(());
        self.obstacles.within(set, bounds, &mut |obstacle| {
            if flow.is_continue() && (self.asks || obstacle.role.blocks()) {
                flow = obstacle.shape.pieces_within(obstacle.pose, bounds, &mut |piece| {
                    let role = self.role(obstacle, piece);
                    let is_near = wanted(obstacle, &role) && piece.bounds().intersects(bounds) && !piece.clears(bounds);
                    if is_near { self.pairs(piece, &role, places, visit) } else { ControlFlow::Continue(()) }
                });
            }
        });
        flow
    }

    /// Visits the pieces in `bounds` that the mover may overlap from within `places`, in no promised order.
    pub(super) fn regions_within(
        &self,
        bounds: Bounds,
        places: Bounds,
        wanted: &dyn Fn(&Role) -> bool,
        visit: VisitPair<'_>,
    ) -> ControlFlow<()> {
        let mut wanted = |_: &Obstacle<'_>, role: &Role| wanted(role);
        [Set::Fixed, Set::Mobile]
            .into_iter()
            .try_for_each(|set| self.regions_of(set, [bounds, places], &mut wanted, visit))
    }

    /// Visits the solids that the mover at `at` is in by more than `allowed`, in no promised order.
    pub fn penetrations(
        &mut self,
        at: DVec2,
        allowed: &dyn Fn(&Pair<'_>) -> f64,
        visit: &mut dyn FnMut(Penetration) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let bounds = self.mover.bounds.shifted(at);
        let (bounds, mut may_be_inside) = (bounds.grown(SLIVER * noise(bounds.magnitude())), false);
        let is_clear = self.is_clear && at == self.mover.placed.pose.at;
        let flow = [Set::Fixed, Set::Mobile].into_iter().skip(is_clear.into()).try_for_each(|set| {
            let mut is_solid = |obstacle: &Obstacle<'_>, role: &Role| {
                may_be_inside |= self.asks && set == Set::Fixed && obstacle.role.blocks() && !role.blocks();
                role.blocks() && role.one_way.is_none()
            };
            self.regions_of(set, [bounds, Bounds::at(at)], &mut is_solid, &mut |pair| {
                let Some(surface) = pair.diff.surface_within(at, -allowed(pair)) else {
                    return ControlFlow::Continue(());
                };
                let (contact, touch) = (pair.contact(&surface, at), pair.diff.tolerance());
                visit(Penetration {
                    contact,
                    depth: -surface.distance,
                    give: pair.give,
                    touch,
                    sliver: pair.sliver,
                    their_sliver: pair.their_sliver,
                })
            })
        });
        self.may_be_inside |= may_be_inside;
        flow
    }

    /// The solid that the mover is deepest in at `at`, of those that it is in by more than `allowed`.
    pub fn deepest(&mut self, at: DVec2, allowed: &dyn Fn(&Pair<'_>) -> f64) -> Option<Penetration> {
        let key = |Contact { body, cell, point, normal }| {
            (body, cell, [normal.x, normal.y, point.x, point.y].map(f64::to_bits))
        };
        let mut deepest = None::<Penetration>;
        let _ = self.penetrations(at, allowed, &mut |next| {
            let is_deeper = |known: Penetration| (-next.depth, key(next.contact)) < (-known.depth, key(known.contact));
            deepest = if deepest.is_none_or(is_deeper) { Some(next) } else { deepest };
            ControlFlow::Continue(())
        });
        deepest
    }

    /// Whether the mover is known to start in nothing. Its start must be covered.
    #[inline(always)]
    pub fn starts_clear(&self) -> bool {
        self.is_clear & !self.saw_mobile
    }

    /// The solid that the mover is deepest in at `at`, if by more than rounding.
    #[inline(never)]
    pub fn sunk_into(&mut self, at: DVec2) -> Option<Penetration> {
        self.cover(Bounds::at(at));
        if self.starts_clear() && at == self.mover.placed.pose.at {
            return None;
        }
        self.deepest(at, &|pair| TOUCH * pair.diff.noise)
    }

    /// The same, less the solids that were thickened. The mover may only touch those, and a cache then leaves them out.
    pub fn sunk_into_thick(&mut self, at: DVec2) -> Option<Penetration> {
        self.deepest(at, &|pair| if pair.their_sliver == 0.0 { TOUCH * pair.diff.noise } else { f64::INFINITY })
    }

    /// The solid that the mover at `at` is inside, by more than a graze.
    #[inline]
    pub fn inside(&mut self, at: DVec2) -> Option<Penetration> {
        let sunk = self.sunk_into(at)?;
        // On a seam within a shape it is deep in no piece, but it is near no face either.
        let is_on_seam = |near: &mut Self| !near.touches_any(at) || near.is_past_a_core(at);
        self.deepest(at, &|pair| pair.graze() + pair.sliver).or_else(|| is_on_seam(self).then_some(sunk))
    }

    /// Visits the pieces that `track` may touch. Each visit returns the time after which nothing more is wanted.
    pub fn pieces_along(&self, track: &Track, visit: &mut dyn FnMut(&Piece<'_>, Role) -> f64) {
        self.obstacles.along(track, &mut |obstacle, until| {
            if self.asks || obstacle.role.response != Response::Cross {
                obstacle
                    .shape
                    .pieces_along(obstacle.pose, track, until, &mut |piece| visit(piece, self.role(obstacle, piece)))
            } else {
                until
            }
        });
    }

    /// A ray among the mover's obstacles, with or without the one-way ones.
    pub fn probe(&self, from: DVec2, by: DVec2, one_way: bool) -> Option<Hit> {
        let asked = (from, by, one_way);
        if let Some((_, hit)) = self.last_probe.get().filter(|last| last.0 == asked) {
            return hit;
        }
        let mut ray = Ray::new(from, by, self.up);
        self.pieces_along(&ray.track(), &mut |piece, role| {
            if role.blocks() && (one_way || role.one_way.is_none()) {
                ray.meet(piece, &role);
            }
            ray.until()
        });
        let hit = ray.first_hit();
        self.last_probe.set(Some((asked, hit)));
        hit
    }

    /// Whether a point is in a solid, or on one.
    pub fn is_solid_at(&self, point: DVec2) -> bool {
        let (points, near) = ([point], Bounds::at(point).grown(TOUCH * noise(Bounds::at(point).magnitude())));
        let (dot, mut buffer, mut is_solid) =
            (Piece::new(&points, 0.0, crate::geometry::Pose::IDENTITY), Pooled::<MinkowskiBuffer>::take(), false);
        for set in [Set::Fixed, Set::Mobile] {
            self.obstacles.within(set, near, &mut |obstacle| {
                obstacle.shape.each_piece(obstacle.pose, near, |piece| {
                    let role = self.role(obstacle, piece);
                    if role.blocks() && role.one_way.is_none() && !piece.clears(near) {
                        let diff = buffer.difference(&dot, piece);
                        is_solid |= diff.surface_within(DVec2::ZERO, diff.tolerance()).is_some();
                    }
                });
            });
        }
        is_solid
    }
}
