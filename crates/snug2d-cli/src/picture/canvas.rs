//! From world coordinates to SVG's. We scale them ourselves, since viewers compute in `f32` and would blur a scene
//! that lies far from the origin.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use snug2d::draw::Stroke;
use snug2d::{Bounds, DVec2};

use crate::text::printable;

/// The most pixels that the view takes.
const ROOM: DVec2 = DVec2::new(1440.0, 960.0);

pub struct Canvas {
    pub view: Bounds,
    /// Pixels for a unit of the world; y is negative if it points up.
    scale: DVec2,
    pub svg: String,
    /// The style classes in use, for the legend.
    pub classes: BTreeSet<&'static str>,
}

/// Words to be set near a pixel, if they cover no others.
pub struct Label {
    pub pixel: DVec2,
    pub text: String,
    pub class: &'static str,
}

/// A pixel as SVG wants it.
pub struct At(pub DVec2);

impl fmt::Display for At {
    fn fmt(&self, to: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded = (self.0 * 100.0).round() / 100.0;
        write!(to, "{} {}", rounded.x, rounded.y)
    }
}

pub fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Canvas {
    pub fn new(view: Bounds, y_up: bool) -> Self {
        let scale = (ROOM / view.size()).min_element();
        let scale = DVec2::new(scale, if y_up { -scale } else { scale });
        Self { view, scale, svg: String::new(), classes: BTreeSet::new() }
    }

    pub fn size(&self) -> DVec2 {
        self.view.size() * self.scale.x
    }

    pub fn pixel(&self, point: DVec2) -> DVec2 {
        (point - self.view.center()) * self.scale + self.size() / 2.0
    }

    pub fn direction(&self, unit: DVec2) -> DVec2 {
        unit * self.scale.signum()
    }

    /// Adds a `<path>`, unless `data` is empty.
    pub fn path(&mut self, class: &'static str, color: Option<usize>, data: &str) {
        const COLORS: [&str; 7] = ["#1f6feb", "#8250df", "#00897b", "#d6409f", "#6d4c41", "#0e9fc4", "#3949ab"];
        if !data.is_empty() {
            self.classes.insert(class);
            let color = color.map(|color| format!(r#" color="{}""#, COLORS[color % COLORS.len()])).unwrap_or_default();
            let _ = writeln!(self.svg, r#"<path class="{class}"{color} d="{data}"/>"#);
        }
    }

    /// Path data for strokes. Those that follow on from each other are joined, so that a closed run can be filled.
    pub fn data(&self, strokes: &[Stroke]) -> String {
        let (mut data, mut dots) = (String::new(), String::new());
        let mut pen = DVec2::NAN;
        let mut go = |data: &mut String, from, to| {
            if !pen.abs_diff_eq(from, 0.01) {
                let _ = write!(data, "M{}", At(from));
            }
            pen = to;
        };
        for stroke in strokes {
            match *stroke {
                Stroke::Line { from, to } => {
                    go(&mut data, self.pixel(from), self.pixel(to));
                    let _ = write!(data, "L{}", At(self.pixel(to)));
                }
                Stroke::Arc { center, radius, start, sweep } => {
                    let on = |part| self.pixel(center + radius * DVec2::from_angle(start + part * sweep));
                    go(&mut data, on(0.0), on(1.0));
                    let clockwise = u8::from(sweep * self.scale.y > 0.0);
                    // In quarters: SVG cannot draw a whole turn as one arc, and rounding warps a half.
                    for part in [0.25, 0.5, 0.75, 1.0] {
                        let radii = At(DVec2::splat(radius * self.scale.x));
                        let _ = write!(data, "A{radii} 0 0 {clockwise} {}", At(on(part)));
                    }
                }
                Stroke::Dot { at } => dots += &ring(self.pixel(at), 2.0),
            }
        }
        data + &dots
    }
}

/// Path data for a circle whose radius is in pixels.
pub fn ring(pixel: DVec2, radius: f64) -> String {
    let width = 2.0 * radius;
    format!("M{}m-{radius} 0a{radius} {radius} 0 0 0 {width} 0a{radius} {radius} 0 0 0 -{width} 0", At(pixel))
}
