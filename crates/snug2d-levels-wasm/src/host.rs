//! Bytes to and from JavaScript.

use std::io;

#[cfg(target_family = "wasm")]
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Makes a file the pending bytes, and returns their count, or -1 if there is no such file.
    safe fn open(path: *const u8, size: usize) -> isize;
    /// Writes the pending bytes.
    safe fn copy(to: *mut u8, size: usize);
    safe fn answer(json: *const u8, size: usize);
}

#[cfg(not(target_family = "wasm"))]
use nobody::{answer, copy, open};

/// A native build exists only to be linted.
#[cfg(not(target_family = "wasm"))]
mod nobody {
    pub fn open(_path: *const u8, _size: usize) -> isize {
        -1
    }
    pub fn copy(_to: *mut u8, _size: usize) {}
    pub fn answer(_json: *const u8, _size: usize) {}
}

pub fn receive(size: usize) -> Vec<u8> {
    let mut bytes = vec![0; size];
    copy(bytes.as_mut_ptr(), size);
    bytes
}

pub fn read_file(path: &str) -> io::Result<Vec<u8>> {
    usize::try_from(open(path.as_ptr(), path.len())).map(receive).map_err(|_| io::ErrorKind::NotFound.into())
}

pub fn send(json: &[u8]) {
    answer(json.as_ptr(), json.len());
}
