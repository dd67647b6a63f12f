//! Loads a saved world. The input is its content, which gets a true checksum so that the reader looks at it.
#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use snug2d::World;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let sealed = json!({"version": 1, "checksum": crc32fast::hash(bytes), "content": BASE64_STANDARD.encode(bytes)});
    let Ok(mut world) = serde_json::from_value::<World<String>>(sealed) else { return };
    let again: World<String> =
        serde_json::to_value(&world).and_then(serde_json::from_value).expect("what loaded loads again");
    assert_eq!(again.state_hash(), world.state_hash());
    snug2d_fuzz::exercise(&mut world);
});
