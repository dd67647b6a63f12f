//! What counts as ground. `walk`, `ground` and `push` all ask here, so they agree.

use std::ops::ControlFlow;

use glam::DVec2;

use super::Walk;
use super::ledge::Brink;
use crate::geometry::{Bounds, min};
use crate::kernel::{Face, Field, Region};
use crate::pool::List;
use crate::report::Contact;

/// A face must lean upwards by more than rounding to be stood on at all.
const UPWARD: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(crate) struct Footing<'a>(pub &'a Walk);

impl Footing<'_> {
    #[inline]
    pub(super) fn is_gentle(self, field: &Field<'_>, normal: DVec2) -> bool {
        !self.0.top_down && normal.dot(field.up) >= self.0.least_upward
    }

    /// Whether a face that the mover touches at `at` is one to walk on.
    #[inline]
    pub(super) fn is_ground(self, field: &Field<'_>, face: &Face, at: DVec2) -> bool {
        self.is_gentle(field, face.normal) || self.is_ledge(field, face, at)
    }

    /// A steep face is ground if it is the corner of a ledge that can be mounted, or its slanted side, all that low.
    fn is_ledge(self, field: &Field<'_>, face: &Face, at: DVec2) -> bool {
        if self.0.step == 0.0 || self.0.top_down || !Self::leans_up(field, face) {
            return false;
        }
        let (region, brink): (Region<'_>, Brink) = (field.region(face.obstacle), Brink::above(face, field, self));
        let allowed: f64 = self.0.step + region.touch();
        let [a, b]: [f64; 2] = [0, usize::from(face.flat)]
            .map(|end| field.up.dot(region.edges[face.edge + end].theirs - brink.point) + region.their_radius);
        // On a ramp or on narrow stairs, the sole of a round foot hangs lower than the ground ahead of it.
        -min(a, b) <= allowed
            && (field.up.dot(brink.point - at) + field.mover_reach(-field.up) <= allowed
                || brink.rises_at_most(allowed, field, self))
            && brink.has_tread(field, self)
    }

    #[inline]
    pub(super) fn leans_up(field: &Field<'_>, face: &Face) -> bool {
        face.normal.dot(field.up) > UPWARD
    }

    /// The highest place that the mover reaches by following a face, and the corner at its upper end.
    #[inline]
    pub(super) fn summit(field: &Field<'_>, face: &Face) -> DVec2 {
        let region: Region<'_> = field.region(face.obstacle);
        let rises: bool = face.flat && face.normal.perp_dot(field.up) > 0.0;
        region.edges[face.edge + usize::from(rises)].start + field.up * region.radius
    }

    /// Gathers what is needed to judge the headroom over a ledge.
    #[inline]
    pub(super) fn prepare(self, field: &mut Field<'_>, face: &Face, at: DVec2) {
        if self.0.step > 0.0 && (UPWARD..self.0.least_upward).contains(&face.normal.dot(field.up)) {
            let beyond: DVec2 = Brink::above(face, field, self).beyond(field);
            if field.up.dot(beyond - at) <= self.0.step + field.mover_reach(field.up) + field.mover_reach(-field.up) {
                field.cover(Bounds::at(beyond));
            }
        }
    }

    /// Visits the faces that the mover stands on at `at`.
    #[inline]
    fn each_support(
        self,
        field: &mut Field<'_>,
        at: DVec2,
        mut visit: impl FnMut(&mut Field<'_>, Face) -> ControlFlow<()>,
    ) {
        field.cover(Bounds::at(at));
        let mut faces: List<Face> = List::new();
        field.faces_at(at, &mut faces.items);
        for face in faces.iter().filter(|face| face.exact) {
            if self.is_ground(field, face, at) && Self::bears(field, face, at) && visit(field, *face).is_break() {
                return;
            }
        }
    }

    /// Whether a face is really underfoot, and not the top of a seam in a wall.
    #[inline]
    fn bears(field: &mut Field<'_>, face: &Face, at: DVec2) -> bool {
        let region: Region<'_> = field.region(face.obstacle);
        let footing: f64 = if face.flat { region.footing(face.edge, at) } else { 0.0 };
        if footing > field.margin() || field.is_pressed(face, at, -field.up) {
            return true;
        }
        // Less footing than give still bears a slow walker who has just mounted a step, if there is room to go on.
        footing > region.touch() && {
            let middle: DVec2 = (region.edges[face.edge].start + region.edges[face.edge + 1].start) / 2.0;
            let inwards: DVec2 = face.normal.perp() * field.margin().copysign(face.normal.perp_dot(middle - at));
            field.sweep(at, inwards).face.is_none()
        }
    }

    #[inline]
    pub(super) fn support(self, field: &mut Field<'_>, at: DVec2) -> Option<Face> {
        let mut found: Option<Face> = None;
        self.each_support(field, at, |_, face| {
            // A round foot just past a seam still touches the corner behind it.
            found = if face.flat { Some(face) } else { found.or(Some(face)) };
            if face.flat { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found.inspect(|face| self.prepare(field, face, at))
    }

    /// Lets the mover through the one-way surfaces that it stands on, and returns the normal of one.
    pub(super) fn drop_through(self, field: &mut Field<'_>, at: DVec2) -> Option<DVec2> {
        let mut dropped: Option<DVec2> = None;
        self.each_support(field, at, |field, face| {
            if field.obstacle(face.obstacle).one_way.is_some() {
                field.drop_through(&face, at);
                dropped = dropped.or(Some(face.normal));
            }
            ControlFlow::Continue(())
        });
        dropped
    }

    /// One contact for each body or cell underfoot.
    pub fn contacts(self, field: &mut Field<'_>, at: DVec2) -> List<Contact> {
        let mut contacts: List<Contact> = List::new();
        self.each_support(field, at, |field, face| {
            contacts.push(field.contact(&face, at));
            ControlFlow::Continue(())
        });
        crate::order::sort_by(&mut contacts, |a, b| (a.body, a.cell).cmp(&(b.body, b.cell)));
        contacts.items.dedup_by_key(|contact| (contact.body, contact.cell));
        contacts
    }
}
