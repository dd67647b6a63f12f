//! An allocator that is smaller than the standard one, and says when the memory has run out.

use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::Ordering::Relaxed;

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

use crate::host;
use crate::lock::MEMORY_RAN_OUT;

struct Reporting(WasmDynamicTalc);

#[global_allocator]
static ALLOCATOR: Reporting = Reporting(new_wasm_dynamic_allocator());

#[inline(always)]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        MEMORY_RAN_OUT.store(true, Relaxed);
        host::out_of_memory()
    }
    memory
}

// SAFETY: each call is handed on as it came, and the inner allocator has finished by the time that a failure is told.
unsafe impl GlobalAlloc for Reporting {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { self.0.alloc(layout) })
    }

    /// Inlined into an extra, it would call the allocator's helpers across modules, where the stack can end.
    #[inline(never)]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { self.0.dealloc(memory, layout) }
    }

    #[inline(never)]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { self.0.realloc(memory, layout, size) })
    }
}
