//! Holds scene.schema.json to the types that read scenes. `UPDATE=1 cargo test -p snug2d-cli schema` rewrites it.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::values::{Numbers, True};
use super::{Outline, SCHEMA};

impl<const N: usize, T: JsonSchema> JsonSchema for Numbers<N, T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{N} of {}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "array", "items": generator.subschema_for::<T>(), "minItems": N, "maxItems": N})
    }
}

impl JsonSchema for True {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "True".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"const": true})
    }
}

#[test]
fn the_schema_is_that_of_the_reader() {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<Outline>();
    if std::env::var_os("UPDATE").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/scene.schema.json");
        return std::fs::write(path, serde_json::to_string_pretty(&schema).unwrap() + "\n").unwrap();
    }
    let kept: serde_json::Value = serde_json::from_str(SCHEMA).unwrap();
    assert!(kept == schema.to_value(), "scene.schema.json is stale: run `UPDATE=1 cargo test -p snug2d-cli schema`");
}
