//! On which side of a line a point lies, exactly, however small the numbers.

use std::cmp::Ordering;

use glam::DVec2;

use crate::geometry::exact::turn;
use crate::geometry::tolerance::MAY_UNDERFLOW;
use crate::order::sort_by;

/// The sign of the cross product of `to - from` and `point - from`.
pub fn side_of_line(from: DVec2, to: DVec2, point: DVec2) -> Ordering {
    let corners = [from, to, point];
    if corners.iter().flat_map(DVec2::to_array).any(|x| x != 0.0 && x.abs() < MAY_UNDERFLOW) {
        return in_whole_numbers(corners);
    }
    turn(from, to, point).partial_cmp(&0.0).unwrap_or(Ordering::Equal)
}

/// Adds up the determinant's six products from the largest exponent down, until the rest cannot change the sign.
fn in_whole_numbers([a, b, c]: [DVec2; 3]) -> Ordering {
    /// Six products of two 53-bit numbers add up to less than this many bits.
    const REST_BITS: u32 = 109;
    let mut products = [(a.x, b.y), (-a.y, b.x), (b.x, c.y), (-b.y, c.x), (c.x, a.y), (-c.y, a.x)].map(|(x, y)| {
        let ((x, x_exponent), (y, y_exponent)) = (split(x), split(y));
        (x * y, x_exponent + y_exponent)
    });
    sort_by(&mut products, |a, b| a.1.cmp(&b.1));
    let (mut sum, mut sum_exponent) = (0_i128, 0_i32);
    for (product, exponent) in products.into_iter().rev() {
        if let Some(top_bit) = sum.unsigned_abs().checked_ilog2() {
            let shift = sum_exponent.abs_diff(exponent);
            if top_bit + shift >= REST_BITS {
                break;
            }
            sum <<= shift;
        }
        (sum, sum_exponent) = (sum + product, exponent);
    }
    sum.cmp(&0)
}

/// The whole number and the power of two whose product is `x`.
fn split(x: f64) -> (i128, i32) {
    let (fraction, exponent) = libm::frexp(x);
    (i128::from(libm::ldexp(fraction, 53) as i64), exponent - 53)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_agree_with_robust_on_points_nearly_in_line() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut seen = [0; 3];
        for _ in 0..20_000 {
            let mut number = || f64::from(random.i32(-9..9)) * [1.0, 0.1, 1e-30, 1e8][random.usize(..4)];
            let (from, way) = (DVec2::new(number(), number()), DVec2::new(number(), number()));
            let corners = [from, from + way, from + way * f64::from(random.i32(-5..5))];
            let side = side_of_line(corners[0], corners[1], corners[2]);
            assert_eq!(in_whole_numbers(corners), side, "{corners:?}");
            seen[(side as i8 + 1) as usize] += 1;
        }
        assert!(seen.iter().all(|&count| count > 1000), "{seen:?}");
    }
}
