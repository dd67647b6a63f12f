//! What a character is told about the things round it, and how it chooses among them.

use snug2d::{Body, DVec2, Filter, Move, Response, Shape, World};

use crate::stage::*;

#[test]
fn the_cell_or_body_with_most_of_the_contact_is_named() {
    play_each(&[Hero::Box], &[(21.0, 1), (11.0, 0), (16.5, 1), (15.5, 0)], |stage, (x, column)| {
        stage.tiles([0.0, -56.0], &["##"]);
        let slabs = [0.0, 16.0].map(|left| stage.rect([left, 0.0, 16.0, 4.0]));
        stage.place([x, 0.0]);
        assert_eq!(stage.walk([0.0, -40.0]).ceiling.unwrap().cell, Some([column, 0]));
        let cells: Vec<_> = stage.world.touching(stage.hero).unwrap().iter().map(|contact| contact.cell).collect();
        assert_eq!(cells, [Some([0, 0]), Some([1, 0])]);
        assert_eq!(stage.walk([0.0, 40.0]).ground.unwrap().body, slabs[column as usize]);
    });
}

#[test]
fn floor_wall_and_ceiling_are_known_without_pressing_on_them() {
    play(ALL, |stage| {
        let (floor, wall) = (stage.floor(), stage.rect([6.0, -100.0, 10.0, 100.0]));
        let roof = stage.rect([-50.0, -stage.height() - 4.0, 56.0, 4.0]);
        stage.rect([-16.5, -10.0, 10.0, 10.0]);
        let contacts = stage.world.touching(stage.hero).unwrap();
        assert_eq!(contacts.iter().map(|contact| contact.body).collect::<Vec<_>>(), [floor, wall, roof]);
        for (contact, normal) in contacts.iter().zip([[0.0, -1.0], [-1.0, 0.0], [0.0, 1.0]]) {
            assert_near(stage.direction(contact.normal), normal);
        }
    });
}

#[test]
fn a_plank_is_touched_only_from_above() {
    play_each(ALL, &[(0.0, 1), (2.0, 0), (10.0, 0)], |stage, (y, count)| {
        stage.plank([-50.0, 0.0, 100.0, 2.0]);
        stage.place([0.0, y]);
        assert_eq!(stage.world.touching(stage.hero).unwrap().len(), count);
    });
}

#[test]
fn a_walk_passes_what_its_filter_or_its_response_leaves_out() {
    play(ALL, |stage| {
        stage.floor();
        let [door, mist, wall] = [20.0, 40.0, 60.0].map(|x| stage.rect([x, -50.0, 4.0, 50.0]));
        let respond =
            |body: snug2d::BodyRef<'_, ()>, _| if body.id() == mist { Response::Cross } else { Response::Slide };
        let (by, how) = (stage.vector([100.0, 0.3]), Move::new().filter(Filter::new().except(door)).respond(&respond));
        let walked = stage.world.walk_as(stage.hero, by, stage.settings, how).unwrap();
        assert_near(stage.at(), [54.0, 0.0]);
        assert!(walked.grounded && walked.wall.unwrap().body == wall);
        assert_eq!(walked.crossed().iter().map(|sensor| sensor.body).collect::<Vec<_>>(), [mist]);
    });
}

#[test]
fn a_bounce_keeps_its_share_of_the_speed_into_the_surface() {
    play_each(ALL, &[1.0, 0.5, 0.0], |stage, share| {
        stage.floor();
        stage.place([0.0, -10.0]);
        let (by, how) = (stage.vector([8.0, 20.0]), Move::new().respond(&|_, _| Response::Bounce).restitution(share));
        let moved = stage.world.preview_move_as(stage.hero, by, how).unwrap();
        assert_near(stage.in_pixels(moved.velocity), [8.0, -20.0 * share]);
        let walked = stage.walk_as([8.0, 20.0], how);
        assert_near(stage.at(), [8.0, -10.0 * share]);
        assert_near(stage.in_pixels(walked.clip(by * 60.0)) / 60.0, [8.0, -20.0 * share]);
    });
}

#[test]
fn a_ladder_is_sensed_all_the_way_up_and_has_a_top_to_stand_on() {
    play(ALL, |stage| {
        let map = stage.tiles([-24.0, -48.0], &["#H#", ".H.", ".H.", "###"]);
        for _ in 0..24 {
            assert!(stage.walk([0.0, -2.0]).crossed().iter().any(|sensor| sensor.body == map));
        }
        stage.walk([0.0, -2.0]);
        let top = stage.walk([0.0, 10.0]);
        assert_eq!((top.ground.unwrap().cell, top.crossed()), (Some([1, 0]), &[][..]));
        assert_near(stage.at(), [0.0, -48.0]);

        stage.settings = stage.settings.drop_through(true);
        stage.walk([0.0, 2.0]);
        stage.settings = stage.settings.drop_through(false);
        stage.walk([0.0, 100.0]);
        assert_near(stage.at(), [0.0, 0.0]);
    });
}

#[test]
fn a_body_with_its_own_up_walks_on_a_ceiling_and_rides_it() {
    play(ALL, |stage| {
        let (lift, other) = (stage.rect([-50.0, -stage.height() - 8.0, 100.0, 8.0]), stage.twin([30.0, 0.0]));
        assert!(!stage.walk([0.0, -0.3]).grounded);
        stage.world.set_body_up(stage.hero, Some(stage.vector([0.0, 1.0]))).unwrap();
        assert!(stage.walk([3.0, -0.3]).grounded);
        stage.push(lift, [5.0, -2.0]);
        assert_near(stage.at(), [8.0, -2.0]);
        assert_near(stage.position(other), [30.0, 0.0]);
        stage.world.set_body_up(stage.hero, None).unwrap();
        assert!(!stage.walk([0.0, -0.3]).grounded);
    });
}

#[test]
fn a_hero_walks_round_a_planet() {
    play(&[Hero::Circle], |stage| {
        stage.disc([0.0, 60.0], 60.0);
        stage.allow(0.0, 2.0, 0.0);
        let mut angle = 0.0;
        for _ in 0..210 {
            let up = (stage.at() - DVec2::new(0.0, 66.0)).normalize();
            stage.world.set_body_up(stage.hero, Some(stage.vector(up.into()))).unwrap();
            assert!(stage.walk((up.perp() * 2.0 - up * 0.3).into()).grounded, "at {}", stage.at());
            angle += up.angle_to(stage.at() - DVec2::new(0.0, 66.0));
        }
        assert!(angle > std::f64::consts::TAU, "{angle}");
    });
}

#[test]
fn a_corner_is_still_touched_with_another_body_within_the_give() {
    let (mut world, half) = (World::new(), 9.473079590592533);
    let block = world.add(Body::new(Shape::rect(144.0, 80.0, 16.0, 16.0).unwrap())).unwrap();
    let parts = [Shape::rect(-half, -half, 2.0 * half, 2.0 * half), Shape::rect(0.0, -1.0, 31.33619632665068, 2.0)];
    let tank = Body::new(Shape::compound(parts.map(Result::unwrap)).unwrap()).angle(4.146220128983255);
    let tank = world.add(tank.at([173.070857458217, 82.90496338366526]).actor()).unwrap();
    assert_eq!(world.touching(tank).unwrap()[0].body, block);
    let octagon = [[-5, 0], [5, 0], [8, -3], [8, -13], [5, -16], [-5, -16], [-8, -13], [-8, -3]];
    world.add(Body::new(Shape::polygon(octagon).unwrap()).at([151.00388631705013, 75.70172017145194])).unwrap();
    assert_eq!(world.touching(tank).unwrap().iter().map(|contact| contact.body).collect::<Vec<_>>(), [block]);
}
