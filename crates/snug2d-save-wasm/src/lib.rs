//! The module of `snug2d/save`: all of `snug2d-wasm`, and worlds as bytes.
//!
//! It is a module of its own because the save format adds nearly half again to the download.

#![allow(unsafe_code)]

#[path = "../../snug2d-wasm/src/lib.rs"]
mod boundary;

use boundary::{callback, held, input, reply, shape, world};
use reply::{Reply, attempt, refuse};
use world::{describe, hold};

#[unsafe(no_mangle)]
extern "C" fn world_serialize(world: usize) -> Reply {
    describe(world, &|world, out| {
        out.bytes(&postcard::to_allocvec(world).map_err(|_| refuse("the world could not be serialized"))?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_deserialize() -> Reply {
    attempt(|| {
        let world = postcard::from_bytes(&input::read(|input| input.bytes()));
        world.map(hold).map_err(|_| refuse("the bytes are not a serialized world: damaged, or from another version"))
    })
}
