//! Terrain that blocks, slows, hides and feeds.

use eco_core::{Activity, Cause, Input, Map, Point, Scenario, World};
use proptest::prelude::*;

use crate::stage::*;

/// The bare field with a map, on which `#` blocks both species.
fn mapped(rows: impl IntoIterator<Item = impl Into<String>>, changes: &str) -> Scenario {
    let fenced =
        bare("terrain.fence={symbol='#', blocks=['deer', 'lion']}; terrain.pen={symbol='a'}");
    let mut scenario = changed(fenced, changes);
    scenario.map = Some(Map::new(rows));
    scenario
}

/// Rows of `side` cells, from each cell's column and row.
fn drawn(side: usize, symbol: impl Fn(usize, usize) -> char) -> Vec<String> {
    (0..side).map(|row| (0..side).map(|column| symbol(column, row)).collect()).collect()
}

/// A fence 2 wide at x = 200, from the top down to `length`.
fn fence(length: usize, changes: &str) -> Scenario {
    mapped(
        drawn(200, |column, row| if column == 100 && row < length / 2 { '#' } else { '.' }),
        changes,
    )
}

fn all_are_in_the_pen(world: &World) -> bool {
    world.positions_unordered().all(|(_, place)| world.terrain_at(place) == Some("pen"))
}

#[test]
fn nothing_slips_between_two_cells_that_meet_at_a_corner() {
    let fastest = "species.deer={count=500, size=10, speed=270, wander=0.2, starts_in=['pen']}";
    let mut world = world(&mapped(["a#", "#."], fastest), 1);
    while world.seconds() < 600.0 {
        run(&mut world, 60);
        assert!(all_are_in_the_pen(&world));
    }
}

#[test]
fn a_crowded_breeding_pen_holds_though_its_fence_is_thinner_than_a_step() {
    // A diamond, so that the fence runs across the cells' corners. It is 0.4 thick, and a step is 4.5.
    let rows = drawn(1000, |column, row| match column.abs_diff(500) + row.abs_diff(500) {
        ..200 => 'a',
        200 => '#',
        _ => '.',
    });
    let crowd = "world.max_animals=400; species.deer={count=100, size=10, speed=270, breeding.every=0.5, starts_in=['pen']}";
    let mut world = world(&mapped(rows, crowd), 1);
    for tick in 0..600 {
        world.step(&[]);
        assert!(all_are_in_the_pen(&world));
        if tick % 200 == 0 {
            world = World::restore(world.snapshot()).unwrap();
        }
    }
    assert_eq!(world.population(), 400);
}

#[test]
fn no_attack_crosses_a_fence() {
    let kills = |length| {
        let mut world =
            scene(&fence(length, ""), 1, &[at("lion", 198.0, 300.0), at("deer", 204.0, 300.0)]);
        run(&mut world, 60);
        world.counts()[DEER].died_of(Cause::Eaten)
    };
    assert_eq!((kills(400), kills(200)), (0, 1));
}

#[test]
fn no_wanderer_sticks_in_an_inner_corner() {
    let scenario = mapped(["##", "#."], "species.deer.speed=60; species.deer.passes_through=true");
    let mut world = scene(&scenario, 1, &vec![at("deer", 200.1, 200.1); 100]);
    let mut last_moved = [0; 100];
    for tick in 0..300 {
        let before: Vec<_> = world.positions().collect();
        world.step(&[]);
        for ((now, before), last) in world.positions().zip(before).zip(&mut last_moved) {
            *last = if now == before { *last } else { tick };
            assert!(tick - *last < 60);
        }
    }
}

#[test]
fn a_deer_that_is_chased_into_a_fence_runs_along_it() {
    let scenario = fence(
        400,
        "species.deer.speed=60; species.deer.sight=90; species.lion.speed=20; species.lion.sight=90",
    );
    let mut world = scene(&scenario, 1, &[at("deer", 195.0, 200.0), at("lion", 170.0, 200.0)]);
    run(&mut world, 60);
    let deer = position(&world, 0);
    assert!(deer.x > 198.0 && deer.x < 200.0 && (deer.y - 200.0).abs() > 50.0, "{deer:?}");
}

#[test]
fn a_hunter_follows_a_fence_round_its_end() {
    let scenario =
        fence(300, "species.lion.speed=60; species.lion.sight=500; world.turn_every=0.1");
    for lion_y in [90.0, 100.0, 110.0] {
        let mut world = scene(&scenario, 1, &[at("deer", 260.0, 100.0), at("lion", 150.0, lion_y)]);
        run_seconds(&mut world, 20.0);
        assert_eq!(world.counts()[DEER].living, 0, "from {lion_y}: {:?}", world.animal(1));
    }
}

#[test]
fn thirsty_animals_find_their_way_round_any_fence_to_water() {
    let shapes: [fn(usize, usize) -> bool; 4] = [
        |column, row| column == 50 && row < 80,
        |column, row| column == 50 && !(40..50).contains(&row),
        |column, row| column == row && (15..85).contains(&row),
        |column, row| column.abs_diff(50).pow(2) + row.abs_diff(50).pow(2) < 300,
    ];
    for (nth, is_fence) in shapes.into_iter().enumerate() {
        let rows = drawn(100, |column, row| if is_fence(column, row) { '#' } else { '.' });
        for turn_every in [0.0, 0.05, 0.1] {
            let scenario = mapped(&rows, &format!(
                "world={{width=200, height=200, turn_every={turn_every}}}; water={{spacing=200, radius=10}};
                 species.deer={{count=50, size=2, speed=50, thirst=40, passes_through=true}}"
            ));
            for seed in 1..=6 {
                let mut world = world(&scenario, seed);
                if world.ponds().all(|pond| world.terrain_at(pond.centre).is_none()) {
                    run_seconds(&mut world, 80.0);
                    assert_eq!(
                        world.population(),
                        50,
                        "fence {nth}, turns of {turn_every} s, seed {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn animals_start_in_one_cell_of_ten_thousand_and_so_do_scheduled_ones() {
    let rows = drawn(100, |column, row| if (column, row) == (71, 13) { 'a' } else { '.' });
    let changes =
        "species.deer.count=50; species.deer.starts_in=['pen']; schedule.more={at=0, add.deer=50}";
    let world = scene(&mapped(rows, changes), 1, &[]);
    assert!(world.population() == 100 && all_are_in_the_pen(&world));
}

#[test]
fn first_animals_spread_evenly_over_the_ground_that_is_open_to_them() {
    let world =
        world(&mapped(["..#.", "###."], "species.deer.count=5000; species.deer.size=0.1"), 1);
    assert_sound(&world);
    let on_the_left = mean(world.positions().map(|(_, place)| f64::from(place.x < 200.0)));
    assert!((on_the_left - 0.5).abs() < 0.025, "{on_the_left}");
}

#[test]
fn nothing_is_placed_or_moved_into_terrain_that_blocks_it() {
    let inputs = [
        at("deer", 50.0, 50.0),
        at("deer", 300.0, 50.0),
        Input::move_to(0, Point::new(300.0, 9.0)),
    ];
    let world = scene(&mapped([".#"], ""), 1, &inputs);
    assert_eq!(world.population(), 1);
    assert_near(position(&world, 0), 50.0, 50.0);
    assert_eq!(
        refusals(&world),
        [
            "`area` has no ground that is open to deer",
            "`positions` puts animal 0 on terrain that blocks it, so it stays"
        ]
    );
}

#[test]
fn the_map_is_stretched_with_its_first_row_on_top() {
    let world = world(&mapped(["a..", "..."], "world.width=300; world.height=100"), 1);
    let is_pen = |x, y| world.terrain_at(Point::new(x, y)) == Some("pen");
    assert!(is_pen(0.0, 0.0) && is_pen(99.999, 49.999) && is_pen(-5.0, -5.0));
    assert!(!is_pen(100.0, 0.0) && !is_pen(0.0, 50.0) && !is_pen(300.0, 100.0));
    let map = world.terrain().unwrap();
    assert_eq!((map.columns(), map.rows(), map.cell(0, 0), map.cell(1, 0)), (3, 2, Some(1), None));
}

#[test]
fn terrain_multiplies_the_speed_of_those_in_it() {
    let scenario = mapped([".a.."], "species.deer.speed=60; terrain.pen.speed=0.25");
    let mut world = scene(&scenario, 1, &[facing("deer", 39.0, 50.0, RIGHT)]);
    run_seconds(&mut world, 3.0);
    assert_near(position(&world, 0), 130.0, 50.0);
    assert_eq!(world.animal(0).unwrap().speed, 15.0);
    run(&mut world, 280 + 60);
    assert_near(position(&world, 0), 260.0, 50.0);
}

#[test]
fn cover_multiplies_the_range_at_which_an_animal_is_seen() {
    let is_seen = |cover: f64, distance: f64| {
        let scenario = mapped([".a"], &format!("species.lion.sight=40; terrain.pen.cover={cover}"));
        let world =
            scene(&scenario, 1, &[at("lion", 195.0, 50.0), at("deer", 195.0 + distance, 50.0)]);
        world.animal(0).unwrap().activity == Activity::Chasing
    };
    assert!(is_seen(0.5, 20.0) && !is_seen(0.5, 20.1) && !is_seen(0.0, 11.0));
    assert!(is_seen(2.0, 80.0) && !is_seen(2.0, 80.1));
}

#[test]
fn growth_multiplies_the_grazers_that_the_land_feeds() {
    let grazers = |rows: [&str; 1], growth: f64| {
        let changes = format!(
            "terrain.pen.growth={growth}; world.turn_every=0.25; grass={{patch=30, energy=200, regrowth.hay=0.1}};
             species.deer={{count=100, size=2, speed=50, wander=1, passes_through=true, energy={{max=100, upkeep=4}},
             grazing={{grass='hay', bite=0.5}}, breeding={{every=1, min_energy=80, cost=40}}}}"
        );
        let mut world = world(&mapped(rows, &changes.replace('\n', "")), 1);
        run_seconds(&mut world, 60.0);
        mean((0..60).map(|_| {
            run_seconds(&mut world, 1.0);
            world.population() as f64
        }))
    };
    let usual = grazers(["a"], 1.0);
    assert!((grazers(["a"], 2.0) / usual - 2.0).abs() < 0.15);
    // A patch bears the mean of the terrains that share it.
    assert!((grazers([&"a.".repeat(40)], 3.0) / usual - 2.0).abs() < 0.15);
    assert_eq!(grazers(["a"], 0.0), 0.0);
}

#[test]
fn a_fence_can_come_down_in_mid_run_but_not_go_up() {
    let mut world =
        world(&mapped(["a#."], "species.deer={count=50, size=5, speed=99, starts_in=['pen']}"), 1);
    world.step(&[Input::set("terrain.pen.blocks", "['lion']"), Input::set("map.rows", "['a..']")]);
    assert_eq!(
        refusals(&world),
        [
            "`terrain.pen.blocks` can only lose species once the run has started",
            "`map.rows` cannot change once the run has started"
        ]
    );
    world.step(&[Input::set("terrain.fence.blocks", "[]")]);
    run_seconds(&mut world, 5.0);
    assert!(world.positions().any(|(_, place)| place.x > 270.0));
}

/// Numbers the open cells so that those which are joined by their sides have one number.
fn regions(rows: &[String], wraps: bool) -> Vec<usize> {
    let side = rows.len();
    let is_open = |cell: usize| rows[cell / side].as_bytes()[cell % side] != b'#';
    let mut regions: Vec<usize> = (0..side * side).collect();
    loop {
        let before = regions.clone();
        for cell in (0..side * side).filter(|&cell| is_open(cell)) {
            let (row, column) = (cell / side, cell % side);
            let right = (wraps || column + 1 < side).then_some(row * side + (column + 1) % side);
            let below = (wraps || row + 1 < side).then_some((row + 1) % side * side + column);
            for next in [right, below].into_iter().flatten().filter(|&next| is_open(next)) {
                regions[cell] = regions[cell].min(regions[next]);
                regions[next] = regions[cell];
            }
        }
        if regions == before {
            return regions;
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn on_any_map_no_animal_leaves_the_region_that_it_began_in(
        seed: u64,
        side in 2..40_usize,
        cells in prop::collection::vec(0..5, 1600),
        wraps: bool,
    ) {
        let rows = drawn(side, |column, row| match cells[row * 40 + column] {
            0 | 1 if column + row > 0 => '#',
            2 => 'a',
            _ => '.',
        });
        let edges = if wraps { "wrap" } else { "walls" };
        let changes = format!(
            "world={{width=60, height=70, edges='{edges}'}}; terrain.pen.speed=0.3; species.lion.hunting.escape.deer=0.9;
             species.deer={{count=30, size=10, speed=270, sight=20}}; species.lion.count=3; species.lion.speed=200; species.lion.sight=99"
        );
        let Ok(mut world) = World::new(mapped(&rows, &changes), seed) else { return Ok(()) };
        let regions = regions(&rows, wraps);
        let region = |Point { x, y }| regions[(y * side as f64 / 70.0) as usize * side + (x * side as f64 / 60.0) as usize];
        let first: Vec<usize> = world.positions().map(|(_, place)| region(place)).collect();
        world.step(&[Input::steer_all((0..10).map(|id| (id, Point::new(300.0, 0.0).rotated(id as f64))))]);
        for _ in 0..200 {
            world.step(&[]);
            assert_sound(&world);
            for animal in world.animals() {
                prop_assert_eq!(region(animal.position), first[animal.id as usize]);
            }
        }
    }
}
