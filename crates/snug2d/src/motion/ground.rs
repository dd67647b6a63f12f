//! What counts as ground. Each test builds on the one before:
//!
//! 1. `is_gentle` asks only about a normal. The fast path goes by this alone.
//! 2. `is_ground` asks about a face: it is gentle, or the corner of a ledge that can be mounted.
//! 3. `supports` asks about a place: such a face is really underfoot there.
//! 4. `support` and `contacts` find the faces that pass; or, if none does, two steep ones that together hold the mover.

use std::ops::ControlFlow;

use glam::DVec2;

use super::Walk;
use super::ledge::{Ledge, sole};
use crate::geometry::tolerance::UPWARD;
use crate::geometry::{Bounds, along_surface};
use crate::kernel::flag;
use crate::neighbourhood::{Neighbourhood, Touch, is_wall};
use crate::pool::List;
use crate::report::{Contact, Hit};

#[derive(Clone, Copy)]
pub(crate) struct GroundRule<'a>(pub &'a Walk);

impl GroundRule<'_> {
    /// How much of `up` the normal of a gentle slope has at least. Infinite if there is no ground.
    #[inline]
    pub(super) fn least_upward(self) -> f64 {
        if self.0.top_down { f64::INFINITY } else { self.0.least_upward }
    }

    /// Whether a slope is within `max_slope`.
    #[inline]
    pub(super) fn is_gentle(self, normal: DVec2, up: DVec2) -> bool {
        !self.0.top_down && normal.dot(up) >= self.0.least_upward
    }

    /// Whether a surface faces down, to within `max_slope`.
    #[inline]
    pub(super) fn is_ceiling(self, normal: DVec2, up: DVec2) -> bool {
        !self.0.top_down && -normal.dot(up) >= self.0.least_upward
    }

    /// Whether a face that the mover touches at `at` is one to walk on.
    #[inline]
    pub(super) fn is_ground(self, near: &Neighbourhood<'_>, touch: &Touch, at: DVec2) -> bool {
        self.is_gentle(touch.normal, near.up)
            || (Self::leans_up(touch.normal, near.up) && self.is_ledge(near, touch, at))
    }

    /// A steep face is ground if it is the corner of a ledge that can be mounted, or its slanted side, all that low.
    #[inline(never)]
    fn is_ledge(self, near: &Neighbourhood<'_>, touch: &Touch, at: DVec2) -> bool {
        if self.0.step == 0.0 || self.0.top_down {
            return false;
        }
        let (ledge, allowed) =
            (Ledge::above(touch, near), self.0.step + near.face(touch).tolerance() + near.face(touch).sliver());
        // A flat side of the mover may lie along a slope, and yet touch the corner of a body that only abuts it.
        let is_rounding_corner = near.face(touch).is_their_corner() && !near.face(touch).is_flat();
        // On a ramp or on narrow stairs, the sole of a round foot hangs lower than the ground ahead of it.
        ledge.height <= allowed
            && (near.up.dot(ledge.point - at - sole(near, ledge.inwards)) <= allowed
                || self.is_gentle_hit(ledge.foot(allowed, near), near) == Some(true))
            && self.has_tread(&ledge, near)
            && (is_rounding_corner || !ledge.side_goes_on(touch.normal, allowed, near))
    }

    /// Whether a ledge has a top indeed. A wall or a steep slope of many pieces has ledges too, but goes on above them.
    pub(super) fn has_tread(self, ledge: &Ledge, near: &Neighbourhood<'_>) -> bool {
        self.is_gentle_hit(ledge.above_tread(near), near) != Some(false)
    }

    fn is_gentle_hit(self, hit: Option<Hit>, near: &Neighbourhood<'_>) -> Option<bool> {
        hit.map(|hit| !hit.inside && self.is_gentle(hit.normal, near.up))
    }

    #[inline]
    pub(super) fn leans_up(normal: DVec2, up: DVec2) -> bool {
        !is_wall(normal, up)
    }

    /// Visits the faces that the mover stands on at `at`, the likeliest first.
    fn each_support(
        self,
        near: &mut Neighbourhood<'_>,
        at: DVec2,
        visit: &mut dyn FnMut(&mut Neighbourhood<'_>, Touch) -> ControlFlow<()>,
    ) {
        let mut touches = std::mem::take(&mut near.work.candidates);
        near.touches(at, &mut touches);
        let mut is_supported = false;
        for touch in touches.iter().filter(|touch| touch.is_exact()) {
            if self.supports(near, touch, at) {
                is_supported = true;
                if visit(near, *touch).is_break() {
                    break;
                }
            }
        }
        if !is_supported && !touches.is_empty() && !self.0.top_down {
            let up = near.up;
            let wedge = Self::wedge(near, &touches, at);
            let mut sides = wedge.or_else(|| self.hidden_floor(near, &mut touches, at)).into_iter().flatten();
            let _ = sides.try_for_each(|touch| match Self::leans_up(touch.normal, up) {
                true => visit(near, touch),
                false => ControlFlow::Continue(()),
            });
        }
        near.work.candidates = touches;
    }

    /// A wall hides a floor that starts within the give of it, as past a crest. That bears the mover all the same, alone
    /// (and is then given twice) or in a wedge with the wall.
    #[inline(never)]
    fn hidden_floor(self, near: &mut Neighbourhood<'_>, touches: &mut Vec<Touch>, at: DVec2) -> Option<[Touch; 2]> {
        let up = near.up;
        touches.push(near.hidden_touches(at).find(|touch| touch.is_exact() && self.is_gentle(touch.normal, up))?);
        let below = near.sweep(at, up * -near.margin()).hit?;
        if self.is_gentle(below.normal, up) { Some([below; 2]) } else { Self::wedge(near, touches, at) }
    }

    /// Two of these faces between which the mover can fall no further.
    #[inline(never)]
    fn wedge(near: &mut Neighbourhood<'_>, touches: &[Touch], at: DVec2) -> Option<[Touch; 2]> {
        let (up, exact) = (near.up, || touches.iter().filter(|touch| touch.is_exact()));
        let first = *exact().find(|touch| Self::leans_up(touch.normal, up))?;
        let side = first.normal.perp_dot(up);
        let closes = |other: &&Touch| {
            other.normal.perp_dot(up) * side < 0.0 && first.normal.perp_dot(other.normal) * side.signum() > UPWARD
        };
        let pair = [first, *exact().find(closes)?];
        // Either may end right here, or both.
        let [a, b] = pair.map(|touch| along_surface(-up, touch.normal).normalize_or_zero());
        [a, b, -up].iter().all(|&down| near.sweep(at, down * near.margin()).hit.is_some()).then_some(pair)
    }

    #[inline(always)]
    fn supports(self, near: &mut Neighbourhood<'_>, touch: &Touch, at: DVec2) -> bool {
        self.is_ground(near, touch, at)
            && (touch.is_clean() || Self::bears(near, touch, at))
            // A barrier goes on past the solid that it stands for.
            && (!near.face(touch).has(flag::BARRIER) || near.sunk_into(at).is_some())
    }

    /// Whether a face is really underfoot, and not one whose very end the mover would fall past.
    #[inline(never)]
    fn bears(near: &mut Neighbourhood<'_>, touch: &Touch, at: DVec2) -> bool {
        let face = near.face(touch);
        // Less footing than give still bears a slow walker who has just mounted a step.
        let is_firm = match face.is_flat() {
            true => {
                face.offset(at, face.zone()).is_some_and(|offset| offset.footing > face.tolerance() + face.sliver())
            }
            false => face.size * touch.normal.perp_dot(near.up).abs() < face.size - face.graze(),
        };
        is_firm || near.sweep(at, near.up * -near.margin()).hit.is_some()
    }

    /// The likeliest face that the mover stands on at `at`.
    pub fn support(self, near: &mut Neighbourhood<'_>, at: DVec2) -> Option<Touch> {
        near.cover(Bounds::at(at));
        match near.only_floor(at) {
            Some(None) => None,
            Some(Some(touch)) if self.supports(near, &touch, at) => Some(touch),
            // The wall that was left out may be one side of a wedge.
            Some(Some(_)) if near.faces().len() == 1 => None,
            _ => self.first_support(near, at, &|_, _| true),
        }
    }

    /// The same, of those that `counts` accepts.
    #[inline(never)]
    pub(super) fn first_support(
        self,
        near: &mut Neighbourhood<'_>,
        at: DVec2,
        counts: &dyn Fn(&Neighbourhood<'_>, &Touch) -> bool,
    ) -> Option<Touch> {
        let mut found = None;
        self.each_support(near, at, &mut |near, touch| {
            found = counts(near, &touch).then_some(touch);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        found
    }

    /// Lets the mover through the one-way surfaces that it stands on, and returns the normal of one.
    pub(super) fn drop_through(self, near: &mut Neighbourhood<'_>, at: DVec2) -> Option<DVec2> {
        let mut dropped = None;
        self.each_support(near, at, &mut |near, touch| {
            if near.face(&touch).has(flag::ONE_WAY) {
                near.drop_through(&touch, at);
                dropped = dropped.or(Some(touch.normal));
            }
            ControlFlow::Continue(())
        });
        dropped
    }

    /// One contact for each body or cell underfoot.
    pub fn contacts(self, near: &mut Neighbourhood<'_>, at: DVec2) -> List<Contact> {
        let mut contacts = List::new();
        self.each_support(near, at, &mut |near, touch| {
            near.face(&touch).each_contact(at, touch.normal, &mut contacts.items);
            ControlFlow::Continue(())
        });
        crate::order::sort_by(&mut contacts, |a, b| (a.body, a.cell).cmp(&(b.body, b.cell)));
        contacts.items.dedup_by_key(|contact| (contact.body, contact.cell));
        contacts
    }
}
