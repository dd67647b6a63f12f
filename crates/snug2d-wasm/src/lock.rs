//! Who may use a world: a callback may only read it, and nobody gets one that was left half changed.
//!
//! The end of memory or of the stack cuts a call short with no unwinding. The next call finds the lock still set.

use std::cell::{Cell, UnsafeCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, compiler_fence};

use snug2d::{Snapshot, World};

use crate::codes::FREED;
use crate::held::{self, Held};
use crate::host;
use crate::reply::{Fault, Result, refuse};

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Idle,
    Reading,
    Changing,
}

pub struct Locked {
    world: ManuallyDrop<UnsafeCell<World>>,
    state: Cell<Use>,
}

pub static MEMORY_RAN_OUT: AtomicBool = AtomicBool::new(false);

impl Drop for Locked {
    fn drop(&mut self) {
        let address = self.world.get().expose_provenance();
        match self.state.get() {
            // SAFETY: nothing uses the world after this.
            Use::Idle => unsafe { world_drop(address) },
            // The stack can end while a change is dropping some part, which must not be dropped again. Memory cannot,
            // and then it is needed back.
            Use::Changing if !MEMORY_RAN_OUT.load(Relaxed) => {}
            // A `OnceLock` that was being filled panics when it is dropped.
            _ => host::try_to_drop(address),
        }
    }
}

/// # Safety
///
/// The address is that of the world of a `Locked` that is being dropped.
#[unsafe(no_mangle)]
#[inline(never)]
unsafe extern "C" fn world_drop(address: usize) {
    // SAFETY: as above.
    unsafe { std::ptr::with_exposed_provenance_mut::<World>(address).drop_in_place() }
}

#[inline(never)]
pub fn locked(world: World) -> Held {
    Held::World(Rc::new(Locked { world: ManuallyDrop::new(UnsafeCell::new(world)), state: Cell::new(Use::Idle) }))
}

pub fn only_reads() -> Fault {
    refuse("a filter or response callback may read its world, but not change it")
}

/// The reference is for one call.
#[inline(always)]
fn find<'a>(handle: usize) -> Option<&'a Locked> {
    // SAFETY: during a call on it only a callback could drop a world, and `held_release` and `settle` see to that.
    held::world(handle).map(|locked| unsafe { &*locked })
}

#[inline(always)]
fn lock<'a>(handle: usize, wanted: Use) -> Result<(&'a Locked, Use)> {
    let locked = match find(handle) {
        Some(locked) if locked.state.get() == Use::Idle => locked,
        _ => settle(handle, wanted)?,
    };
    let before = locked.state.replace(wanted);
    // The compiler does not know that the call may end at any point.
    compiler_fence(SeqCst);
    Ok((locked, before))
}

/// For a world that is in use, was left so, or is not there.
#[inline(never)]
fn settle<'a>(handle: usize, wanted: Use) -> Result<&'a Locked> {
    match find(handle).map(|locked| (locked, locked.state.get())) {
        Some((locked, Use::Reading)) if host::is_asking(handle) => {
            return if wanted == Use::Reading { Ok(locked) } else { Err(only_reads()) };
        }
        // Its bodies are sound, but an index may be half built.
        // SAFETY: the call that was reading it has ended.
        Some((locked, Use::Reading)) => {
            held::replace(handle, Held::Rebuilding(Rc::new(unsafe { &*locked.world.get() }.snapshot())));
        }
        Some(_) => held::replace(handle, Held::LostWorld),
        None => {}
    }
    // If this is cut short too, the next call tries again.
    if let Some(Held::Rebuilding(snapshot)) = held::get(handle) {
        rebuild(handle, &snapshot);
    }
    find(handle).ok_or_else(|| {
        refuse(match held::get(handle) {
            Some(_) => "the memory or the stack ran out during a change to this world: restore a snapshot, or free it",
            None if handle == FREED as usize => "the world was freed",
            None => "the body is no longer in the world: it was removed, or added after the snapshot that was restored",
        })
    })
}

/// The old world has gone first, to make room.
#[inline(never)]
fn rebuild(handle: usize, snapshot: &Snapshot<()>) {
    let mut world = World::new();
    world.restore(snapshot);
    held::replace(handle, locked(world));
}

/// A lost world can be restored too.
pub fn restore(handle: usize, snapshot: &Snapshot<()>) -> Result<()> {
    let is_lost = match find(handle) {
        Some(locked) => locked.state.get() == Use::Changing,
        None => held::get(handle).is_some(),
    };
    if is_lost {
        held::replace(handle, Held::LostWorld);
        rebuild(handle, snapshot);
        return Ok(());
    }
    changing(handle, |world| {
        world.restore(snapshot);
        Ok(())
    })
}

#[inline]
pub fn reading<T>(handle: usize, read: impl FnOnce(&World) -> Result<T>) -> Result<T> {
    let (locked, before) = lock(handle, Use::Reading)?;
    // SAFETY: the lock lets others only read.
    let result = read(unsafe { &*locked.world.get() });
    locked.state.set(before);
    result
}

/// `change` must not run a callback, or ask for this world again. It writes the answer too, so that a world does not
/// outlive a change that JavaScript never heard of.
#[inline]
pub fn changing<T>(handle: usize, change: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
    let (locked, _) = lock(handle, Use::Changing)?;
    // SAFETY: the lock was idle, and nothing else runs until `change` ends.
    let result = change(unsafe { &mut *locked.world.get() });
    compiler_fence(SeqCst);
    locked.state.set(Use::Idle);
    result
}
