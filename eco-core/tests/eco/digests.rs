//! The same world on every machine. A change here means that old replays no longer verify.

use crate::scenes::SCENES;

#[test]
fn pinned_digests() {
    let show = |name, digest| format!("{name} {digest:#018x}");
    let found: Vec<_> = SCENES.iter().map(|it| show(it.name, (it.run)())).collect();
    assert_eq!(found, SCENES.iter().map(|it| show(it.name, it.digest)).collect::<Vec<_>>());
}

#[test]
#[cfg(feature = "threads")]
fn the_number_of_threads_never_shows() {
    use crate::stage::{builtin, world};

    let mut scenario =
        builtin("savanna", "species.deer.breeding.min_energy=40; world.max_animals=1810");
    scenario.scale_to(60_000).unwrap();
    let runs = [1, 2, 3, 24].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut world = world(&scenario, 1);
            let ticks = (0..45).map(|_| {
                world.step(&[]);
                (world.digest(), world.events().to_vec())
            });
            ticks.collect::<Vec<_>>()
        })
    });
    assert!(runs.iter().all(|run| *run == runs[0]));
    assert!(runs[0].iter().map(|(_, events)| events.len()).sum::<usize>() > 1000);
}
