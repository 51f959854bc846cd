//! What a world asks of the allocator, on one thread.

use allocation_counter::measure;

use crate::stage::*;

fn on_one_thread(test: impl FnOnce() + Send) {
    #[cfg(feature = "threads")]
    let test = || rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(test);
    test();
}

#[test]
fn a_steady_tick_allocates_nothing() {
    on_one_thread(|| {
        let mut world = world(&builtin("herd", ""), 1);
        run(&mut world, 1500);
        assert_eq!(measure(|| run(&mut world, 300)).count_total, 0);
    });
}

#[test]
fn a_million_animals_stay_within_their_bytes() {
    for (name, most) in [("herd", 100), ("savanna", 160)] {
        on_one_thread(|| {
            let mut scenario = builtin(name, "");
            scenario.scale_to(1_000_000).unwrap();
            let peak = measure(|| run(&mut world(&scenario, 1), 3)).bytes_max;
            println!("{name}: {:.1} bytes an animal", peak as f64 / 1e6);
            assert!(peak <= most * 1_000_000);
        });
    }
}
