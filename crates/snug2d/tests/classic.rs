//! The classic routines.

use snug2d::DVec2;
use snug2d::classic::Side::{Bottom, Left, Right, Top};
use snug2d::classic::*;

fn meet(a: [f64; 4], b: [f64; 4]) -> bool {
    let [a, b] = [a, b].map(|[x1, y1, x2, y2]| Line::new([x1, y1], [x2, y2]));
    assert_eq!(line_line(a, b).unwrap(), line_line(b, a).unwrap());
    line_line(a, b).unwrap()
}

#[test]
fn lines_meet_when_they_cross_or_touch() {
    assert!(meet([0.0, 0.0, 2.0, 2.0], [0.0, 2.0, 2.0, 0.0]));
    assert!(meet([0.0, 0.0, 2.0, 2.0], [1.0, 1.0, 2.0, 0.0]));
    assert!(meet([0.0, 0.0, 2.0, 2.0], [2.0, 2.0, 3.0, 3.0]));
    assert!(!meet([0.0, 0.0, 2.0, 2.0], [3.0, 3.0, 4.0, 4.0]), "in line, but apart");
    assert!(!meet([0.0, 0.0, 2.0, 2.0], [1.0, 1.0, 1.0, 1.0]), "no length");
}

#[test]
fn lines_meet_alike_at_every_scale() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut hits = 0;
    for _ in 0..3000 {
        let lines = [(); 2].map(|()| [(); 4].map(|()| f64::from(random.i32(0..5))));
        let expected = meet(lines[0], lines[1]);
        hits += usize::from(expected);
        for exponent in [27, -300, -399, -600, -1074] {
            let [a, b] = lines.map(|line| line.map(|x| libm::ldexp(x, exponent)));
            assert_eq!(meet(a, b), expected, "{lines:?} times 2^{exponent}");
        }
    }
    assert!((500..2500).contains(&hits));
}

#[test]
fn the_least_number_decides_beside_the_greatest() {
    let (diagonal, least) = ([-1e9, -1e9, 1e9, 1e9], f64::from_bits(1));
    assert!(meet(diagonal, [least, least, 0.0, 1.0]));
    assert!(!meet(diagonal, [0.0, least, 0.0, 1.0]));
    assert!(meet(diagonal, [least, 0.0, 0.0, least]));
}

#[test]
fn the_companions_count_touching() {
    let circle = |x| Circle::new([x, 0.0], 1.0);
    let square = |x| Rect::new(x, 0.0, 2.0, 2.0);
    let triangle = |x| [[x, 0.0], [x + 2.0, 0.0], [x, 2.0]];
    for (x, expected) in [(1.0, true), (2.0, true), (2.1, false)] {
        assert_eq!(circle_circle(circle(0.0), circle(x)).unwrap(), expected);
        assert_eq!(rect_rect(square(0.0), square(x)).unwrap(), expected);
        assert_eq!(polygon_polygon(triangle(0.0), triangle(x)).unwrap(), expected);
    }
    let turned = |x, angle| OrientedRect::new([x, 0.0], [2.0, 2.0], angle);
    assert!(!oriented_rect_oriented_rect(turned(0.0, 0.0), turned(2.3, 0.0)).unwrap());
    assert!(oriented_rect_oriented_rect(turned(0.0, 0.0), turned(2.3, 0.8)).unwrap());
}

/// Keeps what it is told.
struct Thing(Rect, Vec<(&'static str, Side, Side, [f64; 2])>);

impl Collider for Thing {
    fn rect(&self) -> Rect {
        self.0
    }

    fn collided_with(&mut self, _: &Self, hit: Collision) {
        self.1.push(("with", hit.side, hit.other_side, hit.vector.into()));
    }

    fn collided(&mut self, _: &Self, hit: Collision) {
        self.1.push(("any", hit.side, hit.other_side, hit.vector.into()));
    }
}

fn square(left: f64, bottom: f64) -> Thing {
    Thing(Rect::new(left, bottom, 2.0, 2.0), vec![])
}

#[test]
fn a_blocker_overlaps_the_swept_box_and_is_not_the_focus() {
    let things = [square(0.0, 0.0), square(5.0, 0.0), square(6.0, 0.0), square(0.0, 6.0), square(-1.0, -1.0)];
    let blocks = find_blockers(&things[0], [4.0, 4.0]);
    assert_eq!(things.each_ref().map(|thing| blocks(thing).unwrap()), [false, true, false, false, true]);
}

#[test]
fn ground_is_solid_and_just_below() {
    let coin = Thing(square(0.0, -2.0).0.solid(false), vec![]);
    let mut things =
        [square(1.0, -2.0), square(0.0, -2.09), square(0.0, -2.11), square(0.0, -1.9), square(2.0, -2.0), coin];
    let mut focus = square(0.0, 0.0);
    let found = things.each_mut().map(find_ground(&mut focus)).map(Result::unwrap);
    assert_eq!(found, [true, true, false, false, false, false]);
    assert_eq!(focus.1, [("with", Bottom, Top, [0.0; 2]); 2]);
    assert_eq!(things[0].1, [("any", Top, Bottom, [0.0; 2])]);
    assert!(things[2..].iter().all(|thing| thing.1.is_empty()));
}

#[test]
fn one_obstacle_constrains_the_axis_that_closes_last() {
    let cases = [
        ([5.0, 0.0], [9.0, 0.0], [3.0, 0.0], Some((Right, Left))),
        ([-2.0, 1.0], [-9.0, 0.0], [0.0, 0.0], Some((Left, Right))),
        ([5.0, 0.0], [3.0, 0.0], [3.0, 0.0], None),
        ([5.0, 3.0], [6.0, 6.0], [3.0, 6.0], Some((Right, Left))),
        ([3.0, -5.0], [6.0, -6.0], [6.0, -3.0], Some((Bottom, Top))),
        ([4.0, 4.0], [6.0, 6.0], [2.0, 2.0], Some((Top, Bottom))),
        ([6.0, 0.0], [6.0, 6.0], [6.0, 6.0], None),
        ([4.0, 0.0], [6.0, 6.0], [6.0, 6.0], None),
        ([5.0, 2.0], [9.0, 0.0], [9.0, 0.0], None),
        ([1.0, 1.0], [9.0, 0.0], [9.0, 0.0], None),
    ];
    for ([left, bottom], vector, allowed, sides) in cases {
        for solid in [true, false] {
            let (mut focus, mut obstacle) = (square(0.0, 0.0), square(left, bottom));
            obstacle.0.solid = solid;
            let got = find_collisions(&mut focus, vector)(&mut obstacle).unwrap();
            assert_eq!(got.to_array(), if solid { allowed } else { vector }, "at {left}, {bottom}");
            assert_eq!(focus.1, sides.map(|(own, other)| ("with", own, other, vector)).as_slice());
            assert_eq!(obstacle.1, sides.map(|(other, own)| ("any", own, other, vector)).as_slice());
        }
    }
}

#[test]
fn a_movement_that_would_end_in_another_solid_is_cut_back() {
    let (floor, crate_on_it) = (Rect::new(-20.0, -3.0, 40.0, 1.0), Rect::new(9.0, -2.0, 2.0, 2.0));
    let allowed = detect_collisions(&mut square(0.0, 0.0).0, [8.0, -8.0], &mut [floor, crate_on_it]).unwrap();
    assert_eq!(allowed, DVec2::new(7.0, -1.75));
}

#[test]
fn a_game_that_adds_each_movement_never_sinks_in() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..300 {
        let mut tenths = |range| f64::from(random.i32(range)) * 0.1;
        let mut level = vec![Rect::new(-9.0, -9.0, 18.0, 1.1), Rect::new(-9.0, 7.9, 18.0, 1.1)];
        level.extend([Rect::new(-9.0, -9.0, 1.1, 18.0), Rect::new(7.9, -9.0, 1.1, 18.0)]);
        level.extend((0..8).map(|_| Rect::new(tenths(-60..60), tenths(-60..60), tenths(1..20), tenths(1..20))));
        let mut focus = Rect::new(-7.7, -7.7, 0.7, 1.3);
        for _ in 0..60 {
            let allowed = detect_collisions(&mut focus, [tenths(-70..70), tenths(-70..70)], &mut level).unwrap();
            focus = focus.moved(allowed);
            for wall in &level {
                let depths = [
                    focus.right - wall.left,
                    wall.right - focus.left,
                    focus.top - wall.bottom,
                    wall.top - focus.bottom,
                ];
                assert!(depths.iter().any(|&depth| depth < 1e-9), "{focus:?} is in {wall:?}");
            }
        }
    }
}

#[test]
fn bad_numbers_are_refused_before_anyone_is_told() {
    assert!(line_line(Line::default(), Line::new([0.0, f64::NAN], [1.0, 0.0])).is_err());
    assert!(line_line(Line::new([0.0, 0.0], [1e300, 1e300]), Line::default()).is_err());
    let mut focus = square(0.0, 0.0);
    let mut things = [square(3.0, 0.0), Thing(Rect::new(9.0, 0.0, -1.0, 1.0), vec![])];
    assert!(detect_collisions(&mut focus, [5.0, 0.0], &mut things).is_err());
    assert!(detect_collisions(&mut focus, [f64::INFINITY, 0.0], &mut things[..1]).is_err());
    assert!(focus.1.is_empty() && things[0].1.is_empty());
}
