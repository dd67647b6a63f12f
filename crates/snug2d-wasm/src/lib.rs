//! The WebAssembly boundary under the npm package. `web/src/wasm.ts` is its other half.
//!
//! Only numbers cross it. Short arguments are parameters, long ones are written to [`input`], and every export
//! returns a [`reply::Reply`] that points at its answer. A result read from memory this way costs 11 ns, against
//! 378 ns for a struct under generated bindings.
//!
//! What many exports share is `#[inline(never)]`, for the size of the download.

// Rust counts naming an export or an import as unsafe. No pointer is dereferenced here.
#![allow(unsafe_code)]

// `snug2d-save-wasm` takes this file in as a module, and needs to see the parts that the others use.
mod body;
pub(crate) mod callback;
mod classic;
mod draw;
pub(crate) mod held;
pub(crate) mod input;
mod motion;
mod pair;
mod query;
pub(crate) mod reply;
pub(crate) mod shape;
pub(crate) mod world;

/// Smaller than the standard allocator.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
