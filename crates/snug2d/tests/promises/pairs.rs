//! Every question about two shapes that stand still, for every pair of shapes.

use snug2d::{Crossing, DVec2, Shape, TileId, TileMap, pair};

use crate::figures::*;
use crate::oracle::{gap, gap_to_point};
use crate::support::*;

#[test]
fn states_and_distances_agree_with_brute_force() {
    each_pair(20, KINDS, |rng, a, b| {
        let gap = gap(&a.lumps(), &b.lumps());
        for (a, b) in [(&a, &b), (&b, &a)] {
            if gap.abs() > EXACT {
                assert_eq!(pair::intersects(a.placed(), b.placed()), gap < 0.0, "{a:?} {b:?}");
                assert_eq!(pair::overlaps(a.placed(), b.placed()), gap < 0.0, "{a:?} {b:?}");
                assert_eq!(pair::contact(a.placed(), b.placed()).is_some(), gap < 0.0, "{a:?} {b:?}");
            }
        }
        let found = pair::distance(a.placed(), b.placed()).unwrap();
        assert!((found.distance - gap.max(0.0)).abs() < EXACT, "{found:?} {gap}");
        if gap > 0.0 {
            assert!(gap_to_point(found.on_a, &a.lumps()).abs() < EXACT);
            assert!(gap_to_point(found.on_b, &b.lumps()).abs() < EXACT);
            assert_near(found.on_b + found.normal * gap, found.on_a);
        }
        let point = a.at + rng.vector(6.0);
        assert_eq!(pair::contains(a.placed(), point), Ok(gap_to_point(point, &a.lumps()) < 0.0));
    });
}

#[test]
fn shapes_brought_flush_touch_and_do_not_overlap() {
    each_pair(10, KINDS, |_, mut a, b| {
        let found = pair::distance(a.placed(), b.placed()).unwrap();
        if found.distance > 0.0 {
            a.at += found.on_b - found.on_a;
            assert!(pair::intersects(a.placed(), b.placed()), "{a:?} {b:?}");
            assert!(!pair::overlaps(a.placed(), b.placed()), "{a:?} {b:?}");
            assert_eq!(pair::contact(a.placed(), b.placed()).unwrap().depth, 0.0);
            a.at += found.normal * EXACT;
            assert!(!pair::intersects(a.placed(), b.placed()), "{a:?} {b:?}");
        }
    });
}

#[test]
fn the_depth_is_the_shortest_way_out() {
    each_pair(12, KINDS, |rng, a, b| {
        let Some(overlap) = pair::contact(a.placed(), b.placed()) else { return };
        let (theirs, depth) = (b.lumps(), overlap.depth);
        let gap_after = |push| gap(&a.lumps_at(a.at + push), &theirs);
        assert!((overlap.normal.length() - 1.0).abs() < 1e-9);
        assert!(gap_after(overlap.normal * depth).abs() < EXACT, "{overlap:?} {a:?} {b:?}");
        for _ in 0..16 {
            let push = rng.heading() * depth * rng.pick(&[0.3, 0.7, 0.9, 0.999]);
            assert!(gap_after(push) < EXACT, "{push} beats {overlap:?} {a:?} {b:?}");
        }
        for &point in overlap.points() {
            assert!(gap_to_point(point, &theirs).max(gap_to_point(point, &a.lumps())) <= depth + EXACT, "{a:?} {b:?}");
        }
    });
}

#[test]
fn flat_sides_meet_at_two_points() {
    cases(50, |rng| {
        let angle = rng.angle();
        let [lid, base] = [rect(2.0, -4.0, 20.0, 5.0), rect(0.0, 0.0, 10.0, 10.0)];
        let [lid, base] = [&lid, &base].map(|shape| shape.at([0, 0]).unwrap().turned(angle).unwrap());
        let overlap = pair::contact(lid, base).unwrap();
        let mut points: Vec<_> = overlap.points().iter().map(|&at| DVec2::from_angle(-angle).rotate(at)).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        assert_near(points[0], v(2.0, 0.5));
        assert_near(points[1], v(10.0, 0.5));
    });
}

#[test]
fn a_thin_shape_in_a_seam_is_inside() {
    let block = tiles(&["##", "##"]);
    for thin in [Shape::point([16, 5]), Shape::segment([16, 2], [16, 5])].map(Result::unwrap) {
        assert!(pair::overlaps(&thin, &block) && pair::overlaps(&block, &thin));
        let overlap = pair::contact(&thin, &block).unwrap();
        assert_near(overlap.normal * overlap.depth, v(0.0, -5.0));
    }
    let on_top = Shape::point([16, 0]).unwrap();
    assert!(!pair::overlaps(&on_top, &block));
    assert_eq!(pair::contact(&on_top, &block).unwrap().normal, v(0.0, -1.0));
}

#[test]
fn the_way_out_of_a_solid_mass_of_tiles_is_found() {
    let mut map = TileMap::new([16, 16]).unwrap();
    (0..200).for_each(|row| map.set_row([0, row], &[TileId::SOLID; 200]).unwrap());
    let (mass, mover) = (Shape::from(map.clone()), ball(5.0));
    let overlap = pair::contact(mover.at([1500, 1610]).unwrap(), &mass).unwrap();
    assert_near(overlap.normal * overlap.depth, v(-1505.0, 0.0));

    map.set([120, 100], TileId::EMPTY).unwrap();
    let overlap = pair::contact(&Shape::from(map), mover.at([1500, 1610]).unwrap()).unwrap();
    assert_near(overlap.normal * overlap.depth, v(-425.0, 0.0));
}

#[test]
fn an_empty_map_meets_nothing() {
    let (empty, probe) = (tiles(&[]), ball(5.0));
    assert!(!pair::intersects(&probe, &empty) && !pair::intersects(&empty, &empty));
    assert_eq!((pair::distance(&probe, &empty), pair::contact(&empty, &probe)), (None, None));
}

#[test]
fn crossings_agree_with_whole_number_arithmetic() {
    cases(3000, |rng| {
        let [a, b, c, d] = [(); 4].map(|()| v(rng.i32(0..4).into(), rng.i32(0..4).into()));
        let (first, second) = (Figure::chain(&[a, b]).lumps(), Figure::chain(&[c, d]).lumps());
        let on_both = |point| gap_to_point(point, &first).max(gap_to_point(point, &second)) < 1e-9;
        let shared: Vec<_> = [a, b, c, d].into_iter().filter(|&end| on_both(end)).collect();
        let longest = shared.iter().flat_map(|p| shared.iter().map(|q| p.distance(*q))).fold(0.0, f64::max);
        match pair::crossing([a, b], [c, d]).unwrap() {
            None => assert!(gap(&first, &second) > 0.01),
            Some(Crossing::Point(point)) => assert!(on_both(point) && longest == 0.0),
            Some(Crossing::Stretch(p, q)) => assert!(on_both(p) && on_both(q) && p.distance(q) == longest && p != q),
        }
    });
}
