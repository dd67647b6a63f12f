//! Outlines. An answer is a row of strokes, each led by its kind, and ended by `END`.

use snug2d::Bounds;
use snug2d::draw::{self, Role, Stroke};

use crate::input;
use crate::reply::{Output, Reply, answer, attempt};
use crate::shape::Operand;
use crate::world::describe;

const END: f64 = 0.0;
const LINE: f64 = 1.0;
const ARC: f64 = 2.0;
const DOT: f64 = 3.0;

#[inline(never)]
fn write_stroke(out: &mut Output, stroke: Stroke) {
    out.numbers(match stroke {
        Stroke::Line { from, to } => [LINE, from.x, from.y, to.x, to.y, 0.0],
        Stroke::Arc { center, radius, start, sweep } => [ARC, center.x, center.y, radius, start, sweep],
        Stroke::Dot { at } => [DOT, at.x, at.y, 0.0, 0.0, 0.0],
    });
}

#[unsafe(no_mangle)]
extern "C" fn draw_shape() -> Reply {
    attempt(|| {
        let shape = input::read(Operand::read)?;
        let placed = shape.placed()?;
        Ok(answer(|out| {
            draw::shape(placed, |stroke| write_stroke(out, stroke));
            out.number(END);
        }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn draw_world(world: usize) -> Reply {
    let view = input::read(|input| input.optional(|input| Bounds { min: input.vector(), max: input.vector() }));
    describe(world, &|world, out| {
        world.draw(view, |stroke, style| {
            write_stroke(out, stroke);
            out.body(&style.body);
            out.cell(style.cell);
            // In the order of `ROLES` in `web/src/draw.ts`.
            out.number(match style.role {
                Role::Actor => 1,
                Role::Sensor => 2,
                Role::OneWay => 3,
                _ => 0,
            });
        });
        out.number(END);
        Ok(())
    })
}
