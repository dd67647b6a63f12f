//! A level drawn freehand on an editor's object layer.

use fastrand::Rng;
use snug2d::DVec2;

use super::{CELL, Figure, Plank, Posed, Strip, between};

pub const SIDE: f64 = 1536.0;
const STOREY: f64 = 192.0;

/// One body of snug2d's.
pub enum Object {
    Convex(Posed),
    Concave(Strip),
    Polyline(Vec<DVec2>),
}

impl Object {
    fn rectangle(corner: DVec2, size: DVec2, angle: f64) -> Self {
        Self::Convex(Posed { angle, ..Figure::Box { half: size / 2.0 }.at(corner + size / 2.0) })
    }

    pub fn pieces(&self) -> Vec<Posed> {
        match self {
            Self::Convex(posed) => vec![posed.clone()],
            Self::Concave(strip) => strip.pieces(),
            Self::Polyline(points) => {
                let segment =
                    |ends: &[DVec2]| Figure::Segment { end: (ends[1] - ends[0]) / 2.0 }.at(ends[0].midpoint(ends[1]));
                points.windows(2).map(segment).collect()
            }
        }
    }
}

/// A line that wanders about the height of `from`, at slopes that can be walked.
fn hills(rng: &mut Rng, from: DVec2, width: f64) -> Vec<DVec2> {
    let count = (width / 36.0).ceil();
    let mut y = from.y;
    let points = (0..=count as u32).map(|index| {
        y += between(rng, -14.0, 14.0) + 0.25 * (from.y - y);
        DVec2::new(from.x + width * f64::from(index) / count, y)
    });
    points.collect()
}

/// A stretch of ground, with whatever stands on it.
fn ground(rng: &mut Rng, from: DVec2, width: f64) -> Vec<Object> {
    match rng.u32(..7) {
        0 | 1 => {
            let tops = hills(rng, from, width);
            let posts = tops.iter().map(|top| [top.x, top.y, top.y + between(rng, 28.0, 52.0)]);
            vec![Object::Concave(Strip(posts.collect()))]
        }
        2 | 3 => vec![Object::Polyline(hills(rng, from, width))],
        4 => vec![Object::rectangle(from, DVec2::new(width, 16.0), between(rng, -0.25, 0.25))],
        _ => {
            let size = DVec2::splat(between(rng, 14.0, 30.0));
            // Some crates have tipped over, and are half buried.
            let (angle, height) = if rng.bool() { (0.0, size.y) } else { (between(rng, 0.2, 1.3), size.y / 2.0) };
            let corner = from + DVec2::new(between(rng, 0.0, width - size.x), -height);
            vec![Object::rectangle(from, DVec2::new(width, 32.0), 0.0), Object::rectangle(corner, size, angle)]
        }
    }
}

pub fn draw() -> (Vec<Object>, Vec<Plank>) {
    let mut rng = Rng::with_seed(22);
    let walls = [DVec2::new(SIDE, CELL), DVec2::new(CELL, SIDE)]
        .into_iter()
        .flat_map(|size| [DVec2::ZERO, SIDE - size].map(|corner| Object::rectangle(corner, size, 0.0)));
    let (mut objects, mut planks) = (Vec::from_iter(walls), Vec::new());
    for storey in 1..=(SIDE / STOREY) as u32 {
        let y = f64::from(storey) * STOREY - 40.0;
        let mut x = 0.0;
        while x < SIDE - 64.0 {
            let width = between(&mut rng, 140.0, 340.0).min(SIDE - x);
            let from = DVec2::new(x, y + between(&mut rng, -6.0, 6.0));
            objects.extend(ground(&mut rng, from, width));
            if rng.u32(..3) > 0 {
                planks.push(Plank { left: x + width / 3.0, width: width / 3.0, row: (y / CELL) as usize - 2 });
            }
            // Neighbours overlap, as drawn ones do, or leave a pit.
            x += width + if rng.u32(..4) == 0 { 56.0 } else { -4.0 };
        }
    }
    (objects, planks)
}
