//! The sweep and the strips, against the obvious search over all pairs.

use eco_core::{Activity, Animal, Field, Input, Point, Rect, Scenario, World};
use proptest::prelude::*;

use crate::stage::*;

/// Animals of one species in a rectangle, whose corner and sides are shares of the world's sides.
#[derive(Clone, Debug)]
struct Patch {
    species: &'static str,
    count: u32,
    corner: Point,
    sides: Point,
}

impl Patch {
    fn input(&self, field: &Field) -> Input {
        let min = Point::new(self.corner.x * field.width, self.corner.y * field.height);
        let max =
            Point::new(min.x + self.sides.x * field.width, min.y + self.sides.y * field.height);
        let area = Some(Rect { min, max });
        Input::Add { species: self.species.into(), count: self.count, area, heading: Some(RIGHT) }
    }
}

/// Of any shape, from a single point to the whole world.
fn patches() -> impl Strategy<Value = Patch> {
    let side = || prop_oneof![Just(0.0), 0.0..0.02, 0.0..1.0];
    let species = prop::sample::select(&["deer", "lion"]);
    let corner = (0.0..1.0, 0.0..1.0).prop_map(|(x, y)| Point::new(x, y));
    let sides = (side(), side()).prop_map(|(x, y)| Point::new(x, y));
    (species, 0..500_u32, corner, sides).prop_map(|(species, count, corner, sides)| Patch {
        species,
        count,
        corner,
        sides,
    })
}

/// Up to a few thousand animals, in worlds and boxes of any size.
fn layouts() -> impl Strategy<Value = (Scenario, Vec<Input>)> {
    let size = || prop_oneof![0.1..2.0, 2.0..40.0, 40.0..250.0];
    let side = || prop_oneof![750.0..3000.0, 750.0..1e6];
    let scenario = (size(), size(), side(), side()).prop_map(|(deer, lion, width, height)| {
        bare(&format!(
            "world.width={width}; world.height={height}; species.deer.size={deer};
             species.lion.size={lion}; species.lion.hunting.escape.deer=1"
        ))
    });
    (scenario, prop::collection::vec(patches(), 1..7)).prop_map(|(scenario, patches)| {
        let inputs = patches.iter().map(|patch| patch.input(&scenario.world)).collect();
        (scenario, inputs)
    })
}

fn offset(from: &Animal, to: &Animal) -> (f64, f64) {
    (to.position.x - from.position.x, to.position.y - from.position.y)
}

fn heads_along(animal: &Animal, (dx, dy): (f64, f64)) -> bool {
    let length = dx.hypot(dy);
    (animal.heading.x - dx / length).abs() < 1e-4 && (animal.heading.y - dy / length).abs() < 1e-4
}

proptest! {
    #![proptest_config(seeded(60))]

    /// A missed, doubled or invented pair would change the count and the two animals' headings.
    #[test]
    fn the_pairs_are_those_of_an_all_pairs_search((scenario, inputs) in layouts(), seed: u64) {
        let world = scene(&scenario, seed, &inputs);
        let animals: Vec<Animal> = world.census().collect();
        let mut half_pairs = 0;
        for animal in &animals {
            let touching: Vec<_> = animals.iter().filter(|it| it.id != animal.id && overlap(animal, it)).collect();
            half_pairs += touching.len() as u64;
            let pushes = touching.iter().filter(|it| it.species == animal.species).map(|it| offset(it, animal));
            match pushes.reduce(|a, b| (a.0 + b.0, a.1 + b.1)) {
                None => prop_assert_eq!(animal.heading, RIGHT),
                Some(push) => prop_assert!(push == (0.0, 0.0) || heads_along(animal, push), "{:?}", animal),
            }
        }
        prop_assert_eq!(world.contacts(), half_pairs / 2);
    }

    #[test]
    fn moving_animals_are_paired_on_every_tick(animals in 2..1500_u64, size in 12.0..60.0, seed: u64) {
        let mut scenario = builtin("herd", &format!("species.lion.size={size}"));
        scenario.scale_to(animals + 20).unwrap();
        let mut world = world(&scenario, seed);
        for _ in 0..3 {
            run(&mut world, 7);
            let before = world.contacts();
            world.step(&[]);
            let all: Vec<Animal> = world.animals().collect();
            let mut pairs = 0;
            for (index, animal) in all.iter().enumerate() {
                pairs += all[..index].iter().filter(|it| overlap(it, animal)).count() as u64;
            }
            prop_assert_eq!(world.contacts() - before, pairs);
            assert_sound(&world);
        }
    }

    #[test]
    fn prey_flee_the_nearest_predator_in_sight((scenario, inputs) in layouts(), sight in 1.0..2000.0_f64, seed: u64) {
        let scenario = changed(scenario, &format!("species.deer.sight={sight}; species.deer.passes_through=true"));
        let world = scene(&scenario, seed, &inputs);
        let (deer, lions): (Vec<Animal>, Vec<Animal>) = world.animals().partition(|it| it.species == DEER);
        for deer in &deer {
            let away = || lions.iter().map(|lion| offset(lion, deer));
            let nearest = away().map(|(dx, dy)| dx.hypot(dy)).fold(f64::INFINITY, f64::min);
            prop_assert_eq!(deer.activity == Activity::Fleeing, nearest <= (sight * 1024.0).floor() / 1024.0);
            if deer.activity == Activity::Fleeing && nearest > 0.0 {
                prop_assert!(away().any(|it| it.0.hypot(it.1) <= nearest + 1e-9 && heads_along(deer, it)));
            }
        }
    }

    #[test]
    fn queries_find_what_a_filter_finds((scenario, inputs) in layouts(), radius in 0.0..2000.0_f64, seed: u64) {
        let world = scene(&scenario, seed, &inputs);
        let all: Vec<Animal> = world.census().collect();
        for animal in all.iter().step_by(7) {
            prop_assert_eq!(world.animal(animal.id), Some(*animal));
        }
        prop_assert_eq!(world.animal(all.len() as u64), None);
        for centre in all.iter().step_by(200).map(|it| it.position) {
            let radius = radius.floor();
            let touches = |it: &&Animal| {
                (it.position.x - centre.x).abs().max((it.position.y - centre.y).abs()) <= radius + it.size / 2.0
            };
            let found = world.animals_in(Rect::around(centre, radius));
            prop_assert!(found.eq(all.iter().filter(touches).copied()));
        }
    }
}

#[test]
fn a_group_slid_across_strips_and_cells_keeps_its_neighbours() {
    // Tiny bystanders along the far edge make the world cut itself into strips.
    let scenario = bare(
        "world.height=2000; species.deer.size=0.1; species.lion.size=30; species.lion.hunting=off",
    );
    let bystanders = (0..2400).map(|index| at("deer", 390.0, 1.0 + f64::from(index) * 0.8));
    let start: World = scene(&scenario, 1, &bystanders.collect::<Vec<_>>());
    for step in 0..100 {
        let x = 20.0 + f64::from(step) * 2.3;
        let y = 250.0 + f64::from(step) * 7.1;
        let mut world = start.clone();
        world.step(
            &[(0.0, 0.0), (29.9, 0.0), (0.0, 29.9), (60.0, 29.9)]
                .map(|(dx, dy)| at("lion", x + dx, y + dy)),
        );
        // The first three touch each other, and the last just misses.
        assert_eq!(world.contacts(), 3, "step {step}");
    }
}

#[test]
fn sight_ten_times_the_world_finds_each_neighbour_once() {
    let scenario = bare("species.deer.sight=4000; species.lion.sight=4000");
    let world = scene(
        &scenario,
        1,
        &[at("lion", 5.0, 5.0), at("deer", 395.0, 5.0), at("deer", 395.0, 395.0)],
    );
    let all: Vec<Animal> = world.census().collect();
    assert!(
        heads_along(&all[0], (1.0, 0.0))
            && heads_along(&all[1], (1.0, 0.0))
            && heads_along(&all[2], (1.0, 1.0))
    );
    for animal in &all {
        assert_eq!(
            world
                .animals_in(Rect::around(animal.position, 4000.0))
                .filter(|it| it.id != animal.id)
                .count(),
            2
        );
    }
}

#[test]
fn two_animals_on_one_point_are_one_pair_and_part() {
    let scenario = bare("species.deer.speed=60");
    for seed in 0..200 {
        let mut world =
            scene(&scenario, seed, &[0, 1].map(|_| facing("deer", 200.0, 200.0, RIGHT)));
        assert_eq!(world.contacts(), 1);
        run(&mut world, 12);
        assert!(!overlap(&world.animal(0).unwrap(), &world.animal(1).unwrap()), "seed {seed}");
    }
}

#[test]
fn the_fastest_animals_allowed_do_not_pass_through_each_other() {
    let scenario = bare("species.deer.speed=270; species.lion.speed=270");
    for gap in (0..40).map(|quarter| 40.0 + f64::from(quarter) / 4.0) {
        let meet = |other| {
            let inputs =
                [facing("deer", 150.0, 200.0, RIGHT), facing(other, 150.0 + gap, 200.0, LEFT)];
            let mut world = scene(&scenario, 1, &inputs);
            run(&mut world, 10);
            world
        };
        let herd = meet("deer");
        assert!(
            herd.animal(0).unwrap().position.x < herd.animal(1).unwrap().position.x,
            "gap {gap}"
        );
        let hunt = meet("lion");
        assert_eq!((hunt.contacts(), hunt.counts()[DEER].living), (1, 0));
    }
}
