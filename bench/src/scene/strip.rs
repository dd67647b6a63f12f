//! A polygon that may be concave, in a form that is easy to cut up for the sides that need convex shapes.

use snug2d::DVec2;

use super::{Figure, Posed};

/// The most corners that a Box2D polygon has.
const MOST_CORNERS: usize = 8;

/// From left to right: an x, and the top and the bottom there.
#[derive(Clone)]
pub struct Strip(pub Vec<[f64; 3]>);

fn turn(corners: &[DVec2], index: usize) -> f64 {
    let [before, at, after] = [corners.len() - 1, 0, 1].map(|offset| corners[(index + offset) % corners.len()]);
    (at - before).perp_dot(after - at)
}

fn corners(posts: &[[f64; 3]]) -> Vec<DVec2> {
    let tops = posts.iter().map(|&[x, top, _]| DVec2::new(x, top));
    let bottoms = posts.iter().rev().map(|&[x, _, bottom]| DVec2::new(x, bottom));
    let mut points = Vec::from_iter(tops.chain(bottoms));
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    (0..points.len()).filter(|&index| turn(&points, index) != 0.0).map(|index| points[index]).collect()
}

/// A box if it is one, since the peers are faster with those.
fn convex(corners: Vec<DVec2>) -> Posed {
    match corners[..] {
        [a, b, c, d] if b == a.with_x(c.x) && d == a.with_y(c.y) => {
            Figure::Box { half: (c - a) / 2.0 }.at(a.midpoint(c))
        }
        _ => Figure::Polygon(Vec::from_iter(corners.iter().map(|&corner| corner - corners[0]))).at(corners[0]),
    }
}

impl Strip {
    pub fn outline(&self) -> Vec<DVec2> {
        corners(&self.0)
    }

    /// Convex pieces, each as wide as it can be.
    pub fn pieces(&self) -> Vec<Posed> {
        let is_piece = |posts: &[[f64; 3]]| {
            let corners = corners(posts);
            corners.len() <= MOST_CORNERS && (0..corners.len()).all(|index| turn(&corners, index) > 0.0)
        };
        let mut pieces = Vec::new();
        let mut rest = &self.0[..];
        while let [first, second, ..] = rest {
            let mut last = 1;
            if first[0] < second[0] {
                while last + 1 < rest.len() && rest[last][0] < rest[last + 1][0] && is_piece(&rest[..last + 2]) {
                    last += 1;
                }
                pieces.push(convex(corners(&rest[..=last])));
            }
            rest = &rest[last..];
        }
        pieces
    }
}
