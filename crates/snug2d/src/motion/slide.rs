//! Move and slide.

use glam::DVec2;

use super::Moved;
use super::trip::Trip;
use crate::geometry::along_surface;
use crate::geometry::tolerance::MOST_LEGS;
use crate::kernel::{Choice, Course, Face, Field, Stop};
use crate::report::Response;

/// Takes a move that is `Moved::starting` to its end.
pub(crate) fn slide(field: &mut Field<'_>, moved: &mut Moved) {
    let mut wish: DVec2 = moved.velocity;
    let mut trip: Trip<'_, '_> = Trip::start(field, moved);
    let (mut velocity, mut left): (DVec2, f64) = (wish, 1.0);
    let mut stop: Stop = trip.field.sweep(trip.moved.at, wish);
    // Turns on the spot add no leg, so they get an allowance of their own.
    for turn in 1.. {
        trip.moved.go_to(stop.at);
        left *= 1.0 - stop.time;
        let Some(hit) = stop.face.filter(|_| trip.moved.path().len() <= MOST_LEGS && turn <= 2 * MOST_LEGS) else {
            break;
        };
        let next: Option<(DVec2, Stop)> = match trip.field.obstacle(hit.obstacle).response {
            response @ (Response::Stop | Response::Bounce) => {
                let face: Face = trip.field.surface_hit(stop.at, hit, velocity);
                trip.report(&face);
                wish = velocity - face.normal * (2.0 * face.normal.dot(velocity));
                (response == Response::Bounce).then(|| (wish, trip.field.sweep(stop.at, wish * left)))
            }
            _ => deflect(&mut trip, hit, wish, left),
        };
        let Some(next) = next else {
            velocity = DVec2::ZERO;
            break;
        };
        (velocity, stop) = next;
    }
    if trip.field.may_graze() && velocity != wish && velocity != DVec2::ZERO && stop.face.is_none() {
        velocity = rest_in_crease(&mut trip, wish, velocity);
    }
    if let Some(face) = trip.settle(velocity, f64::INFINITY).filter(|face| face.normal.dot(wish) < 0.0) {
        trip.report(&face);
    }
    trip.moved.velocity = velocity + 0.0;
    trip.list_sensors();
}

/// The slide that goes on from a hit, and where it ends.
#[inline]
fn deflect(trip: &mut Trip<'_, '_>, hit: Face, wish: DVec2, left: f64) -> Option<(DVec2, Stop)> {
    let at: DVec2 = trip.moved.at;
    let steer = |_: &Field<'_>, face: &Face| -> Course {
        Course { velocity: along_surface(wish, face.normal), duration: left }
    };
    if let Some(Choice { face, course, stop }) = trip.field.choose(at, hit, wish, &steer) {
        trip.report(&face);
        return Some((course.velocity, stop));
    }
    (0..trip.field.blockers().len()).for_each(|index| {
        trip.report(&{ trip.field.blockers()[index] });
    });
    // An earlier slide can run into a face that the wish itself leads away from.
    let onward: Stop = (hit.normal.dot(wish) > 0.0).then(|| trip.field.sweep(at, wish * left))?;
    (onward.time > 0.0).then_some((wish, onward))
}

/// The far side of a very shallow crease is only a graze, but next time it would slide the mover back. So the mover
/// rests in the crease instead of shivering across it.
fn rest_in_crease(trip: &mut Trip<'_, '_>, wish: DVec2, velocity: DVec2) -> DVec2 {
    let [.., from, at] = *trip.moved.path() else { return velocity };
    let Some((face, depth)) = trip.field.sunk_into(at) else { return velocity };
    let (rate, heading): (f64, DVec2) = (-face.normal.dot(at - from), velocity.normalize_or_zero());
    let is_crease: bool =
        face.flat && face.normal.dot(heading).abs() < 0.1 && along_surface(wish, face.normal).dot(velocity) < 0.0;
    if !is_crease || rate < depth / 2.0 {
        return velocity;
    }
    let rest: DVec2 =
        if rate - depth <= trip.field.region(face.obstacle).touch() { from } else { at.lerp(from, depth / rate) };
    trip.amend(rest);
    trip.report(&Face { exact: false, ..face });
    DVec2::ZERO
}
