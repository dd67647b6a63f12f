//! What can be told of a few faces at a glance. Each answer is the one that the careful way gives, to the bit; `None`
//! leaves the question to that.

use glam::DVec2;

use super::{Fit, Stop, Touch, bearing};
use crate::geometry::tolerance::ROUNDED_SLIDE;
use crate::geometry::{magnitude, unit};
use crate::kernel::{Face, Glance, flag};

/// The stop of a line that plainly misses every face, or comes through the middle of one.
#[inline(always)]
pub(super) fn stop<'a>(faces: impl Iterator<Item = (usize, &'a Face)>, from: DVec2, by: DVec2) -> Option<Stop> {
    let (parallel, mut first) = (-ROUNDED_SLIDE * magnitude(by), None::<(f64, usize, &Face)>);
    for (index, face) in faces {
        match (face.glance(from, by, parallel), first) {
            (Glance::Misses, _) => {}
            (Glance::Unsure, _) => return None,
            (Glance::Blocks(time), Some((its, _, rival)))
                if its < time || (its == time && !wins_tie([(face, face.normal), (rival, rival.normal)], by)) => {}
            (Glance::Blocks(time), _) => first = Some((time, index, face)),
        }
    }
    Some(match first {
        None => Stop::free(from + by),
        Some((time, index, face)) => {
            Stop { at: face.flush(from + by * time), time, hit: Some(Touch::new(index, face.normal, Fit::Clean)) }
        }
    })
}

/// Whether a line plainly misses every face, and ends in no graze.
#[inline(always)]
pub(super) fn is_free<'a>(faces: impl Iterator<Item = (usize, &'a Face)>, from: DVec2, by: DVec2) -> bool {
    let parallel = -ROUNDED_SLIDE * magnitude(by);
    for (_, face) in faces {
        if !matches!(face.glance(from, by, parallel), Glance::Misses) || face.may_hold(from + by) {
            return false;
        }
    }
    true
}

/// Of two faces that are met at once, with these normals, a flat one wins, and then the one that is met more squarely.
#[inline(never)]
pub(super) fn wins_tie([(a, first), (b, second)]: [(&Face, DVec2); 2], by: DVec2) -> bool {
    let squarer = || {
        if first == second {
            std::cmp::Ordering::Equal
        } else {
            bearing(first, -unit(by)).cmp(&bearing(second, -unit(by)))
        }
    };
    b.is_flat().cmp(&a.is_flat()).then_with(squarer).then_with(|| a.order(b)).is_lt()
}

/// The real face at `at`, if there plainly is none, or just one surface, which is flat unless `ARCS` count.
#[inline(always)]
pub(super) fn touch<'a, const ARCS: bool>(
    faces: impl Iterator<Item = (usize, &'a Face)>,
    at: DVec2,
    margin: f64,
) -> Option<Option<Touch>> {
    let (mut only, mut arc) = (None::<(usize, &Face)>, None);
    for (index, face) in faces {
        let (away, zone) = (at - face.start, face.zone());
        if !face.is_flat() {
            let (squared, reach) = (away.length_squared(), face.size + 2.0 * zone);
            if squared <= reach * reach && face.spans(away) {
                let distance = squared.sqrt();
                let is_on = ((distance - face.size).abs() <= face.noise()) & (distance > 0.0);
                if !(ARCS & is_on & arc.is_none()) | face.has(flag::ONE_WAY | flag::THIN) {
                    return None;
                }
                arc = Some(Touch::new(index, away / distance, Fit::Exact));
            }
            continue;
        }
        let (gap, along) = (face.normal.dot(away), face.normal.perp_dot(away));
        if (gap.abs() > zone) | (along < -2.0 * zone) | (along > face.size + 2.0 * zone) {
            continue;
        }
        let is_firm = (gap.abs() <= face.noise()) & (along > 2.0 * margin) & (along < face.size - 2.0 * margin);
        if !is_firm | !face.has(flag::PLAIN) {
            return None;
        }
        match only {
            Some((_, rival)) if rival.normal != face.normal => return None,
            Some((_, rival)) if !wins_tie([(face, face.normal), (rival, face.normal)], at) => {}
            _ => only = Some((index, face)),
        }
    }
    let flat = only.map(|(index, face)| Touch::new(index, face.normal, Fit::Clean));
    (flat.is_none() | arc.is_none()).then_some(flat.or(arc))
}
