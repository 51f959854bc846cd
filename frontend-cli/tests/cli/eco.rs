use std::collections::HashSet;

use crate::sandbox::{Sandbox, column};

#[test]
fn a_drawn_seed_is_printed_and_gives_the_run_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.ok("eco run classic");
    let seed = first.split([' ', ':']).nth(2).unwrap();
    assert_eq!(sandbox.ok(&format!("eco run classic --seed {seed}")), first);
}

#[test]
fn two_processes_agree_at_each_of_1000_ticks() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run --seed 5 --ticks 1000 --record run.replay --digest-every 1");
    assert_eq!(sandbox.json("replay verify run.replay")["tick"], 1000);
}

#[test]
fn threads_change_no_byte_of_any_file() {
    let sandbox = Sandbox::new();
    let files = [1, 2, 3, 24, 1024].map(|threads| {
        let outputs = "--every 1 --csv csv --census census --save save --record replay";
        sandbox.ok(&format!(
            "eco run --seed 1 --animals 40000 --ticks 20 --threads {threads} {outputs}"
        ));
        ["csv", "census", "save", "replay"].map(|name| std::fs::read(sandbox.path(name)).unwrap())
    });
    assert!(files.iter().all(|it| *it == files[0]));
}

#[test]
fn the_table_the_census_and_the_json_agree_and_watching_changes_nothing() {
    let sandbox = Sandbox::new();
    let run = "eco run --seed 2 --ticks 250";
    let result =
        sandbox.json(&format!("{run} --every 100 --csv t.csv --census c.csv --plot p.svg"));
    assert_eq!(result["digest"], sandbox.json(run)["digest"]);
    assert_eq!(result["end"], "time_up");

    let table = sandbox.read("t.csv");
    let census = sandbox.read("c.csv");
    assert!(table.starts_with("tick,deer,lion,tiger,zebra,"));
    assert_eq!(column(&table, "tick"), ["0", "100", "200", "250"]);
    for (species, alive) in result["populations"].as_object().unwrap() {
        assert_eq!(column(&table, species)[3], alive.to_string());
        assert_eq!(column(&census, "species").iter().filter(|it| *it == species).count(), *alive);
    }
    for label in ["time (seconds)", "prey alive", "predators alive", "Inherited speed", "zebra"] {
        assert!(sandbox.read("p.svg").contains(label), "{label}");
    }
}

#[test]
fn animals_scales_the_world_and_animal_steps_counts_the_work() {
    let result = Sandbox::new().json("eco run herd --animals 1234 --ticks 10");
    assert_eq!(result["animal_steps"], 12_340);
    assert!(result["contacts"].as_u64().unwrap() > 0 && result["seconds"].is_f64());
}

#[test]
fn ticks_replaces_the_time_limit_but_not_an_extinction() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("eco run classic --seed 1 --set end.seconds=1 --ticks 90")["tick"], 90);
    let starved = sandbox.json("eco run classic --set species.lion.energy.upkeep=9999 --ticks 900");
    assert_eq!(starved["end"], "predators_gone");
}

#[test]
fn a_printed_scenario_runs_as_its_builtin_even_as_notepad_saves_it() {
    let sandbox = Sandbox::new();
    for row in sandbox.ok("eco scenario").lines().skip(1) {
        let name = row.split(' ').next().unwrap();
        let text = format!(
            "\u{feff}{}",
            sandbox.ok(&format!("eco scenario {name}")).replace('\n', "\r\n")
        );
        sandbox
            .write("mine.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        let digest =
            |it: &str| sandbox.json(&format!("eco run {it} --seed 1 --ticks 5"))["digest"].take();
        assert_eq!(digest("mine.toml"), digest(name));
    }
}

#[test]
fn unchecked_breeding_stops_at_the_cap_and_says_so() {
    let breeding = "--set species.deer.breeding.every=0.1 --set species.deer.breeding.min_age=0";
    let run = format!(
        "eco run classic --set species.lion.count=0 {breeding} --set world.max_animals=100 --json"
    );
    let ran =
        Sandbox::new().run(&format!("{run} --ticks 300")).says(0, "population cap was reached");
    assert!(ran.stdout.contains(r#""deer":100"#), "{ran:?}");
}

#[cfg(unix)]
#[test]
fn a_plot_of_an_empty_instant_is_sound_and_keeps_a_file_name_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("<a>&.toml", sandbox.ok("eco scenario classic"));
    sandbox.ok("eco run <a>&.toml --set species.lion.count=0 --set species.deer.count=0 --ticks 0 --plot p.svg");
    let plot = sandbox.read("p.svg");
    assert!(plot.contains("&lt;a&gt;&amp;.toml") && !plot.contains("NaN") && !plot.contains("inf"));
}

#[test]
fn a_run_names_its_rules_and_a_seed_of_the_first_release_reruns() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.ok("eco run classic --seed 3 --ticks 1").starts_with("classic, seed 3 (rules 2): ")
    );
    for (scenario, digest) in [
        ("savanna", "e5d5cf7881b48025"),
        ("savanna --animals 500", "288ce9ac1b1b5952"),
        ("classic", "bcfc28daaa1a8a4f"),
        ("herd", "957ecf5c36e0ab84"),
    ] {
        let result =
            sandbox.json(&format!("eco run {scenario} --seed 3 --ticks 600 --set world.rules=1"));
        assert_eq!(result["digest"], digest, "{scenario}");
        assert_eq!(result["rules_version"], 1);
    }
}

#[test]
fn numbers_read_as_people_write_them() {
    let sandbox = Sandbox::new();
    let digest =
        |options: &str| sandbox.json(&format!("eco run classic {options}"))["digest"].take();
    let plain = "--seed 8 --ticks 1000 --animals 100 --set species.lion.count=4 --set species.lion.hunting.escape.deer=0.5";
    let loose = "--seed 08 --ticks 1_000 --animals 1e2 --set species.lion.count=4.0 --set species.lion.hunting.escape.deer=.5";
    assert_eq!(digest(plain), digest(loose));
}

#[test]
fn a_seed_too_large_for_javascript_is_there_as_text() {
    let sandbox = Sandbox::new();
    let seed = "9007199254740993";
    for command in ["eco run classic --ticks 1", "tetris run --pieces 1"] {
        assert_eq!(sandbox.json(&format!("{command} --seed {seed} --record r"))["seed_text"], seed);
        assert_eq!(sandbox.json("replay show r")["seed_text"], seed);
    }
}

#[test]
fn what_is_allowed_but_surely_not_meant_gets_a_note() {
    let sandbox = Sandbox::new();
    for command in ["run --seed 1", "sweep --seeds 1 --out out"] {
        sandbox.write("classic", "not the built-in one");
        let ran = sandbox.run(&format!(
            "eco {command} classic --ticks 60 --animals 5 --set schedule.late={{at=9}}"
        ));
        ran.says(0, "write ./classic").says(0, "has no lion").says(0, "`schedule.late` never acts");
    }
}

#[test]
fn each_of_32_species_has_a_line_of_its_own() {
    let sandbox = Sandbox::new();
    let mut text = "world = { width = 999, height = 999 }\n".to_string();
    for number in 0..32 {
        text += &format!("species.s{number} = {{ count = {number}, size = 5, speed = 9 }}\n");
    }
    sandbox.write("many.toml", text);
    sandbox.ok("eco run many.toml --ticks 9 --plot p.svg");
    let plot = sandbox.read("p.svg");
    let lines = plot.lines().filter(|line| line.starts_with("<polyline"));
    let looks: HashSet<_> = lines.filter_map(|line| line.split("points").next()).collect();
    assert_eq!(looks.len(), 32);
}
