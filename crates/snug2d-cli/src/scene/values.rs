//! The small values of a scene file.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};
use snug2d::{DVec2, IntoVec2};

/// A list of just `N` numbers. A plain array would call one number too many "trailing characters".
#[derive(Clone, Copy, Debug)]
pub struct Numbers<const N: usize, T = f64>(pub [T; N]);

pub type Point = Numbers<2>;
/// Two of anything, counted as `Numbers` are.
pub type Two<T> = Numbers<2, T>;

impl<'de, const N: usize, T: Deserialize<'de>> Deserialize<'de> for Numbers<N, T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let wrong = |list: Vec<T>| D::Error::custom(format_args!("this list needs {N} values, not {}", list.len()));
        Vec::deserialize(from)?.try_into().map(Self).map_err(wrong)
    }
}

impl Default for Point {
    fn default() -> Self {
        Self([0.0; 2])
    }
}

impl IntoVec2 for Point {
    fn into_vec2(self) -> DVec2 {
        self.into()
    }
}

impl From<Point> for DVec2 {
    fn from(point: Point) -> Self {
        point.0.into()
    }
}

/// The value of a step that takes nothing, as in `"pairs": true`.
#[derive(Debug)]
pub struct True;

impl<'de> Deserialize<'de> for True {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        bool::deserialize(from)?
            .then_some(Self)
            .ok_or_else(|| D::Error::invalid_value(Unexpected::Bool(false), &"true"))
    }
}

/// Tells a key set to null from one that is left out.
pub fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

/// The keys with which a step says which bodies count.
pub struct FilterKeys<'a> {
    pub mask: Option<u32>,
    pub ignore: &'a [String],
    pub sensors: Option<bool>,
}
