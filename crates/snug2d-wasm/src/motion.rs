//! Moves, walks and pushes.

use bytemuck::{Pod, Zeroable};
use snug2d::{BodyId, Contact, Crossed, DVec2, Moved, Response, Walk};

use crate::callback::Callback;
use crate::codes::walk_flag::{DROP_THROUGH, EVEN_SPEED, HAS_MAX_SLOPE, PREVIEW, TOP_DOWN};
use crate::codes::{ASK_CALLBACK, response_code};
use crate::held::{changing, reading};
use crate::input::{self, body_id};
use crate::records::BodyCellRecord;
use crate::reply::{Output, Reply, Result, answer, attempt};
use crate::world::describe;

/// Its path, contacts and crossed bodies follow, and then a move's velocity or a walk's record.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct MotionRecord {
    at: [f64; 2],
    stuck: f64,
    path_length: f64,
    contact_count: f64,
    crossed_count: f64,
}

fn write_motion(out: &mut Output, at: DVec2, stuck: bool, path: &[DVec2], contacts: &[Contact], crossed: &[Crossed]) {
    out.record(MotionRecord {
        at: at.into(),
        stuck: stuck.into(),
        path_length: path.len() as f64,
        contact_count: contacts.len() as f64,
        crossed_count: crossed.len() as f64,
    });
    path.iter().for_each(|point| out.numbers(point.to_array()));
    contacts.iter().for_each(|contact| out.contact(contact));
    crossed.iter().for_each(|crossed| out.record(BodyCellRecord::new(crossed.body, crossed.cell)));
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
fn move_with(world: usize, body: BodyId, by: DVec2, response: u32, preview: bool) -> Result<Moved> {
    let callback = Callback::default();
    let moved = reading(world, |world| {
        Ok(world.preview_move_with(body, by, |other, cell| {
            match if response == ASK_CALLBACK { callback.ask(other.id(), cell) } else { response } {
                response_code::SLIDE => Response::Slide,
                response_code::STOP => Response::Stop,
                response_code::BOUNCE => Response::Bounce,
                response_code::CROSS => Response::Cross,
                response_code::IGNORE => Response::Ignore,
                _ => unreachable!("TypeScript refuses any other response"),
            }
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
    response: u32,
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

fn walk_options(flags: u32, max_slope: f64, step: f64, snap: f64, nudge: f64) -> Walk {
    let on = |bit| flags & bit != 0;
    let walk = if on(HAS_MAX_SLOPE) { Walk::new().max_slope(max_slope) } else { Walk::new() };
    let walk = walk.step(step).snap(snap).nudge(nudge);
    walk.drop_through(on(DROP_THROUGH)).even_speed(on(EVEN_SPEED)).top_down(on(TOP_DOWN))
}

/// The ground, the wall and the ceiling follow, each an optional contact.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct WalkRecord {
    up: [f64; 2],
    grounded: f64,
}

#[unsafe(no_mangle)]
extern "C" fn motion_walk(
    world: usize,
    index: u32,
    generation: u32,
    dx: f64,
    dy: f64,
    flags: u32,
    max_slope: f64,
    step: f64,
    snap: f64,
    nudge: f64,
) -> Reply {
    attempt(|| {
        let (body, by) = (body_id(index, generation), DVec2::new(dx, dy));
        let options = walk_options(flags, max_slope, step, snap, nudge);
        let (walked, up) = if flags & PREVIEW == 0 {
            changing(world, |world| Ok((world.walk(body, by, options)?, world.up())))
        } else {
            reading(world, |world| Ok((world.preview_walk(body, by, options)?, world.up())))
        }?;
        let up = if flags & TOP_DOWN == 0 { up } else { DVec2::ZERO };
        Ok(answer(|out| {
            write_motion(out, walked.at, walked.stuck, walked.path(), walked.contacts(), walked.crossed());
            out.record(WalkRecord { up: up.into(), grounded: walked.grounded.into() });
            for side in [&walked.ground, &walked.wall, &walked.ceiling] {
                out.optional(side, Output::contact);
            }
        }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn motion_ground(world: usize, index: u32, generation: u32, flags: u32, max_slope: f64, step: f64) -> Reply {
    describe(world, &|world, out| {
        let options = walk_options(flags, max_slope, step, 0.0, 0.0);
        out.list(&world.ground(body_id(index, generation), options)?, Output::contact);
        Ok(())
    })
}

/// An actor that was carried or shoved.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct PushedRecord {
    body: f64,
    at: [f64; 2],
}

#[unsafe(no_mangle)]
extern "C" fn motion_push(world: usize, index: u32, generation: u32, dx: f64, dy: f64, turn: f64) -> Reply {
    attempt(|| {
        let (body, by) = (body_id(index, generation), DVec2::new(dx, dy));
        let pushed = changing(world, |world| Ok(world.push_turning(body, by, turn)?))?;
        Ok(answer(|out| {
            out.vector(&pushed.at);
            out.list(pushed.moved(), |out, (body, at)| {
                out.record(PushedRecord { body: body.index().into(), at: at.to_array() })
            });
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
