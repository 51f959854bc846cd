//! The same world on every machine. A change here means that old replays no longer verify.

use crate::stage::*;

#[test]
fn pinned_digests() {
    let digests = [("classic", 3600), ("herd", 200), ("savanna", 3600)].map(|(name, ticks)| {
        let mut world = world(&builtin(name, ""), 1);
        run(&mut world, ticks);
        format!("{:016x}", world.digest())
    });
    assert_eq!(digests, ["0b4000cf18aa8bfc", "1247cc7ffcb41f4e", "5a4164f0d3281474"]);
}

#[test]
#[cfg(feature = "threads")]
fn the_number_of_threads_never_shows() {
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
