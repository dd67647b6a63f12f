//! Transforms and bodies agree, whichever of the two is changed.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2, Vec3};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use snug2d::{Body, Filter, Shape};
use snug2d_example_bevy::{Bodies, Collider, CollisionPlugin, Handle, Platform, Touched, Walker};

/// A floor with its top at y = 0.1, which no `f32` holds, and a hero falling onto it.
fn game() -> (App, Entity, Entity) {
    let mut app = App::new();
    app.add_plugins((TimePlugin, CollisionPlugin)).insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    let floor = Collider(Body::new(Shape::segment([-100.0, 0.1], [100.0, 0.1]).unwrap()));
    let floor = app.world_mut().spawn(floor).id();
    let hero = app.world_mut().spawn((
        Collider(Body::new(Shape::rect(-6.0, 0.0, 12.0, 24.0).unwrap()).actor()),
        Transform::from_xyz(0.0, 50.0, 7.0),
        Walker { velocity: Vec2::new(0.0, -1e5), ..Default::default() },
    ));
    let hero = hero.id();
    run(&mut app, 4);
    (app, floor, hero)
}

fn run(app: &mut App, steps: u32) {
    for _ in 0..steps {
        app.update();
    }
}

fn translation(app: &App, entity: Entity) -> Vec3 {
    app.world().get::<Transform>(entity).unwrap().translation
}

fn position(app: &App, entity: Entity) -> [f64; 2] {
    let Handle(id) = app.world().get(entity).unwrap();
    app.world().resource::<Bodies>().0.body(*id).unwrap().position().to_array()
}

#[test]
fn a_fall_ends_flush_and_the_transform_follows() {
    let (app, _, hero) = game();
    assert_eq!(position(&app, hero), [0.0, 0.1]);
    assert_eq!(translation(&app, hero), Vec3::new(0.0, 0.1, 7.0));
    let walker = app.world().get::<Walker>(hero).unwrap();
    assert!(walker.grounded);
    assert_eq!(walker.velocity, Vec2::ZERO);
}

#[test]
fn writing_a_transform_teleports_and_turns_the_body() {
    let (mut app, floor, hero) = game();
    app.world_mut().get_mut::<Transform>(hero).unwrap().translation = Vec3::new(500.0, -30.0, 0.0);
    app.world_mut().get_mut::<Transform>(floor).unwrap().rotation = Quat::from_rotation_z(45f32.to_radians());
    run(&mut app, 2);
    assert_eq!(position(&app, hero), [500.0, -30.0]);

    let bodies = &app.world().resource::<Bodies>().0;
    let hit = bodies.ray([50.0, 100.0], [0.0, -200.0], Filter::new()).unwrap().unwrap();
    assert_eq!(*bodies.body(hit.body).unwrap().data(), floor);
    assert!((hit.point.y - 50.0).abs() < 0.2, "{}", hit.point);
}

#[test]
fn a_platform_carries_its_rider_s_transform() {
    let (mut app, floor, hero) = game();
    app.world_mut().entity_mut(floor).insert(Platform { velocity: Vec2::new(32.0, -16.0) });
    run(&mut app, 64);
    assert_eq!(translation(&app, floor), Vec3::new(32.0, -16.0, 0.0));
    assert_eq!(translation(&app, hero), Vec3::new(32.0, -15.9, 7.0));
}

#[test]
fn despawning_removes_the_body() {
    let (mut app, floor, hero) = game();
    app.world_mut().despawn(floor);
    run(&mut app, 1);
    assert_eq!(app.world().resource::<Bodies>().0.len(), 1);
    assert!(!app.world().get::<Walker>(hero).unwrap().grounded);
}

#[test]
fn entering_a_sensor_sends_one_message() {
    let (mut app, _, hero) = game();
    let coin = Collider(Body::new(Shape::circle([0.0, 10.0], 4.0).unwrap()).sensor());
    let coin = app.world_mut().spawn(coin).id();
    let mut touches = Vec::new();
    for _ in 0..4 {
        app.update();
        touches.extend(app.world_mut().resource_mut::<Messages<Touched>>().drain());
    }
    assert_eq!(touches, [Touched { actor: hero, sensor: coin }]);
}
