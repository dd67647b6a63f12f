//! Making shapes: what is accepted, what it collapses to, and what is refused.

use std::collections::BTreeMap;

use snug2d::{DVec2, Error, Shape, ShapeView, Tile, TileId, TileMap, pair};

use crate::figures::*;
use crate::oracle::{encloses, gap_to_point};
use crate::support::*;

fn winding(outline: &[DVec2], point: DVec2) -> i32 {
    let turns = (0..outline.len()).map(|i| (outline[i] - point).angle_to(outline[(i + 1) % outline.len()] - point));
    (turns.sum::<f64>() / std::f64::consts::TAU).round() as i32
}

/// On a small grid, outlines repeat vertices, double back, and touch and cross themselves in every way.
#[test]
fn a_polygon_is_refused_or_covers_just_its_outline_and_inside() {
    let mut accepted = 0;
    cases(6000, |rng| {
        let outline: Vec<_> = (0..rng.usize(3..9)).map(|_| v(rng.i32(0..4).into(), rng.i32(0..4).into())).collect();
        let closed: Vec<_> = outline.iter().chain(&outline[..1]).copied().collect();
        let edges = Figure::chain(&closed).lumps();
        let Ok(shape) = Shape::polygon(&outline) else {
            let meets = |i: usize, j| edges[i].gap(&edges[j]) < 1e-9;
            let touches_itself =
                (0..edges.len()).any(|i| (i + 2..edges.len() - usize::from(i == 0)).any(|j| meets(i, j)));
            return assert!(touches_itself, "{outline:?} is simple");
        };
        accepted += 1;
        let mut windings = Vec::new();
        for _ in 0..30 {
            let point = v(rng.between(0.0, 3.0), rng.between(0.0, 3.0));
            windings.push(winding(&outline, point));
            assert_eq!(pair::contains(&shape, point), Ok(encloses(&outline, point)), "{outline:?} at {point}");
        }
        assert!(!(windings.contains(&1) && windings.contains(&-1)), "{outline:?} crosses itself");
        for ends in closed.windows(2) {
            let point = ends[0].lerp(ends[1], rng.f64());
            assert_eq!(pair::contains(&shape, point), Ok(true), "{outline:?} lost its edge at {point}");
        }
    });
    assert!(accepted > 1000);
}

#[test]
fn a_large_concave_polygon_may_repeat_vertices_and_have_them_in_line() {
    cases(30, |rng| {
        let outline: Vec<_> = star(rng, 20..120, 1e5, 1e6).iter().map(|corner| (*corner / 2.0).round() * 2.0).collect();
        let padded = (0..outline.len())
            .flat_map(|i| [outline[i], outline[i], outline[i].midpoint(outline[(i + 1) % outline.len()])]);
        let shape = Shape::polygon(padded).unwrap();
        for _ in 0..100 {
            let point = rng.vector(1e6);
            assert_eq!(pair::contains(&shape, point), Ok(encloses(&outline, point)));
        }
    });
}

#[test]
fn an_outline_may_touch_itself_but_not_cross_itself() {
    let keyhole = [[0, 0], [9, 0], [9, 9], [0, 9], [0, 0], [3, 3], [3, 6], [6, 6], [6, 3], [3, 3]];
    let ring = Shape::polygon(keyhole).unwrap();
    assert_eq!([[1, 5], [5, 5]].map(|point| pair::contains(&ring, point).unwrap()), [true, false]);
    assert!(Shape::polygon([[0, 0], [4, 0], [2, 2], [4, 4], [0, 4], [2, 2]]).is_ok());

    let spiked = Shape::polygon([[0, 0], [4, 0], [4, 2], [9, 2], [4, 2], [4, 4], [0, 4]]).unwrap();
    assert_eq!(pair::ray([7, 0], [0, 4], &spiked).unwrap().unwrap().time, 0.5);

    assert_eq!(Shape::polygon([[0, 0], [4, 4], [4, 0], [0, 4]]), Err(Error::SelfCrossing { at: v(2.0, 2.0) }));
    assert!(matches!(
        Shape::polygon([[0, 0], [2, 2], [4, 4], [4, 0], [2, 2], [0, 4]]),
        Err(Error::SelfCrossing { .. })
    ));
}

#[test]
fn a_posed_copy_of_any_valid_outline_is_valid() {
    let outlines: [&[[i32; 2]]; 3] = [
        &[[0, 0], [4, 0], [4, 2], [9, 2], [6, 2], [4, 2], [4, 4], [0, 4]],
        &[[0, 0], [6, 0], [6, 4], [3, 0], [0, 4]],
        &[[0, 0], [3, 0], [6, 0], [6, 4], [3, 2], [0, 4]],
    ];
    cases(100, |rng| {
        let shape = Shape::polygon(rng.pick(&outlines)).unwrap();
        let (offset, angle) = (rng.vector(100.0), rng.angle());
        let copy = shape.transformed(offset, angle).unwrap();
        let point = Shape::point(offset + rng.vector(9.0)).unwrap();
        let placed = shape.at(offset).unwrap().turned(angle).unwrap();
        let [a, b] = [(&copy).into(), placed].map(|shape| pair::distance(&point, shape).unwrap().distance);
        assert!((a - b).abs() < EXACT);
    });
}

#[test]
fn degenerate_shapes_become_what_they_collapse_to() {
    let (a, b) = (v(1.0, 2.0), v(5.0, 2.0));
    let points = [Shape::circle(a, 0.0), Shape::segment(a, a), Shape::rect(1.0, 2.0, 0.0, 0.0), Shape::polygon([a; 4])];
    for shape in points.into_iter().chain([Shape::polyline([a]), Shape::compound(Shape::point(a))]) {
        assert_eq!(shape.unwrap().view(), ShapeView::Point(a));
    }
    for shape in [Shape::capsule(a, b, 0.0), Shape::rect(1.0, 2.0, 4.0, 0.0), Shape::polygon([a, v(3.0, 2.0), b])] {
        assert_eq!(shape.unwrap().view(), ShapeView::Segment(a, b));
    }
    assert_eq!(Shape::capsule(a, a, 3.0).unwrap().view(), ShapeView::Circle(a, 3.0));
}

#[test]
fn bounds_hold_the_shape_tightly() {
    cases(300, |rng| {
        let figure = Figure::any(rng, MOVERS, 10.0, 100.0);
        let (bounds, lumps) = (figure.placed().bounds(), figure.lumps());
        let reach = |sign| {
            let rims = lumps.iter().flat_map(|lump| lump.points.iter().map(move |&point| point * sign + lump.radius));
            rims.fold(DVec2::MIN, DVec2::max) * sign
        };
        assert_near(bounds.min, reach(-1.0));
        assert_near(bounds.max, reach(1.0));
        assert!(gap_to_point(bounds.min - 1.0, &lumps) > 1.0);
    });
}

#[test]
fn a_tile_map_holds_what_was_put_in_it() {
    cases(5, |rng| {
        let (mut map, mut expected) = (TileMap::new([8, 8]).unwrap(), BTreeMap::new());
        let last = (0..300).map(|data| map.add_tile(Tile::full().data(data)).unwrap()).last().unwrap();
        for _ in 0..200 {
            let [column, row] = [rng.i32(-130..130), rng.pick(&[-65, -64, -1, 0, 63, 64, 1_000_000])];
            let run: Vec<_> = (0..rng.usize(..150)).map(|_| rng.pick(&[TileId::EMPTY, TileId::SOLID, last])).collect();
            map.set_row([column, row], &run).unwrap();
            expected.extend((column..).map(|column| [column, row]).zip(run));
        }
        assert!(expected.iter().all(|(&cell, &id)| map.get(cell) == id));
        expected.retain(|_, id| *id != TileId::EMPTY);
        assert_eq!(map.cells().collect::<BTreeMap<_, _>>(), expected);
        assert_eq!(map.tile(last).unwrap().user_data(), 299);
    });
}
