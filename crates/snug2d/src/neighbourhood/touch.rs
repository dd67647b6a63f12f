//! The faces that a mover touches, and which of them are the real surface.
//!
//! Within a shape, seams are gone before a mover sees them. Between bodies there is one rule: a face is hidden if it
//! rises no more than the give above another that is near, and that other rises further above it.

use glam::DVec2;

use super::{Depths, Fit, Graze, Neighbourhood, Touch, alike, bearing, early_out};
use crate::geometry::tolerance::{OPPOSED, PAST_CORE, ROUNDED_SLIDE, SAME_DIRECTION};
use crate::geometry::{Bounds, along_surface, magnitude, max};
use crate::kernel::{Face, Offset, flag};
use crate::order::sort_by;
use crate::report::Contact;

impl Neighbourhood<'_> {
    /// The faces that can block the mover at `at` and are within its give, hidden or not. The likeliest come first.
    #[inline(never)]
    pub(super) fn find_touches(&mut self, at: DVec2) {
        // A stop, the choice of a slide and the ground all ask about one place.
        if std::mem::replace(&mut self.touched_at, at) == at {
            return;
        }
        let mut touches = std::mem::take(&mut self.work.touches);
        touches.clear();
        for (index, face) in self.faces() {
            if let Some(offset) = face.offset(at, face.zone())
                && self.can_block(face, offset.normal, DVec2::ZERO, at)
                && !self.is_far_side(face, at, DVec2::ZERO)
            {
                let fit = if offset.footing > self.margin { Fit::Clean } else { Fit::Exact };
                touches.push(Touch::new(index, offset.normal, fit).with_exact(offset.is_held));
            }
        }
        if touches.len() > 1 {
            let rank = |touch: &Touch| (!touch.is_exact(), !self.face(touch).is_flat(), bearing(touch.normal, self.up));
            sort_by(&mut touches, |a, b| rank(a).cmp(&rank(b)).then_with(|| self.face(a).order(self.face(b))));
        }
        self.work.touches = touches;
        self.work.real.clear();
        for index in 0..self.work.touches.len() {
            let (all, touch) = (&self.work.touches, &self.work.touches[index]);
            if all.len() == 1 || !self.is_hidden(touch, at) {
                // A mover on a hidden face is as good as on the one that hides it, or that goes on from it.
                let stands_for = |other| {
                    if alike(touch, other) { self.is_hidden(other, at) } else { self.hides(touch, other, at) }
                };
                let is_exact = touch.is_exact() || all.iter().any(|other| other.is_exact() && stands_for(other));
                self.work.real.push(touch.with_exact(is_exact));
            }
        }
    }

    /// Lists the real faces that the mover touches at `at`, the likeliest first.
    #[inline]
    pub fn touches(&mut self, at: DVec2, found: &mut Vec<Touch>) {
        self.cover(Bounds::at(at));
        self.find_touches(at);
        found.clear();
        self.work.real.iter().for_each(|&touch| found.push(touch));
    }

    /// The same, with the hidden ones.
    pub fn all_touches(&mut self, at: DVec2, found: &mut Vec<Touch>) {
        self.cover(Bounds::at(at));
        self.find_touches(at);
        found.clone_from(&self.work.touches);
    }

    /// Only the hidden ones.
    pub fn hidden_touches(&mut self, at: DVec2) -> impl Iterator<Item = Touch> {
        self.cover(Bounds::at(at));
        self.find_touches(at);
        self.work.touches.iter().copied().filter(|touch| self.work.real.iter().all(|real| real.face != touch.face))
    }

    /// The deepest graze at `at`, which must be covered, for a mover whose last velocity was `leg`.
    #[inline(never)]
    pub fn grazed(&self, at: DVec2, leg: DVec2, depths: Depths) -> Option<Graze> {
        let mut deepest = None::<Graze>;
        for (index, face) in self.faces() {
            let Some(offset) = face.offset(at, face.zone()).filter(|offset| offset.gap < 0.0 && offset.is_held) else {
                continue;
            };
            let is_upright = face.is_flat() && offset.normal.x * offset.normal.y == 0.0;
            let holds = || {
                !face.has(flag::ONE_WAY)
                    || (offset.normal.dot(leg) <= 0.0 && self.can_block(face, offset.normal, DVec2::ZERO, at))
            };
            let is_deeper = |rival: Graze| {
                -offset.gap > rival.depth || (-offset.gap == rival.depth && face.order(self.face(&rival.touch)).is_lt())
            };
            // Right on a corner, the mover is on the next face, and only rounding has it behind this one.
            let is_on_corner = face.is_flat() && max(offset.footing, -offset.gap / 2.0) <= face.tolerance();
            if (offset.gap < -face.noise() || (is_upright && depths == Depths::Exact))
                && !is_on_corner
                && holds()
                && !self.is_far_side(face, at, DVec2::ZERO)
                && deepest.is_none_or(is_deeper)
            {
                let touch = Touch::new(index, offset.normal, Fit::Near);
                deepest = Some(Graze { touch, depth: -offset.gap });
            }
        }
        deepest
    }

    /// False if the mover at `at`, which must be covered, surely grazes nothing.
    #[inline(always)]
    pub fn may_graze(&self, at: DVec2) -> bool {
        self.faces().any(|(_, face)| face.may_hold(at))
    }

    /// The real faces at `at`, if it is plain to see that there is just one, or none.
    #[inline]
    pub fn only_touch(&self, at: DVec2) -> Option<Option<Touch>> {
        early_out::touch::<true>(self.faces(), at, self.margin, |_| false).filter(|_| self.work.dropped.is_empty())
    }

    /// The same, perhaps with a wall or a ceiling left out.
    #[inline]
    pub fn only_floor(&self, at: DVec2) -> Option<Option<Touch>> {
        early_out::touch::<true>(self.faces(), at, self.margin, |normal| early_out::is_wall(normal, self.up))
            .filter(|_| self.work.dropped.is_empty())
    }

    /// Whether any face is within the mover's give.
    pub fn touches_any(&mut self, at: DVec2) -> bool {
        self.cover(Bounds::at(at));
        self.faces().any(|(_, face)| !face.has(flag::ONE_WAY) && face.offset(at, face.zone()).is_some())
    }

    /// Whether the mover is so deep behind a face that it no longer blocks. Where pieces make a notch, it can be that
    /// and yet within its give of the outside of each.
    pub fn is_past_a_core(&mut self, at: DVec2) -> bool {
        self.cover(Bounds::at(at));
        self.faces().filter(|(_, face)| !face.has(flag::ONE_WAY | flag::THIN)).any(|(_, face)| {
            // Level with its very end, the mover is on the next face.
            face.offset(at, PAST_CORE * face.zone()).is_some_and(|offset| {
                offset.is_held && offset.gap < -face.zone() && offset.footing.abs() > face.tolerance()
            })
        })
    }

    /// Whether one of the touches that were last found hides this one.
    #[inline]
    pub(super) fn is_hidden(&self, touch: &Touch, at: DVec2) -> bool {
        self.work.touches.iter().any(|other| self.hides(other, touch, at))
    }

    /// This touch, unless it is hidden. A wall hides the last bit of a floor before a seam, but not the next piece.
    pub(super) fn real_twin(&self, touch: Touch, at: DVec2) -> Option<Touch> {
        let twins = self.work.touches.iter().copied().filter(|other| alike(other, &touch));
        std::iter::once(touch).chain(twins).find(|touch| !self.is_hidden(touch, at))
    }

    #[inline(always)]
    fn hides(&self, other: &Touch, touch: &Touch, at: DVec2) -> bool {
        !alike(other, touch) && other.normal.dot(touch.normal) >= OPPOSED && self.rises_over(other, touch, at)
    }

    #[inline(never)]
    fn rises_over(&self, other: &Touch, touch: &Touch, at: DVec2) -> bool {
        let face = self.face(touch);
        let rise = face.reach(at, other.normal);
        rise <= face.graze() && self.face(other).reach(at, touch.normal) > max(rise, 0.0) + face.noise()
    }

    /// The end of a face in a notch lies inside the solid, but a wall may be so thin that it comes to the far surface.
    /// Whether the mover at `at`, going `by`, only passes such an end on that side.
    #[inline]
    pub fn is_far_side(&self, face: &Face, at: DVec2, by: DVec2) -> bool {
        face.has(flag::NOTCH[0] | flag::NOTCH[1]) && self.is_under_surface(face, at, by)
    }

    #[inline(never)]
    fn is_under_surface(&self, face: &Face, at: DVec2, by: DVec2) -> bool {
        let (ends, reach) = (face.ends(), 2.0 * face.zone());
        (0..2).filter(|&end| face.has(flag::NOTCH[end]) && magnitude(ends[end] - at) <= reach).any(|end| {
            let notch = face.their_ends()[end];
            self.faces().filter(|(_, other)| other.owner.body == face.owner.body).any(|(_, other)| {
                other.offset(at, reach).is_some_and(|Offset { normal, gap, .. }| {
                    // The notch is level with the far surface. Another is across a gap that the mover just fits.
                    let is_level =
                        normal.dot(notch - other.theirs).abs() <= 2.0 * reach + face.their_radius + other.their_radius;
                    let (top, rest) = (gap + normal.dot(ends[end] - at), normal.dot(ends[1 - end] - ends[end]));
                    let passes = gap > face.tolerance() || normal.dot(by) >= -ROUNDED_SLIDE * magnitude(by);
                    is_level && passes && gap >= -face.zone() && top <= face.tolerance() && rest < -face.zone()
                })
            })
        })
    }

    /// The real face in place of one that stopped a mover going `by` at `at`.
    pub(super) fn expose(&mut self, hit: Touch, at: DVec2, by: DVec2) -> Touch {
        if self.touched_at != at && self.only_touch(at).flatten().is_some_and(|only| only.face == hit.face) {
            return hit;
        }
        self.find_touches(at);
        if self.work.real.iter().any(|real| real.face == hit.face && alike(real, &hit)) || !self.is_hidden(&hit, at) {
            return hit;
        }
        let real = self
            .work
            .touches
            .iter()
            .filter(|touch| touch.normal.dot(by) < -SAME_DIRECTION * magnitude(by) && !self.is_hidden(touch, at));
        // At a seam, the face that goes on from there.
        let onward = |touch: &Touch| {
            self.face(touch).reach(at, along_surface(by, touch.normal).normalize_or_zero()) > self.margin
        };
        real.copied()
            .reduce(|best, next| if alike(&best, &next) && onward(&next) && !onward(&best) { next } else { best })
            .unwrap_or(hit)
    }

    /// It names the body or cell that has the greatest share of the surface.
    #[inline(never)]
    pub fn contact(&mut self, touch: &Touch, at: DVec2) -> Contact {
        let face = self.face(touch);
        if face.is_overhung(at) { self.overhung_contact(touch, at) } else { face.contact(at, touch.normal) }
    }

    #[inline(never)]
    fn overhung_contact(&mut self, touch: &Touch, at: DVec2) -> Contact {
        self.cover(Bounds::at(at));
        let others = self.faces().filter(|(_, face)| !(face.has(flag::ONE_WAY) && self.is_dropped(face)));
        let named = self.face(touch).with_greater_share(others, at).unwrap_or(touch.face);
        self.face_at(named as usize).contact(at, touch.normal)
    }
}
