//! The values that JavaScript objects stand for. Each is dropped when its object is freed or collected.

use std::any::Any;
use std::rc::Rc;

use slab::Slab;
use snug2d::{Moved, Shape, Snapshot};

use crate::global::Global;
use crate::host;
use crate::lock::Locked;
use crate::reply::{Reply, Result, answer, attempt, refuse};

/// Each lies outside the table, so that the table is free while a callback runs.
#[derive(Clone)]
pub enum Held {
    World(Rc<Locked>),
    /// In the place of a world that was left half changed.
    LostWorld,
    /// In the place of a world that is being made again from this.
    Rebuilding(Rc<Snapshot<()>>),
    Snapshot(Rc<Snapshot<()>>),
    Shape(Shape),
    Preview(Rc<Moved>),
    /// A value of an extra. The code that drops it is then in the extra too.
    Extra(Rc<dyn Any>),
}

#[inline(always)]
fn with_table<T>(action: impl FnOnce(&mut Slab<Held>) -> T) -> T {
    static HELD: Global<Slab<Held>> = Global::new(Slab::new());
    // SAFETY: the actions in this file only look up, insert or remove.
    unsafe { HELD.with(action) }
}

#[inline(never)]
pub fn insert(value: Held) -> usize {
    with_table(|held| held.insert(value))
}

/// Answers with the value's handle.
#[inline(never)]
pub fn hold(value: Held) -> Reply {
    let handle = insert(value);
    answer(|out| out.number(handle as f64))
}

#[inline(never)]
pub fn get(handle: usize) -> Option<Held> {
    with_table(|held| held.get(handle).cloned())
}

#[inline(never)]
pub fn replace(handle: usize, value: Held) {
    // The old value leaves the table before it is dropped, which may be cut short too.
    with_table(|held| held.get_mut(handle).map(|old| std::mem::replace(old, value)));
}

/// Uncounted, since a call that is cut short would never give its count back, and the world would never be dropped.
#[inline(always)]
pub fn world(handle: usize) -> Option<*const Locked> {
    with_table(|held| if let Some(Held::World(world)) = held.get(handle) { Some(Rc::as_ptr(world)) } else { None })
}

#[unsafe(no_mangle)]
extern "C" fn held_release(handle: usize) -> Reply {
    attempt(|| {
        if host::is_asking(handle) {
            return Err(crate::lock::only_reads());
        }
        with_table(|held| held.try_remove(handle));
        Ok(Reply::NOTHING)
    })
}

pub fn snapshot(handle: usize) -> Result<Rc<Snapshot<()>>> {
    if let Some(Held::Snapshot(snapshot)) = get(handle) { Ok(snapshot) } else { Err(refuse("the snapshot was freed")) }
}

pub fn preview(handle: usize) -> Result<Rc<Moved>> {
    if let Some(Held::Preview(moved)) = get(handle) { Ok(moved) } else { Err(refuse("the preview was freed")) }
}

pub fn shape(handle: usize) -> Result<Shape> {
    if let Some(Held::Shape(shape)) = get(handle) { Ok(shape) } else { Err(refuse("not a shape")) }
}
