//! Debug drawing.

use std::f64::consts::PI;

use snug2d::draw::{self, Role, Stroke, Style};
use snug2d::{Body, Bounds, DVec2, Shape, TileId, TileMap, World, pair};

fn ends(stroke: Stroke) -> [DVec2; 2] {
    match stroke {
        Stroke::Line { from, to } => [from, to],
        Stroke::Arc { center, radius, start, sweep } => {
            [start, start + sweep].map(|at| center + DVec2::from_angle(at) * radius)
        }
        Stroke::Dot { at } => [at; 2],
    }
}

fn length(stroke: Stroke) -> f64 {
    if let Stroke::Arc { radius, sweep, .. } = stroke {
        radius * sweep
    } else {
        ends(stroke)[0].distance(ends(stroke)[1])
    }
}

fn drawn(world: &World, view: Option<Bounds>) -> Vec<(Stroke, Style)> {
    let mut strokes = Vec::new();
    world.draw(view, |stroke, style| strokes.push((stroke, style)));
    strokes
}

fn ell() -> Shape {
    Shape::polygon([[0.0, 0.0], [4.0, 0.0], [4.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]]).unwrap()
}

#[test]
fn an_outline_is_one_loop_of_the_right_length_on_the_shape() {
    let shapes = [
        (Shape::point([1.0, 2.0]).unwrap(), 0.0),
        (Shape::circle([1.0, 2.0], 3.0).unwrap(), 6.0 * PI),
        (Shape::capsule([0.0, 0.0], [3.0, 4.0], 1.0).unwrap(), 10.0 + 2.0 * PI),
        (Shape::rect(1.0, 1.0, 2.0, 3.0).unwrap(), 10.0),
        (Shape::polyline([[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 0.0]]).unwrap(), 12.0),
        (ell(), 14.0),
    ];
    for (shape, perimeter) in shapes {
        let placed = shape.at([7.0, -2.0]).unwrap().turned(0.7).unwrap();
        let mut strokes = Vec::new();
        draw::shape(placed, |stroke| strokes.push(stroke));
        assert!((strokes.iter().copied().map(length).sum::<f64>() - perimeter).abs() < 1e-9, "{shape:?}");
        for (&stroke, &next) in strokes.iter().zip(strokes.iter().cycle().skip(1)) {
            assert!(ends(stroke)[1].abs_diff_eq(ends(next)[0], 1e-9), "{shape:?}");
            assert!(pair::contains(placed, ends(stroke)[0]).unwrap());
        }
        assert!(!strokes.is_empty());
    }
}

#[test]
fn whole_cells_that_act_alike_have_no_lines_between_them() {
    let mut world = World::new();
    world.add(Body::new(TileMap::from_rows([1.0, 1.0], ["###--", "###--", "###"]).unwrap())).unwrap();
    let strokes = drawn(&world, None);
    let total =
        |role| strokes.iter().filter(|(_, style)| style.role == role).map(|&(stroke, _)| length(stroke)).sum::<f64>();
    assert_eq!((total(Role::Solid), total(Role::OneWay)), (12.0, 12.0));
    assert!(strokes.iter().all(|(_, style)| style.cell.is_some_and(|cell| cell != [1, 1])));
}

#[test]
fn a_view_keeps_what_is_in_it_in_order_and_little_else() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut map = TileMap::new([2.0, 2.0]).unwrap();
    for _ in 0..3000 {
        map.set([random.i32(-70..70), random.i32(-70..70)], TileId(random.u16(1..5))).unwrap();
    }
    let mut spot = || DVec2::new(random.f64(), random.f64()) * 200.0 - 100.0;
    let mut world = World::new();
    world.add(Body::new(map).angle(0.3)).unwrap();
    world.add(Body::new(Shape::polyline((0..200).map(|x| [f64::from(x) - 100.0, f64::from(x % 7)])).unwrap())).unwrap();
    world.add(Body::new(Shape::compound((0..50).map(|_| ell().transformed(spot(), 1.0).unwrap())).unwrap())).unwrap();
    for _ in 0..100 {
        world.add(Body::new(Shape::capsule([0.0, 0.0], [3.0, 1.0], 1.0).unwrap()).at(spot()).actor()).unwrap();
    }
    let all = drawn(&world, None);
    for _ in 0..30 {
        let corner = spot();
        let view = Bounds::new(corner, corner + DVec2::new(30.0, 20.0));
        let seen = drawn(&world, Some(view));
        let in_view = |(stroke, _): &&(Stroke, Style)| ends(*stroke).iter().any(|&end| view.contains(end));
        assert!(all.iter().filter(in_view).eq(seen.iter().filter(in_view)));
        assert!(seen.iter().all(|&(stroke, _)| view.grown(8.0).contains(ends(stroke)[0])));
    }
    assert!(drawn(&world, Some(Bounds::new([f64::NAN; 2], [1.0, 1.0]))).is_empty());
}
