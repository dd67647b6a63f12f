//! Move and slide.

use glam::DVec2;

use super::Moved;
use super::deflect::{Course, Deflection, deflect, surface_hit, tip_over};
use super::settle::grazed;
use super::trip::Trip;
use crate::geometry::tolerance::{MOST_LEGS, SHALLOW_CREASE};
use crate::geometry::{Bounds, along_surface};
use crate::neighbourhood::{Neighbourhood, Stop, Touch};
use crate::report::Response;

/// Takes a move that is `Moved::starting` to its end.
pub(crate) fn slide(near: &mut Neighbourhood<'_>, moved: &mut Moved) {
    let mut wish = moved.velocity;
    let mut trip = Trip::start(near, moved, reach_of_slide(moved.at, wish));
    let (mut velocity, mut left, mut fresh_at) = (wish, 1.0, trip.moved.at);
    let mut stop = trip.near.sweep(trip.moved.at, wish);
    // Turns on the spot add no leg, so they get an allowance of their own.
    for turn in 1.. {
        trip.moved.go_to(stop.at);
        if velocity == wish {
            fresh_at = stop.at;
        }
        let Some(hit) = stop.hit.filter(|_| trip.moved.path().len() <= MOST_LEGS && turn <= 2 * MOST_LEGS) else {
            break;
        };
        left *= 1.0 - stop.time;
        let next = match trip.near.face(&hit).owner.response {
            response @ (Response::Stop | Response::Bounce) => {
                wish = mirror(&mut trip, hit, velocity);
                (response == Response::Bounce).then(|| (wish, trip.near.sweep(stop.at, wish * left)))
            }
            _ => slide_on(&mut trip, hit, wish, left)
                .or_else(|| start_afresh(&mut trip, &mut fresh_at, wish * left).map(|stop| (wish, stop))),
        };
        let Some(next) = next else {
            velocity = DVec2::ZERO;
            break;
        };
        (velocity, stop) = next;
    }
    let may_graze = trip.end(velocity);
    if may_graze && velocity != wish && velocity != DVec2::ZERO && stop.hit.is_none() {
        velocity = rest_in_crease(&mut trip, wish, velocity);
    }
    if may_graze && let Some(touch) = trip.settle(velocity, f64::INFINITY).filter(|touch| touch.normal.dot(wish) < 0.0)
    {
        trip.report(&touch);
    }
    trip.moved.velocity = velocity + 0.0;
    trip.list_sensors();
}

/// Every projection of `by` lies on the circle that has it as a diameter, so no slide leaves this box round that.
#[inline(always)]
pub(super) fn reach_of_slide(from: DVec2, by: DVec2) -> Bounds {
    Bounds::at(from + by / 2.0).grown(by.abs().element_sum() / 2.0)
}

/// Reports a hit, and returns the velocity mirrored in its surface.
fn mirror(trip: &mut Trip<'_, '_>, hit: Touch, velocity: DVec2) -> DVec2 {
    let touch = surface_hit(trip.near, trip.moved.at, hit, velocity);
    trip.report(&touch);
    velocity - touch.normal * (2.0 * touch.normal.dot(velocity))
}

/// The slide that goes on from a hit, and where it ends.
fn slide_on(trip: &mut Trip<'_, '_>, hit: Touch, wish: DVec2, left: f64) -> Option<(DVec2, Stop)> {
    let at = trip.moved.at;
    let steer = |_: &mut Neighbourhood<'_>, touch: &Touch| Course {
        velocity: along_surface(wish, touch.normal),
        duration: left,
    };
    if let Some(Deflection { touch, course, stop }) =
        deflect(trip.near, at, hit, wish, steer).or_else(|| tip_over(trip.near, at, hit, wish, &steer))
    {
        trip.report(&touch);
        return Some((course.velocity, stop));
    }
    for index in 0..trip.near.work.blockers.len() {
        trip.report(&{ trip.near.work.blockers[index] });
    }
    None
}

/// An earlier slide can end against other faces than the wish itself would meet. So before a mover gives up at a new
/// place, it tries the `rest` of the move from there, as the next move would.
fn start_afresh(trip: &mut Trip<'_, '_>, fresh_at: &mut DVec2, rest: DVec2) -> Option<Stop> {
    let at = trip.moved.at;
    (std::mem::replace(fresh_at, at) != at).then(|| trip.near.sweep(at, rest))
}

/// The far side of a very shallow crease is only a graze, but next time it would slide the mover back. So the mover
/// rests in the crease instead of shivering across it.
fn rest_in_crease(trip: &mut Trip<'_, '_>, wish: DVec2, velocity: DVec2) -> DVec2 {
    let [.., from, at] = *trip.moved.path() else { return velocity };
    let Some(graze) = grazed(trip.near, at, velocity, false) else { return velocity };
    let (face, normal) = (trip.near.face(&graze.touch), graze.touch.normal);
    let rate = -normal.dot(at - from);
    let is_crease = face.is_flat()
        && normal.dot(velocity.normalize_or_zero()).abs() < SHALLOW_CREASE
        && along_surface(wish, normal).dot(velocity) < 0.0;
    if !is_crease || rate < graze.depth / 2.0 {
        return velocity;
    }
    trip.amend(if rate - graze.depth <= face.touch() { from } else { at.lerp(from, graze.depth / rate) });
    trip.report(&graze.touch);
    DVec2::ZERO
}
