//! Undoing a graze, so that a move ends flush where there is room.

use glam::DVec2;

use super::way_out::{ExitRule, way_out};
use crate::geometry::tolerance::{BACKWARDS, MOST_PUSHES, WAY_ALONG_GROUND};
use crate::geometry::{Bounds, length, min, unit};
use crate::neighbourhood::{Depths, Fit, Graze, Neighbourhood, Touch};

/// Which way a graze is best undone.
#[derive(Clone, Copy)]
pub(super) struct UndoBias {
    /// The velocity of the last leg, or zero if the mover came to a halt.
    pub leg: DVec2,
    /// Faces whose normals have at least this much of `up` are left straight upwards, so that a walker keeps its pace.
    pub least_upward: f64,
    /// Steeper faces are left along this one, so that a walker stays on it.
    pub ground: Option<Touch>,
}

/// The deepest graze at `at`.
#[inline]
pub(super) fn grazed(near: &mut Neighbourhood<'_>, at: DVec2, leg: DVec2, depths: Depths) -> Option<Graze> {
    near.cover(Bounds::at(at));
    near.may_graze(at).then(|| near.grazed(at, leg, depths))?
}

/// The nearby place where a mover with this graze has none, and the face that it leaves by. `None` if it has no room.
#[inline(never)]
pub(super) fn undo(near: &mut Neighbourhood<'_>, from: DVec2, first: Graze, bias: UndoBias) -> Option<(DVec2, Touch)> {
    let face = near.face(&first.touch);
    let reach = 2.0 * face.graze() + face.sliver();
    near.cover(Bounds::at(from).grown(reach));
    let (mut at, touch) = leave(near, from, first, bias);
    for _ in 1..MOST_PUSHES {
        match grazed(near, at, bias.leg, Depths::Rounded) {
            Some(graze) => at = leave(near, at, graze, bias).0,
            None if length(at - from) <= reach && !near.is_blocked(from, at - from, &|_| true) => {
                return Some((at, touch));
            }
            None => break,
        }
    }
    let out = way_out(near, from, ExitRule::lawful(reach)).filter(|&out| out != from)?;
    ((out - from).dot(bias.leg.normalize_or_zero()) >= -BACKWARDS * length(out - from)).then_some((out, touch))
}

/// Pushes the mover out of one face. From the side of a lip, it goes up across the line of travel instead.
fn leave(near: &Neighbourhood<'_>, at: DVec2, mut graze: Graze, bias: UndoBias) -> (DVec2, Touch) {
    let in_line = |normal: DVec2| normal.dot(bias.leg.normalize_or_zero()).abs();
    if in_line(graze.touch.normal) > BACKWARDS {
        let side = near.face(&graze.touch);
        let tops = near.faces().filter_map(|(index, face)| {
            let offset = face.offset(at, face.zone()).filter(|offset| offset.gap < 0.0 && face.is_flat())?;
            let is_top = in_line(offset.normal) < in_line(graze.touch.normal)
                && side.reach(at, offset.normal) <= face.tolerance() - offset.gap
                && near.can_block(face, offset.normal, DVec2::ZERO, at);
            is_top.then_some((face, Graze { touch: Touch::new(index, offset.normal, Fit::Near), depth: -offset.gap }))
        });
        let best =
            tops.min_by(|a, b| in_line(a.1.touch.normal).total_cmp(&in_line(b.1.touch.normal)).then(a.0.order(b.0)));
        graze = best.map_or(graze, |best| best.1);
    }
    let (face, normal) = (near.face(&graze.touch), graze.touch.normal);
    let along = |direction: DVec2| {
        let (away, beside) = (direction.dot(at - face.start), direction.perp_dot(at - face.start));
        let way = match face.is_flat() || direction == normal {
            true => graze.depth / direction.dot(normal),
            false => ((face.size - beside) * (face.size + beside)).sqrt() - away,
        };
        face.flush(at + direction * way)
    };
    if normal.dot(near.up) >= bias.least_upward {
        return (along(near.up), graze.touch);
    }
    let on_ground = bias.ground.and_then(|touch| {
        let ground = near.face(&touch);
        let outwards = |at: DVec2| if ground.is_flat() { ground.normal } else { unit(at - ground.start) };
        // On a steep ledge's corner, the straight way out leaves the ground, and the same face bars the way back down.
        let share = if outwards(at).dot(normal) > 0.0 { min(graze.depth / face.graze(), 1.0) } else { 1.0 };
        let lean = Some(outwards(at).perp_dot(normal)).filter(|lean| lean.abs() >= WAY_ALONG_GROUND * share)?;
        let clear = along(outwards(at).perp() * lean.signum());
        Some(if ground.is_flat() { clear } else { ground.start + outwards(clear) * ground.size })
    });
    (on_ground.unwrap_or_else(|| along(normal)), graze.touch)
}
