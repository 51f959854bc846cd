//! From what a user types to a scenario: the rules' version, spelling, scaling and notes.

use eco_core::{Base, RULES_VERSION, Recipe, Scenario};
use serde_json::{Value, json};

use crate::stage::*;

#[test]
fn a_typed_scenario_gets_the_newest_rules_and_a_stored_one_the_first() {
    assert_eq!(world(&bare(""), 1).rules_version(), RULES_VERSION);
    assert_eq!(bare("world={width=50, height=50}").world.rules, RULES_VERSION);
    assert_eq!(bare("world.rules=1; world={width=50, height=50}").world.rules, 1);
    assert!(bare("world.rules=3").check().unwrap_err().to_string().contains("from 1 to 2"));

    let mut stored = serde_json::to_value(bare("")).unwrap();
    assert!(!stored.to_string().contains("null"));
    let read = |stored: &Value| serde_json::from_value::<Scenario>(stored.clone());
    assert_eq!(read(&stored).unwrap(), bare(""));
    stored["world"].as_object_mut().unwrap().remove("rules");
    assert_eq!(read(&stored).unwrap(), bare("world.rules=1"));
    stored["world"]["depth"] = json!(100);
    assert!(read(&stored).is_err());
}

#[test]
fn a_builtin_name_under_rules_1_gives_the_digests_of_the_first_release() {
    let set = [("World.Rules".to_string(), "1".to_string())];
    for (name, animals, digest) in [
        ("savanna", None, 0xe5d5_cf78_81b4_8025_u64),
        ("savanna", Some(500), 0x288c_e9ac_1b1b_5952),
        ("classic", None, 0xbcfc_28da_aa1a_8a4f),
        ("herd", None, 0x957e_cf5c_36e0_ab84),
    ] {
        let recipe = Recipe { base: Base::Builtin(name), set: &set, animals };
        let mut world = world(&recipe.scenario().unwrap(), 3);
        run(&mut world, 600);
        assert_eq!(world.digest(), digest, "{name}");
    }
}

#[test]
fn numbers_are_read_as_people_write_them() {
    let cases = [
        ("species.deer.count", "1e3", "1000"),
        ("species.deer.count", "4.0", "4"),
        ("species.deer.count", "08", "8"),
        ("species.deer.count", "10_000", "10000"),
        ("species.deer.count", "+3", "3"),
        ("species.deer.speed", "30.", "30"),
        ("species.deer.speed", "-0.0", "0"),
        ("species.lion.hunting.escape.deer", ".5", "0.5"),
        ("species.deer.grazing", "{grass='e1', bite = .25}", "{bite=0.25,grass=\"e1\"}"),
        ("water", "{ spacing = 6E2, radius = 080 }", "{radius=80,spacing=600}"),
        (
            "schedule.x",
            "{at=01, set=['a=1.0'], add.deer=2.0}",
            "{add={deer=2},at=1,remove={},set=[\"a=1.0\"]}",
        ),
    ];
    for (key, written, plain) in cases {
        let scenario = bare(&format!("{key}={written}"));
        assert_eq!(scenario.get(key).unwrap(), plain);
        assert_eq!(bare(&format!("{key}={plain}")), scenario);
    }
    let file =
        "world = {width=4e2, height=0400} # it's 1.0\nspecies.a = {count=1e1, size=.5, speed=1}";
    assert_eq!(Scenario::from_toml(file).unwrap().population(), 10);
}

#[test]
fn switching_off_what_is_off_changes_nothing_but_a_mistyped_key_is_refused() {
    assert_eq!(bare("water=off; species.deer.sprint=off; world.max_animals=off"), bare(""));
    for key in [
        "watr",
        "species.gnu",
        "species.deer.sprnt",
        "species.lion.hunting.escape.gnu",
        "schedule.x.weather",
    ] {
        assert!(bare("").set(key, "off").is_err(), "{key}");
    }
}

#[test]
fn no_refusal_names_a_rust_type() {
    let keys = [
        "water",
        "species",
        "species.deer.count",
        "species.deer.speed",
        "species.deer.passes_through",
        "species.deer.grazing.grass",
        "schedule.x.weather",
        "schedule.x.set",
    ];
    let values = ["word", "3", "-1", "2.5", "1e30", "true", "[1]", "{a=1}", "{}", "{spacing=600"];
    let jargon =
        ["struct", "u32", "i64", "f64", "map", "sequence", "variant", "enum", "invalid type"];
    for key in keys {
        for value in values {
            if let Err(error) = builtin("savanna", "schedule.x.at=1").set(key, value) {
                assert!(!jargon.iter().any(|word| error.to_string().contains(word)), "{error}");
            }
        }
    }
}

#[test]
fn scaling_scales_the_schedule() {
    let scaled = |name, changes: &str, animals| {
        let mut scenario = builtin(name, changes);
        scenario.scale_to(animals).unwrap();
        scenario
    };
    for change in ["World.max_animals = 4e1", "world={width=800, height=600, max_animals=40}"] {
        let scenario = scaled("classic", &format!("schedule.x={{at=0, set=['{change}']}}"), 2200);
        assert_eq!(scene(&scenario, 1, &[]).scenario().world.max_animals, Some(4000));
    }
    for (rules, deer) in [(1, 56), (2, 55)] {
        let changes = format!("world.rules={rules}; schedule.x={{at=1, add.deer=50}}");
        assert_eq!(scaled("herd", &changes, 11_000).schedule["x"].add["deer"], deer);
    }
}

#[test]
fn notes_point_out_a_lost_species_and_an_entry_that_never_acts() {
    let notes = |changes, animals, last_tick| {
        let scenario = builtin("classic", changes);
        Recipe { base: Base::Scenario(&scenario), set: &[], animals }.notes(last_tick).join("\n")
    };
    assert!(notes("", Some(5), None).contains("no lion; 11 are"));
    assert_eq!(notes("", Some(11), None) + &notes("species.lion.count=0", Some(5), None), "");

    let late = "schedule.late={at=120, add.deer=1}";
    assert!(notes(late, None, None).contains("`schedule.late` never acts"));
    assert!(notes(late, None, Some(600)).contains("ends at 10 s"));
    assert_eq!(notes(late, None, Some(7201)), "");
    let extended = "schedule={late={at=120, add.deer=1}, more={at=1, set=['end.seconds=200']}}";
    assert_eq!(notes(extended, None, None), "");
}
