//! Rays among a mover's obstacles, to learn the form of a ledge whatever the shape of the foot.

use glam::DVec2;

use super::field::Field;
use super::ray::Ray;
use crate::report::Hit;

impl Field<'_> {
    pub fn probe(&self, from: DVec2, by: DVec2) -> Option<Hit> {
        let mut ray: Ray = Ray::new(from, by, self.up);
        self.source.along(&ray.track(), 1.0, &mut |piece, role| {
            if role.blocks() {
                ray.meet(piece, &role);
            }
            ray.until()
        });
        ray.first_hit()
    }
}
