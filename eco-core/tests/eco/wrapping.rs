//! A world whose edges join.

use eco_core::{Activity, Point, Scenario};

use crate::stage::*;

fn torus(side: u32, changes: &str) -> Scenario {
    bare(&format!("world={{width={side}, height={side}, edges='wrap'}}; {changes}"))
}

#[test]
fn a_walker_comes_back_in_on_the_other_side() {
    let scenario = torus(100, "species.deer.speed=60");
    let mut world = scene(
        &scenario,
        1,
        &[facing("deer", 90.0, 20.0, RIGHT), facing("deer", 50.0, 9.0, Point::new(0.0, -1.0))],
    );
    run(&mut world, 29);
    assert_near(position(&world, 0), 20.0, 20.0);
    assert_near(position(&world, 1), 50.0, 79.0);
}

#[test]
fn a_lion_chases_the_short_way_round() {
    let scenario = torus(105, "species.lion.sight=10; species.lion.size=1; species.deer.size=1");
    let chase = |lion_x, deer_x| {
        let world = scene(&scenario, 1, &[at("lion", lion_x, 50.0), at("deer", deer_x, 50.0)]);
        let lion = world.animal(0).unwrap();
        (lion.activity == Activity::Chasing).then_some(lion.heading)
    };
    assert_eq!(chase(98.0, 2.0), Some(RIGHT));
    assert_eq!(chase(54.0, 51.0), Some(LEFT));
    assert_eq!(chase(96.0, 2.0), None);
}

#[test]
fn four_animals_in_the_corners_all_touch_and_each_sees_the_others_once() {
    let scenario = torus(100, "species.deer.size=4; species.deer.sight=1000");
    let corners = [(1.0, 1.0), (99.0, 1.0), (1.0, 99.0), (99.0, 99.0)];
    let world = scene(&scenario, 1, &corners.map(|(x, y)| at("deer", x, y)));
    assert_eq!(world.contacts(), 6);
    assert_eq!(world.touching_pairs(), [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)]);
    assert_eq!(world.neighbours(Point::new(1.0, 1.0), 1000.0).count(), 4);
    // They part into the world, not through each other.
    assert_near(world.animal(0).unwrap().heading, 0.707, 0.707);
}

#[test]
fn the_centre_of_a_herd_can_lie_on_the_seam() {
    let scenario = torus(100, "species.deer={count=0, size=0.5, speed=1, sight=5, herding=1}");
    let down = Point::new(0.0, 1.0);
    let mut world =
        scene(&scenario, 1, &[facing("deer", 1.0, 50.0, down), facing("deer", 99.0, 50.0, down)]);
    run(&mut world, 30);
    assert!(world.animal(0).unwrap().heading.x < -0.1 && world.animal(1).unwrap().heading.x > 0.1);
}

#[test]
fn no_place_is_special() {
    let scenario = builtin("savanna", "world.edges=wrap; water=off");
    let mut world = world(&scenario, 1);
    let near_an_edge = mean((0..30).map(|_| {
        run_seconds(&mut world, 1.0);
        assert_sound(&world);
        mean(world.positions().map(|(_, place)| f64::from(!(180.0..3420.0).contains(&place.x))))
    }));
    assert!((near_an_edge - 0.1).abs() < 0.015, "{near_an_edge}");
}

#[test]
fn the_nearest_pond_may_be_over_the_seam() {
    let scenario = torus(
        400,
        "water={spacing=400, radius=10}; species.deer={count=200, size=2, speed=1, thirst=4, passes_through=true}",
    );
    let mut world = world(&scenario, 1);
    run_seconds(&mut world, 1.9);
    let pond = world.ponds().next().unwrap().centre;
    let seekers: Vec<_> =
        world.animals().filter(|it| it.activity == Activity::SeekingWater).collect();
    assert!(seekers.len() > 100);
    for deer in seekers {
        assert!(world.offset(deer.position, pond).unit().dot(deer.heading) > 0.999);
    }
}
