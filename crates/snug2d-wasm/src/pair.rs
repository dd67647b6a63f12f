//! Two shapes and no world.

use snug2d::{Crossing, DVec2, Impact, Placed, pair};

use crate::input;
use crate::reply::{Output, Reply, Result, answer_if, attempt};
use crate::shape::Operand;

#[inline(never)]
fn with_two(ask: &dyn Fn(Placed, Placed) -> Result<Reply>) -> Reply {
    attempt(|| {
        let (a, b) = input::read(|input| Result::Ok((Operand::read(input)?, Operand::read(input)?)))?;
        ask(a.placed()?, b.placed()?)
    })
}

#[inline(never)]
fn impact(impact: Option<Impact>) -> Reply {
    answer_if(impact, |out, impact| {
        out.vector(&impact.point);
        out.vector(&impact.normal);
        out.numbers([impact.time, impact.inside.into()]);
        out.cell(impact.cell);
    })
}

#[unsafe(no_mangle)]
extern "C" fn pair_intersects() -> Reply {
    with_two(&|a, b| Ok(Reply::flag(pair::intersects(a, b))))
}

#[unsafe(no_mangle)]
extern "C" fn pair_overlaps() -> Reply {
    with_two(&|a, b| Ok(Reply::flag(pair::overlaps(a, b))))
}

#[unsafe(no_mangle)]
extern "C" fn pair_contains(x: f64, y: f64) -> Reply {
    attempt(|| Ok(Reply::flag(pair::contains(input::read(Operand::read)?.placed()?, DVec2::new(x, y))?)))
}

#[unsafe(no_mangle)]
extern "C" fn pair_distance() -> Reply {
    with_two(&|a, b| {
        Ok(answer_if(pair::distance(a, b), |out, found| {
            out.number(found.distance);
            [found.on_a, found.on_b, found.normal].iter().for_each(|vector| out.vector(vector));
        }))
    })
}

#[unsafe(no_mangle)]
extern "C" fn pair_contact() -> Reply {
    with_two(&|a, b| Ok(answer_if(pair::contact(a, b), Output::overlap)))
}

#[unsafe(no_mangle)]
extern "C" fn pair_cast(dx: f64, dy: f64, turn: f64) -> Reply {
    let by = DVec2::new(dx, dy);
    with_two(&|a, b| Ok(impact(if turn == 0.0 { pair::cast(a, by, b) } else { pair::cast_turning(a, by, turn, b) }?)))
}

#[unsafe(no_mangle)]
extern "C" fn pair_time_of_impact(ax: f64, ay: f64, bx: f64, by: f64) -> Reply {
    with_two(&|a, b| Ok(impact(pair::time_of_impact(a, DVec2::new(ax, ay), b, DVec2::new(bx, by))?)))
}

#[unsafe(no_mangle)]
extern "C" fn pair_ray(x: f64, y: f64, dx: f64, dy: f64) -> Reply {
    attempt(|| Ok(impact(pair::ray(DVec2::new(x, y), DVec2::new(dx, dy), input::read(Operand::read)?.placed()?)?)))
}

#[unsafe(no_mangle)]
extern "C" fn pair_crossing() -> Reply {
    attempt(|| {
        let (a, b) = input::read(|input| ([input.vector(), input.vector()], [input.vector(), input.vector()]));
        Ok(answer_if(pair::crossing(a, b)?, |out, crossing| match *crossing {
            Crossing::Point(at) => out.list(&[at], Output::vector),
            Crossing::Stretch(from, to) => out.list(&[from, to], Output::vector),
        }))
    })
}
