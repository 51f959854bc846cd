use std::fs;

use crate::sandbox::{Sandbox, column};

const GAMES: [(&str, &str); 2] = [("eco run", "--ticks"), ("tetris run", "--pieces")];

#[test]
fn save_and_resume_equals_never_stopping() {
    let sandbox = Sandbox::new();
    for (run, until) in GAMES {
        let whole = sandbox.json(&format!("{run} --seed 3 {until} 300 --record whole"));
        sandbox.ok(&format!("{run} --seed 3 {until} 131 --save save"));
        let resumed =
            sandbox.json(&format!("{run} --resume save {until} 300 --record resumed --save save"));
        assert_eq!(resumed["digest"], whole["digest"]);
        assert_eq!(sandbox.ok("replay diff whole resumed"), "no difference\n");
        for file in ["resumed", "save"] {
            assert_eq!(sandbox.json(&format!("replay verify {file}"))["digest"], whole["digest"]);
        }
    }
}

#[test]
fn show_gives_the_state_at_any_tick() {
    let sandbox = Sandbox::new();
    for (run, until) in GAMES {
        let early = sandbox.json(&format!("{run} --seed 3 {until} 17"));
        sandbox.ok(&format!("{run} --seed 3 {until} 40 --record replay --save save"));
        for file in ["replay", "save"] {
            let shown = sandbox.json(&format!("replay show {file} --at 17"));
            assert_eq!((&shown["digest"], &shown["state"]["tick"]), (&early["digest"], &17.into()));
            assert!(sandbox.ok(&format!("replay show {file}")).contains("At tick 40"));
        }
        sandbox.run("replay show replay --at 41").says(1, "--at must be from 0 to 40");
    }
}

#[test]
fn a_key_set_on_resuming_is_replayed_and_found_by_diff() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run classic --seed 1 --ticks 130 --save start");
    let resume = "eco run --resume start --ticks 400";
    sandbox.ok(&format!("{resume} --record a.replay --save a.save --csv a.csv --every 100"));
    sandbox.ok(&format!("{resume} --record b.replay --save b.save --set species.lion.speed=10"));
    assert_eq!(column(&sandbox.read("a.csv"), "tick"), ["130", "200", "300", "400"]);
    sandbox.ok("replay verify b.replay");

    let replays = sandbox.run("replay diff a.replay b.replay").says(1, "differ").stdout;
    assert!(
        replays.starts_with("They differ at tick 131, and last agree at tick 130"),
        "{replays}"
    );
    assert!(replays.contains("scenario.species.lion.speed") && replays.contains(", lion 20: "));
    let saves = sandbox.run("replay diff a.save b.save").says(1, "differ").stdout;
    assert!(saves.starts_with("They differ at tick 240, and last agree at tick 120"), "{saves}");

    sandbox.run(&format!("{resume} --set world.width=900")).says(1, "cannot change");
    sandbox.run("eco run --resume start --ticks 100").says(1, "is at tick 130");
}

#[test]
fn a_divergence_is_traced_to_its_tick_and_state() {
    let sandbox = Sandbox::new();
    sandbox.ok("tetris run --seed 1 --pieces 50 --record r --digest-every 1");
    let digest = sandbox.json("replay show r --at 20")["digest"].take();
    let digest = u64::from_str_radix(digest.as_str().unwrap(), 16).unwrap();
    forge(&sandbox, "r", &digest.to_be_bytes(), &(digest ^ 1).to_be_bytes());
    let ran =
        sandbox.run("replay verify r --json").says(1, "tick 19 matches, and tick 20 does not");
    assert!(ran.stdout.contains(r#""first_mismatch":20"#));

    sandbox.ok("tetris run --seed 1 --pieces 50 --record sound");
    let sound = sandbox.ok("replay digests sound");
    let cut = sandbox.run("replay digests r").says(1, "tick 20 does not").stdout;
    assert_eq!((sound.lines().count(), cut.lines().count()), (51, 21));
    assert!(sound.starts_with(&cut));
    assert!(cut.ends_with(&format!("\n20 {digest:016x}\n")));

    sandbox.ok("replay save r --at 20 --out here");
    sandbox.ok("tetris run --seed 1 --pieces 20 --save there");
    assert_eq!(sandbox.ok("replay diff here there"), "no difference\n");
    sandbox.run("replay save r --at 21 --out here").says(1, "tick 20 does not");
    sandbox.run("replay save r --at 20 --out ./r").says(1, "would destroy r");
}

#[test]
fn each_kind_of_wrong_file_has_its_own_message() {
    let sandbox = Sandbox::new();
    sandbox.ok("tetris run --pieces 5 --record replay --save save");
    sandbox.write("cut", &fs::read(sandbox.path("save")).unwrap()[..99]);
    sandbox.write("text", "some words");
    sandbox.run("tetris run --resume cut --save save").says(1, "cut: the file is damaged");
    sandbox.run("tetris run --resume replay").says(1, "it is a replay file");
    sandbox.run("eco run --resume save").says(1, "holds \"tetris\"");
    sandbox.run("replay verify text").says(1, "text: not a sameseed file");
    sandbox.run("replay verify missing").says(1, "missing: ");
    sandbox.ok("replay verify save");
}

#[test]
fn an_unwritable_output_is_refused_before_an_endless_run() {
    let sandbox = Sandbox::new();
    let endless = "eco run herd --ticks 99999999999 --save good";
    for option in ["--record", "--csv", "--census", "--plot"] {
        sandbox.run(&format!("{endless} {option} missing/x")).says(1, "cannot write missing/x");
        sandbox.run(&format!("{endless} {option} .")).says(1, "cannot write .");
        sandbox.run(&format!("{endless} {option} ./good")).says(1, "named for two outputs");
    }
    sandbox.run("tetris run --save missing/x").says(1, "cannot write");
    assert_eq!(sandbox.names("."), [""; 0]);
}

/// Changes a stored file, and makes its checksum right again. The two texts must be equally long.
fn forge(sandbox: &Sandbox, name: &str, old: &[u8], new: &[u8]) {
    let mut bytes = fs::read(sandbox.path(name)).unwrap();
    bytes.truncate(bytes.len() - 8);
    let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
    bytes[at..at + old.len()].copy_from_slice(new);
    bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
    sandbox.write(name, bytes);
}

#[test]
fn show_gives_the_header_of_somebody_elses_game() {
    let sandbox = Sandbox::new();
    sandbox.ok("tetris run --seed 77 --pieces 5 --record r");
    forge(&sandbox, "r", b"tetris", b"pacman");
    let shown = sandbox.json("replay show r");
    assert_eq!(shown["game"], "pacman");
    assert_eq!(shown["result"]["pieces"], 5);
    assert!(sandbox.ok("replay show r").contains("seed          77"));
    sandbox.run("replay verify r").says(1, "cannot play");
}

#[test]
fn an_unknown_section_is_from_a_newer_release_and_unset_ones_are_not_written() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run --seed 1 --ticks 1 --record r --save s");
    for (file, command) in [("r", "replay verify r"), ("s", "eco run --resume s")] {
        forge(&sandbox, file, b"\xa3day", b"\xa3sea");
        sandbox.run(command).says(1, "written by a newer release: it has the unknown field `sea`");
    }
    sandbox.ok("eco run classic --seed 1 --ticks 1 --record bare");
    let bare = fs::read(sandbox.path("bare")).unwrap();
    assert!(!String::from_utf8_lossy(&bare).contains("weather"));
}
