//! What can be told of a few faces at a glance. Each answer is the one that the careful way gives, to the bit; `None`
//! leaves the question to that.

use glam::DVec2;

use super::{Fit, Stop, Touch, bearing};
use crate::geometry::tolerance::{LONGEST_STRIDE, NEGLIGIBLE, ROUNDED_SLIDE, UPWARD};
use crate::geometry::{magnitude, unit};
use crate::kernel::{Crossing, Face, QuickCrossing, flag};

/// The stop of a line that plainly misses every face, or comes through the middle of one, which is flat unless `ARCS`
/// count. An arc may yet turn out to be hidden.
#[inline(always)]
pub(super) fn stop<'a, const ARCS: bool>(
    faces: impl Iterator<Item = (usize, &'a Face)>,
    from: DVec2,
    by: DVec2,
) -> Option<Stop> {
    let (parallel, mut first) = (-ROUNDED_SLIDE * magnitude(by), None::<(f64, usize, &Face)>);
    let mut arc = None;
    for (index, face) in faces {
        match (face.quick_crossing(from, by, parallel), first) {
            (QuickCrossing::Misses, _) => {}
            (QuickCrossing::Unsure, _) if ARCS && face.is_plain_arc() && arc.is_none() => arc = Some((index, face)),
            (QuickCrossing::Unsure, _) => return None,
            (QuickCrossing::Blocks(time), Some((its, _, rival)))
                if its < time || (its == time && !wins_tie([(face, face.normal), (rival, rival.normal)], by)) => {}
            (QuickCrossing::Blocks(time), _) => first = Some((time, index, face)),
        }
    }
    if let Some((index, face)) = arc
        && let Some(Crossing { time, normal, blocks, .. }) = face.arc_crossing(from, by, 1.0)
    {
        let hit = Some(Touch::new(index, normal, Fit::Exact));
        return (blocks & (time <= 1.0) & first.is_none_or(|first| time < first.0)).then_some(Stop {
            at: from + by * time,
            time,
            hit,
        });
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
        let passes = match face.quick_crossing(from, by, parallel) {
            QuickCrossing::Misses => true,
            QuickCrossing::Blocks(_) => false,
            QuickCrossing::Unsure => face.is_flat() && skims(face, from, by),
        };
        if !passes || face.may_hold(from + by) {
            return false;
        }
    }
    true
}

/// Whether a line at most grazes a face, as one along a floor does the side of the next body in it.
#[inline(never)]
fn skims(face: &Face, from: DVec2, by: DVec2) -> bool {
    (NEGLIGIBLE..=LONGEST_STRIDE).contains(&magnitude(by))
        && face.crossing(from, by, 1.0).is_none_or(|crossing| !crossing.blocks && !face.has(flag::ONE_WAY))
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
/// One more may be left out, if its normal `is_aside` and it is too low to hide the other.
#[inline(always)]
pub(super) fn touch<'a, const ARCS: bool>(
    faces: impl Iterator<Item = (usize, &'a Face)>,
    at: DVec2,
    margin: f64,
    is_aside: impl Fn(DVec2) -> bool,
) -> Option<Option<Touch>> {
    let (mut only, mut aside) = (None::<(usize, &Face, DVec2)>, None);
    for (index, face) in faces {
        let (away, zone) = (at - face.start, face.rough_zone());
        let (normal, is_plain) = if face.is_flat() {
            let (gap, along) = (face.normal.dot(away), face.normal.perp_dot(away));
            if (gap.abs() > zone) | (along < -2.0 * zone) | (along > face.size + 2.0 * zone) {
                continue;
            }
            (face.normal, is_firm(face, [gap, along], margin) & face.has(flag::PLAIN))
        } else {
            let (squared, reach) = (away.length_squared(), face.size + 2.0 * zone);
            if squared > reach * reach || !face.spans(away) {
                continue;
            }
            let distance = Some(squared.sqrt()).filter(|&distance| distance > 0.0)?;
            (away / distance, ARCS & ((distance - face.size).abs() <= face.noise()) & face.is_plain_arc())
        };
        match only {
            _ if is_aside(normal) && aside.is_none_or(|aside| aside == normal) => aside = Some(normal),
            _ if !is_plain => return None,
            Some((_, rival, its)) if its != normal || !(face.is_flat() && rival.is_flat()) => return None,
            Some((_, rival, _)) if face.order(rival).is_ge() => {}
            _ => only = Some((index, face, normal)),
        }
    }
    let Some((index, face, normal)) = only else { return Some(None) };
    let fit = if face.is_flat() { Fit::Clean } else { Fit::Exact };
    aside.is_none_or(|aside| face.reach(at, aside) > 2.0 * face.graze()).then_some(Some(Touch::new(index, normal, fit)))
}

/// Whether a point that is so far off a segment, and so far along it, is on it and well between its ends.
#[inline(always)]
fn is_firm(face: &Face, [gap, along]: [f64; 2], margin: f64) -> bool {
    (gap.abs() <= face.noise()) & (along > 2.0 * margin) & (along < face.size - 2.0 * margin)
}

/// Whether a line that starts firmly on a segment runs along it, and ends as firmly and in no graze.
#[inline(always)]
pub(super) fn stays_on(face: &Face, by: DVec2, end: DVec2, margin: f64) -> bool {
    let (gap, along) = (face.normal.dot(end - face.start), face.normal.perp_dot(end - face.start));
    is_firm(face, [gap, along], margin)
        & (face.normal.dot(by) >= -ROUNDED_SLIDE * magnitude(by))
        & ((gap >= 0.0) | (face.normal.x * face.normal.y != 0.0))
}

/// Whether a face leans too little towards `up` to be ground for any walker.
#[inline(always)]
pub(crate) fn is_wall(normal: DVec2, up: DVec2) -> bool {
    normal.dot(up) <= UPWARD
}
