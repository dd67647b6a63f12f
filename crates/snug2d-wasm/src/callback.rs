//! Questions about an obstacle, put to the user's JavaScript function.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use snug2d::{BodyId, Cell};

use crate::codes::CALLBACK_THREW;
use crate::reply::{Fault, Result};

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// `CALLBACK_THREW` if the function threw. An exception never unwinds through Rust.
    safe fn ask(index: u32, has_cell: bool, column: i32, row: i32) -> i32;
}

/// A native build exists only to be linted, and has nobody to ask.
#[cfg(not(target_family = "wasm"))]
fn ask(_index: u32, _has_cell: bool, _column: i32, _row: i32) -> i32 {
    CALLBACK_THREW
}

#[derive(Default)]
pub struct Callback {
    // Atomic only because a filter must be `Sync`.
    threw: AtomicBool,
}

impl Callback {
    /// Once the function has thrown it is not called again, and the answer is 0.
    pub fn ask(&self, body: BodyId, cell: Option<Cell>) -> u32 {
        if self.threw.load(Relaxed) {
            return 0;
        }
        let [column, row] = cell.unwrap_or_default();
        let answer = ask(body.index(), cell.is_some(), column, row);
        self.threw.store(answer == CALLBACK_THREW, Relaxed);
        answer.max(0) as u32
    }

    pub fn finish(&self) -> Result<()> {
        if self.threw.load(Relaxed) { Err(Fault::CallbackThrew) } else { Ok(()) }
    }
}
