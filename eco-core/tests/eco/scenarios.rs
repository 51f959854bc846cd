//! Reading, changing and checking scenarios.

use eco_core::{Input, Scenario, World};
use proptest::prelude::*;

use crate::stage::*;

#[test]
fn a_file_reads_the_same_however_it_was_typed() {
    for (name, text) in Scenario::BUILTIN {
        // Symbols and the names of units keep their case, and are always in quotes.
        let has_map = text.contains("[map]");
        let shouted = text.lines().map(|line| match line.split_once('"') {
            Some((start, rest)) if has_map => format!("{}\"{rest}\n", start.to_uppercase()),
            _ => format!("{}\n", line.to_uppercase()),
        });
        let untidy = format!(
            "\u{feff}{}",
            String::from_iter(shouted).replace('\n', "  \r\n\r\n  ").replace(" = ", "=")
        );
        assert_eq!(Scenario::from_toml(&untidy).ok(), Scenario::builtin(name));
        assert_eq!(Scenario::builtin(name).unwrap().check(), Ok(()));
    }
}

#[test]
fn a_misspelt_key_in_a_file_is_shown_with_its_line_and_the_choices() {
    let error = Scenario::from_toml("[world]\nwidth = 9\nhieght = 9").unwrap_err().to_string();
    assert!(["line 3", "hieght", "`height`"].iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn a_bad_key_or_value_is_refused_by_name_with_what_is_allowed() {
    let cases = [
        ("species.loin.count", "3", "deer, lion, tiger, zebra"),
        ("species.lion.cuont", "3", "`count`"),
        ("species.lion.count", "-1", "whole number"),
        ("species.lion.count", "2.5", "whole number"),
        ("species.lion.count", "many", "whole number"),
        ("species.lion.count", "30000000", "20000000"),
        ("species.lion.count", "1000000", "too crowded"),
        ("species.lion.size", "nan", "from 0.1 to 250"),
        ("species.lion.sprint", "1000", "jump over"),
        ("species.lion.speed", "0.001", "0 or at least 0.0012"),
        ("schedule.x.weather", "rain", "keys together"),
        ("schedule.x", "{at=1, set='day=off'}", "square brackets"),
        ("species.lion.hunting.escape.deer", "1.5", "from 0 to 1"),
        ("species.lion.hunting.escape.gnu", "0.5", "deer, lion"),
        ("species.deer.grazing.grass", "hay", "short, tall"),
        ("species.=cmd", "{count=1, size=1, speed=1}", "letters"),
        ("world.width", "1e7", "from 1 to 1000000"),
        ("world.width", "20", "at least"),
        ("world.width.x", "1", "not a section"),
        ("grass.patch", "0.1", "patches"),
        ("wether", "off", "not in the scenario"),
        ("schedule.x", "{at=1, set=['world.width=5']}", "once the run has started"),
        ("schedule.x", "{at=1, add.gnu=1}", "deer, lion"),
    ];
    for (key, value, allowed) in cases {
        let mut scenario = Scenario::default();
        let error =
            scenario.set(key, value).and_then(|()| scenario.check()).unwrap_err().to_string();
        assert!(error.contains(key) && error.contains(allowed), "{key}={value}: {error}");
    }
}

#[test]
fn scaling_keeps_the_densities_and_hits_the_number() {
    for animals in [50, 1001, 10_000_000] {
        let mut herd = builtin("herd", "");
        herd.scale_to(animals).unwrap();
        assert_eq!((herd.population(), herd.check()), (animals, Ok(())));
        assert!((herd.world.width - 40.0 * (animals as f64).sqrt()).abs() < 1e-6);
        assert!(
            (f64::from(herd.species["lion"].count) - 0.09 * animals as f64).abs() <= 0.5 + 1e-9
        );
    }
    let mut savanna = Scenario::default();
    assert_eq!(savanna.scale_to(10_000_000).and_then(|()| savanna.check()), Ok(()));
    assert!(savanna.scale_to(0).is_err() && savanna.scale_to(u64::MAX).is_err());
}

fn extreme_changes() -> impl Strategy<Value = Vec<(String, &'static str)>> {
    let keys = keys(&Scenario::default());
    let values = &[
        "off", "0", "-1", "1e-9", "0.001", "0.1", "0.5", "1", "4", "250", "1000", "10000", "1e6",
        "1e9", "inf", "nan",
    ];
    prop::collection::vec((prop::sample::select(keys), prop::sample::select(values)), 1..40)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn whatever_is_accepted_runs_saves_and_loads(before in extreme_changes(), during in extreme_changes(), seed: u64) {
        let mut scenario = builtin("savanna", "world.max_animals=4000");
        scenario.scale_to(100).unwrap();
        for (key, value) in before {
            let mut changed = scenario.clone();
            let small = |it: &Scenario| it.population() < 2000 && it.world.width * it.world.height < 1e7;
            if changed.set(&key, value).is_ok() && changed.check().is_ok() && small(&changed) {
                scenario = changed;
            }
        }
        let mut world = world(&scenario, seed);
        for (key, value) in during {
            world.step(&[Input::set(&key, value)]);
            run(&mut world, 2);
        }
        assert_sound(&world);
        let mut restored = World::restore(world.snapshot()).unwrap();
        run(&mut world, 5);
        run(&mut restored, 5);
        prop_assert_eq!(restored.digest(), world.digest());
    }
}
