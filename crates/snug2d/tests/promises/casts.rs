//! Casts and rays against one shape, for every pair of shapes.

use snug2d::{DVec2, Impact, Shape, pair};

use crate::figures::*;
use crate::oracle::{Lump, gap, gap_to_point, place, plunges};
use crate::support::*;

/// The way is clear up to the impact, where the two touch; and only a mover that is inside says so.
#[track_caller]
fn check(impact: Option<Impact>, mine: &[Lump], by: DVec2, theirs: &[Lump], give: f64) {
    if impact.is_some_and(|impact| impact.inside) {
        return assert!(gap(mine, theirs) < 0.0 && impact.unwrap().time == 0.0);
    }
    let free = by * impact.map_or(1.0, |impact| impact.time);
    assert!(!plunges(mine, free, theirs, give, EXACT), "{impact:?} {mine:?} {by} {theirs:?}");
    if let Some(Impact { point, normal, cell, .. }) = impact {
        let struck: Vec<Lump> = theirs.iter().filter(|lump| lump.cell == cell).cloned().collect();
        let stopped = place(mine, free, 0.0);
        assert!(gap(&stopped, &struck) < EXACT, "{impact:?} {mine:?} {by} {theirs:?}");
        assert!(gap_to_point(point, &struck).max(gap_to_point(point, &stopped)) < give + EXACT, "{impact:?}");
        assert!(normal.dot(by) < 0.0 && (normal.length() - 1.0).abs() < 1e-9, "{impact:?}");
        let backed = place(&stopped, normal * 1e-3, 0.0);
        assert!(plunges(&backed, normal * -2e-3, &struck, 0.0, 0.0), "{impact:?} {mine:?} {by} {theirs:?}");
    }
}

#[test]
fn a_cast_stops_where_it_would_first_enter() {
    each_pair(12, MOVERS, |rng, mut a, b| {
        let back = rng.heading() * rng.magnitude(1.0, 300.0);
        let by = -back * rng.magnitude(0.5, 100.0);
        a.at += back;
        check(pair::cast(a.placed(), by, b.placed()).unwrap(), &a.lumps(), by, &b.lumps(), a.most_give());
    });
}

#[test]
fn a_ray_stops_where_it_first_enters() {
    each_pair(200, 1, |rng, a, b| {
        let back = rng.heading() * rng.magnitude(1.0, 300.0);
        let (from, by) = (a.at + back, -back * rng.magnitude(0.5, 100.0));
        check(pair::ray(from, by, b.placed()).unwrap(), &[Lump::new([from], 0.0)], by, &b.lumps(), 0.0);
    });
}

#[test]
fn a_cast_that_starts_in_contact_hits_only_what_it_enters() {
    cases(1000, |rng| {
        let [mut a, b] = [(); 2].map(|()| Figure::any(rng, 6, 10.0, 1.0));
        let back = rng.heading() * 50.0;
        a.at += back;
        let Some(impact) = pair::cast(a.placed(), -back, b.placed()).unwrap() else { return };
        a.at -= back * impact.time;
        let cast = |by| pair::cast(a.placed(), by, b.placed()).unwrap();
        for by in [impact.normal, impact.normal.perp(), -impact.normal.perp()] {
            assert_eq!(cast(by * 30.0), None, "{a:?} {b:?}");
        }
        let again = cast(-back).unwrap();
        assert!(again.time * 50.0 < EXACT && !again.inside);
    });
}

#[test]
fn a_cast_is_inside_only_when_deeper_than_its_give() {
    let (mover, floor) = (rect(0.0, -16.0, 16.0, 16.0), rect(-50.0, 0.0, 100.0, 10.0));
    let leave = |depth| pair::cast(mover.at([0.0, depth]).unwrap(), [3, -5], &floor).unwrap();
    assert_eq!(leave(0.99 / 32.0), None);
    let impact = leave(1.01 / 32.0).unwrap();
    assert_eq!((impact.inside, impact.time, impact.normal), (true, 0.0, v(0.0, -1.0)));
}

#[test]
fn two_movers_meet_where_they_are_at_that_time() {
    let (a, b) = (ball(1.0), Shape::circle([10, 0], 1.0).unwrap());
    let impact = pair::time_of_impact(&a, [12, 4], &b, [-4, 4]).unwrap().unwrap();
    assert_eq!((impact.time, impact.point, impact.normal), (0.5, v(7.0, 2.0), v(-1.0, 0.0)));
    assert_eq!(pair::time_of_impact(&a, [12, 4], &b, [12, 4]), Ok(None));
    // Each movement is within the limits, though their difference is not.
    assert_eq!(pair::time_of_impact(&a, [8e8, 0.0], &b, [-8e8, 0.0]).unwrap().unwrap().time, 5e-9);
}
