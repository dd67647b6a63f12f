//! An LZMA decoder, for the modules that the npm package inlines. `web/src/boundary/compile.ts` is its other half.
//!
//! LZMA packs them a quarter smaller than gzip, and a decoder in JavaScript takes several times as long as this one.

// Rust counts naming an export as unsafe. No pointer is dereferenced here.
#![allow(unsafe_code)]

use std::cell::RefCell;

use lzma_rust2::{LzmaReader, Read};

/// Smaller than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static BYTES: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to write a `.lzma` file of that size.
#[unsafe(no_mangle)]
extern "C" fn reserve(size: usize) -> *const u8 {
    BYTES.set(vec![0; size]);
    BYTES.with_borrow(|bytes| bytes.as_ptr())
}

/// Where the `size` bytes that the file holds are. Null if it is damaged.
#[unsafe(no_mangle)]
extern "C" fn unpack(size: usize) -> *const u8 {
    let (packed, start) = (BYTES.take(), reserve(size));
    let unpacked =
        BYTES.with_borrow_mut(|bytes| LzmaReader::new_mem_limit(&packed[..], u32::MAX, None)?.read_exact(bytes));
    if unpacked.is_ok() { start } else { std::ptr::null() }
}
