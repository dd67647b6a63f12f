//! What the fuzz targets share.

mod input;

pub use input::Input;
use snug2d::{BodyId, Filter, World};

/// Uses a world that was read from a file: a reader must not build one that fails later.
pub fn exercise<T>(world: &mut World<T>) {
    let ids: Vec<BodyId> = world.bodies().map(|body| body.id()).take(4).collect();
    for id in ids {
        if let Ok(moved) = world.move_by(id, [3.0, 5.0]) {
            assert!(moved.at.is_finite());
        }
    }
    world.ray([-5.0, -3.0], [700.0, 400.0], Filter::new()).expect("the ray is valid");
    world.events();
    world.state_hash();
}
