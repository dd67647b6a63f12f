//! Calls on a whole world.

use std::cell::RefCell;
use std::rc::Rc;

use snug2d::{Body, DVec2, EventKind, World};

use crate::held::{self, Held, changing, reading};
use crate::input::{self, Input};
use crate::reply::{Output, Reply, Result, answer, attempt};
use crate::shape::read_shape;

#[inline(never)]
pub fn hold(world: World) -> Reply {
    held::hold(Held::World(Rc::new(RefCell::new(world))))
}

/// A call that changes the world and has nothing to say.
#[inline(never)]
pub fn update(world: usize, change: &dyn Fn(&mut World) -> Result<()>) -> Reply {
    attempt(|| changing(world, change).map(|()| Reply::NOTHING))
}

/// A call that only describes the world.
#[inline(never)]
pub fn describe(world: usize, write: &dyn Fn(&World, &mut Output) -> Result<()>) -> Reply {
    attempt(|| {
        reading(world, |world| {
            let mut written = Ok(());
            let reply = answer(|out| written = write(world, out));
            written.map(|()| reply)
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_new() -> Reply {
    hold(World::new())
}

#[unsafe(no_mangle)]
extern "C" fn world_clone(world: usize) -> Reply {
    attempt(|| reading(world, |world| Ok(hold(world.clone()))))
}

#[unsafe(no_mangle)]
extern "C" fn world_state(world: usize) -> Reply {
    describe(world, &|world, out| {
        out.numbers([world.up().x, world.up().y, world.len() as f64]);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_set_up(world: usize, x: f64, y: f64) -> Reply {
    update(world, &|world| Ok(world.set_up(DVec2::new(x, y))?))
}

fn read_body(input: &mut Input) -> Result<Body<()>> {
    let mut body = Body::new(read_shape(input)?).at(input.vector()).angle(input.number());
    body = body.layer(input.whole()).mask(input.whole());
    if input.flag() {
        body = body.actor();
    }
    if input.flag() {
        body = body.sensor();
    }
    if let Some(normal) = input.optional(Input::vector) {
        body = body.one_way(normal);
    }
    if let Some(give) = input.optional(Input::number) {
        body = body.give(give);
    }
    Ok(body)
}

#[unsafe(no_mangle)]
extern "C" fn world_add(world: usize) -> Reply {
    attempt(|| {
        let body = input::read(read_body)?;
        let id = changing(world, |world| Ok(world.add(body)?))?;
        Ok(answer(|out| out.halves(id.to_bits())))
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_bodies(world: usize) -> Reply {
    describe(world, &|world, out| {
        out.list(world.bodies(), |out, body| out.halves(body.id().to_bits()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_place_many(world: usize) -> Reply {
    let places = input::read(|input| input.body_vectors());
    update(world, &|world| Ok(world.place_many(&places)?))
}

#[unsafe(no_mangle)]
extern "C" fn world_pairs(world: usize) -> Reply {
    describe(world, &|world, out| {
        out.list(&world.pairs(), |out, pair| out.numbers(pair.map(|body| body.index().into())));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_pair_contacts(world: usize) -> Reply {
    describe(world, &|world, out| {
        out.list(&world.pair_contacts(), |out, (pair, overlap)| {
            out.numbers(pair.map(|body| body.index().into()));
            out.overlap(overlap);
        });
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_separate(world: usize, rounds: u32) -> Reply {
    attempt(|| {
        let left = changing(world, |world| Ok(world.separate(rounds)))?;
        Ok(answer(|out| out.number(left as f64)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_events(world: usize) -> Reply {
    attempt(|| {
        let events = changing(world, |world| Ok(world.events()))?;
        Ok(answer(|out| {
            out.list(&events, |out, event| {
                out.number(event.kind == EventKind::Enter);
                out.halves(event.actor.to_bits());
                out.halves(event.other.to_bits());
                out.cell(event.cell);
                out.number(event.sensor);
            })
        }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_snapshot(world: usize) -> Reply {
    attempt(|| reading(world, |world| Ok(held::hold(Held::Snapshot(Rc::new(world.snapshot()))))))
}

#[unsafe(no_mangle)]
extern "C" fn world_restore(world: usize, snapshot: usize) -> Reply {
    update(world, &|world| {
        world.restore(&*held::snapshot(snapshot)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn world_state_hash(world: usize) -> Reply {
    describe(world, &|world, out| {
        out.halves(world.state_hash());
        Ok(())
    })
}
