//! Moves, walks and pushes.

use snug2d::{BodyId, Contact, Crossed, DVec2, Moved, Response, Walk};

use crate::callback::Callback;
use crate::held::{changing, reading};
use crate::input::{self, body_id};
use crate::reply::{Output, Reply, Result, answer, attempt};
use crate::world::describe;

/// In the order of `RESPONSES` in `web/src/body.ts`. A number past these leaves the choice to the callback.
const RESPONSES: [Response; 5] = [Response::Slide, Response::Stop, Response::Bounce, Response::Cross, Response::Ignore];

// The bits of a walk's `switches`.
const PREVIEW: u32 = 1;
const DROP_THROUGH: u32 = 2;
const EVEN_SPEED: u32 = 4;
const TOP_DOWN: u32 = 8;
const HAS_MAX_SLOPE: u32 = 16;

fn write_motion(out: &mut Output, at: DVec2, stuck: bool, path: &[DVec2], contacts: &[Contact], crossed: &[Crossed]) {
    let [points, touches, crossings] = [path.len(), contacts.len(), crossed.len()].map(|count| count as f64);
    out.numbers([at.x, at.y, stuck.into(), points, touches, crossings]);
    path.iter().for_each(|point| out.numbers(point.to_array()));
    contacts.iter().for_each(|contact| out.contact(contact));
    for crossed in crossed {
        out.body(&crossed.body);
        out.cell(crossed.cell);
    }
}

fn write_moved(out: &mut Output, moved: &Moved) {
    write_motion(out, moved.at, moved.stuck, moved.path(), moved.contacts(), moved.crossed());
    out.numbers(moved.velocity.to_array());
}

#[unsafe(no_mangle)]
extern "C" fn motion_slide(world: usize, index: u32, generation: u32, dx: f64, dy: f64) -> Reply {
    attempt(|| {
        changing(world, |world| {
            // The outcome is read in place: reading a fresh copy of it stalls the processor.
            let outcome = world.move_by(body_id(index, generation), DVec2::new(dx, dy));
            let moved = outcome.as_ref().map_err(|&error| error)?;
            Ok(answer(|out| write_moved(out, moved)))
        })
    })
}

/// The callback is asked during a preview, so it can read the world, and changes nothing by throwing.
fn move_with(world: usize, body: BodyId, by: DVec2, response: usize, preview: bool) -> Result<Moved> {
    let callback = Callback::default();
    let moved = reading(world, |world| {
        Ok(world.preview_move_with(body, by, |other, cell| {
            let asked = || RESPONSES[callback.ask(other.id(), cell) as usize];
            RESPONSES.get(response).copied().unwrap_or_else(asked)
        })?)
    })?;
    callback.finish()?;
    if !preview {
        changing(world, |world| Ok(world.arrive(body, &moved)?))?;
    }
    Ok(moved)
}

#[unsafe(no_mangle)]
extern "C" fn motion_move(
    world: usize,
    index: u32,
    generation: u32,
    dx: f64,
    dy: f64,
    response: usize,
    preview: u32,
) -> Reply {
    attempt(|| {
        let moved = move_with(world, body_id(index, generation), DVec2::new(dx, dy), response, preview != 0)?;
        Ok(answer(|out| write_moved(out, &moved)))
    })
}

#[unsafe(no_mangle)]
extern "C" fn motion_batch(world: usize) -> Reply {
    attempt(|| {
        let moves = input::read(|input| input.body_vectors());
        let moved = changing(world, |world| Ok(world.move_batch(&moves)?))?;
        Ok(answer(|out| out.list(&moved, write_moved)))
    })
}

fn walk_options(switches: u32, max_slope: f64, step: f64, snap: f64, nudge: f64) -> Walk {
    let on = |bit| switches & bit != 0;
    let walk = if on(HAS_MAX_SLOPE) { Walk::new().max_slope(max_slope) } else { Walk::new() };
    let walk = walk.step(step).snap(snap).nudge(nudge);
    walk.drop_through(on(DROP_THROUGH)).even_speed(on(EVEN_SPEED)).top_down(on(TOP_DOWN))
}

#[unsafe(no_mangle)]
extern "C" fn motion_walk(
    world: usize,
    index: u32,
    generation: u32,
    dx: f64,
    dy: f64,
    switches: u32,
    max_slope: f64,
    step: f64,
    snap: f64,
    nudge: f64,
) -> Reply {
    attempt(|| {
        let (body, by) = (body_id(index, generation), DVec2::new(dx, dy));
        let options = walk_options(switches, max_slope, step, snap, nudge);
        let (walked, up) = if switches & PREVIEW == 0 {
            changing(world, |world| Ok((world.walk(body, by, options)?, world.up())))
        } else {
            reading(world, |world| Ok((world.preview_walk(body, by, options)?, world.up())))
        }?;
        let up = if switches & TOP_DOWN == 0 { up } else { DVec2::ZERO };
        Ok(answer(|out| {
            write_motion(out, walked.at, walked.stuck, walked.path(), walked.contacts(), walked.crossed());
            out.numbers([up.x, up.y, walked.grounded.into()]);
            for side in [&walked.ground, &walked.wall, &walked.ceiling] {
                out.optional(side, Output::contact);
            }
        }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn motion_ground(
    world: usize,
    index: u32,
    generation: u32,
    switches: u32,
    max_slope: f64,
    step: f64,
) -> Reply {
    describe(world, &|world, out| {
        let options = walk_options(switches, max_slope, step, 0.0, 0.0);
        out.list(&world.ground(body_id(index, generation), options)?, Output::contact);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn motion_push(world: usize, index: u32, generation: u32, dx: f64, dy: f64, turn: f64) -> Reply {
    attempt(|| {
        let (body, by) = (body_id(index, generation), DVec2::new(dx, dy));
        let pushed = changing(world, |world| Ok(world.push_turning(body, by, turn)?))?;
        Ok(answer(|out| {
            out.vector(&pushed.at);
            out.list(pushed.moved(), |out, (body, at)| out.numbers([body.index().into(), at.x, at.y]));
            out.list(pushed.crushed(), Output::body);
        }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn motion_last_push(world: usize, index: u32, generation: u32, x: f64, y: f64) -> Reply {
    describe(world, &|world, out| {
        out.vector(&world.last_push(body_id(index, generation), DVec2::new(x, y))?);
        Ok(())
    })
}
