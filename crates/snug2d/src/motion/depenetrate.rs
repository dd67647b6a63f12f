//! What becomes of a mover that starts inside a solid.

use glam::{DVec2, Vec2};

use super::way_out::{ExitRule, way_out};
use crate::geometry::tolerance::{
    BARRIER_RANGE, MOST_DIAMETER_CORNERS, SEAM_PROBE, SLIVER_CLEARANCE, SLIVER_REACH, SQUEEZE, WORTH_SQUEEZING,
};
use crate::geometry::{Bounds, Pose, length, max, noise_at};
use crate::kernel::{Face, Owner, flag};
use crate::neighbourhood::{Neighbourhood, Penetration};
use crate::pool::List;
use crate::report::{Contact, Response};
use crate::shape::Shape;

/// Where a mover that is sunk in something at `at` goes first. If it is stuck, it is kept from going deeper within
/// `travel`, and the answer is `None`.
#[inline(never)]
pub(super) fn depenetrate(near: &mut Neighbourhood<'_>, at: DVec2, sunk: Penetration, travel: f64) -> Option<DVec2> {
    let Some(inside) = near.inside(at) else {
        // What has no area and lies right on a surface takes a side. If it is pressed flush, it stays.
        let own = if sunk.their_sliver == 0.0 { Some(sunk) } else { near.sunk_into_thick(at) };
        let Some(own) = own.filter(|own| own.sliver > 0.0) else { return Some(at) };
        let limit = SLIVER_CLEARANCE * own.sliver;
        let out = way_out(near, at, ExitRule::lawful(limit));
        // Pressed any harder, it may be past the zone of a face, whose thickening has corners.
        if out.is_none() && own.depth > own.sliver / SLIVER_REACH + own.touch {
            hold_back(near, at, own, limit, travel);
        }
        return out.or(Some(at));
    };
    let limit = diameter(near.mover.placed.shape, near.mover.bounds) + inside.sliver + inside.touch;
    let out = escape(near, at, inside.depth, limit);
    if out.is_none() {
        hold_back(near, at, inside, limit, travel);
    }
    out
}

/// The way out of at least `depth` and at most `limit`: flush, unless a squeeze is much nearer.
pub(crate) fn escape(near: &mut Neighbourhood<'_>, at: DVec2, depth: f64, limit: f64) -> Option<DVec2> {
    escape_by(near, at, depth, ExitRule { squeeze: SQUEEZE, ..ExitRule::lawful(limit) })
}

/// The same, with the limit, the squeeze and the anchor of a rule.
pub(super) fn escape_by(near: &mut Neighbourhood<'_>, at: DVec2, depth: f64, rule: ExitRule) -> Option<DVec2> {
    let (flush, give) = (way_out(near, at, ExitRule { squeeze: 0.0, ..rule }), near.mover.give);
    let to_beat = flush.map_or(rule.limit, |out| length(out - at) - WORTH_SQUEEZING * give);
    let squeezed = ExitRule { limit: to_beat, ..rule };
    (give > 0.0 && to_beat > depth - give)
        .then(|| way_out(near, at, squeezed))
        .flatten()
        .filter(|&out| out != at)
        .or(flush)
}

/// Puts a barrier through `at` for each face that the mover is not far behind; or, with none, for the deepest piece.
fn hold_back(near: &mut Neighbourhood<'_>, at: DVec2, inside: Penetration, limit: f64, travel: f64) {
    near.cover(Bounds::at(at).grown(limit));
    let mut behind = List::new();
    for (_, face) in near.faces().filter(|(_, face)| !face.has(flag::ONE_WAY)) {
        let offset = face.offset(at, limit).filter(|offset| offset.gap < -face.zone() && offset.footing >= 0.0);
        if let Some(offset) = offset {
            let Contact { body, cell, point: theirs, .. } = face.contact(at, offset.normal);
            // Solid in front of an edge, or beside a corner, shows a seam.
            let (front, aside) =
                (theirs + offset.normal * SEAM_PROBE * face.tolerance(), offset.normal.perp() * near.margin());
            let probes = if face.is_their_corner() { [front + aside, front - aside] } else { [front; 2] };
            if !probes.iter().any(|&probe| near.is_solid_at(probe)) {
                let owner = Owner::new(body, cell, None, Response::Slide);
                behind.push(Face { normal: offset.normal, theirs, size: -offset.gap, owner, ..*face });
            }
        }
    }
    let nearest = behind.iter().fold(limit, |least, face| if face.size < least { face.size } else { least });
    // The far side of a thin wall, and the faces of its neighbours, are further off than that.
    behind.items.retain(|face| face.size <= BARRIER_RANGE * max(nearest, inside.depth));
    crate::order::sort_by(&mut behind, Face::order);
    let contact = inside.contact;
    let deepest = (contact.normal, contact.point, Owner::new(contact.body, contact.cell, None, Response::Slide));
    let walls = behind.iter().map(|face| (face.normal, face.theirs, face.owner));
    let (half, noise) = (2.0 * (travel + limit), noise_at(at) as f32);
    for (normal, theirs, owner) in walls.chain(behind.is_empty().then_some(deepest)) {
        let (start, size) = (at - normal.perp() * half, 2.0 * half);
        let (their_length, their_radius, mitres) = (0.0, 0.0, Vec2::ZERO);
        near.add_barrier(Face {
            start,
            normal,
            theirs,
            size,
            their_length,
            their_radius,
            mitres,
            give: 0.0,
            noise,
            owner,
        });
    }
}

/// The longest way across a mover.
fn diameter(shape: &Shape, bounds: Bounds) -> f64 {
    let mut discs = List::<(DVec2, f64)>::new();
    shape.each_piece(&Pose::IDENTITY, Bounds::ALL, |piece| {
        discs.items.extend(piece.points.iter().map(|&point| (point, piece.radius)))
    });
    if discs.len() > MOST_DIAMETER_CORNERS {
        return length(bounds.size());
    }
    discs.iter().fold(0.0, |most, &(a, r)| discs.iter().fold(most, |most, &(b, s)| max(most, length(a - b) + r + s)))
}

crate::pool::listed!(Face);
