//! The checks that every number from outside passes.

use glam::DVec2;

use super::tolerance::{MAX_COORDINATE, MOST_TURN, NEGLIGIBLE, UNIT_ROUNDING};
use super::{IntoVec2, unit};
use crate::error::{Error, Result};

#[cold]
pub(crate) fn refusal(finite: bool, what: &'static str, allowed: &'static str) -> Error {
    if finite { Error::OutOfRange { what, allowed } } else { Error::NotFinite { what } }
}

#[inline]
fn flushed(value: f64) -> f64 {
    if value.abs() < NEGLIGIBLE { 0.0 } else { value }
}

#[inline]
pub(crate) fn vector(value: impl IntoVec2, what: &'static str) -> Result<DVec2> {
    let value = value.into_vec2();
    in_range(value, what)?;
    Ok(flushed_vector(value))
}

#[inline]
pub(crate) fn flushed_vector(value: DVec2) -> DVec2 {
    DVec2::new(flushed(value.x), flushed(value.y))
}

#[inline]
pub(crate) fn in_range(value: DVec2, what: &'static str) -> Result<()> {
    if (value.x.abs() <= MAX_COORDINATE) & (value.y.abs() <= MAX_COORDINATE) {
        Ok(())
    } else {
        Err(refusal(value.is_finite(), what, "between -1e9 and 1e9"))
    }
}

#[inline]
pub(crate) fn size(value: f64, what: &'static str) -> Result<f64> {
    if (0.0..=MAX_COORDINATE).contains(&value) {
        Ok(flushed(value))
    } else {
        Err(refusal(value.is_finite(), what, "between 0 and 1e9, not negative"))
    }
}

#[inline]
pub(crate) fn angle(value: f64) -> Result<f64> {
    if value.abs() <= MAX_COORDINATE {
        Ok(flushed(value))
    } else {
        Err(refusal(value.is_finite(), "the angle", "between -1e9 and 1e9"))
    }
}

pub(crate) fn turn(value: f64) -> Result<f64> {
    if value.abs() <= MOST_TURN {
        Ok(flushed(value))
    } else {
        Err(refusal(value.is_finite(), "the turn", "between -100 and 100 radians"))
    }
}

/// A unit vector. One that is already of unit length keeps its bits, so that saving and loading changes nothing.
pub(crate) fn direction(value: impl IntoVec2, what: &'static str) -> Result<DVec2> {
    match vector(value, what)? {
        DVec2::ZERO => Err(Error::OutOfRange { what, allowed: "a direction, not zero" }),
        value if (value.length_squared() - 1.0).abs() < UNIT_ROUNDING => Ok(value),
        value => Ok(unit(value)),
    }
}
