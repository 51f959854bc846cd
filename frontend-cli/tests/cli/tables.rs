//! `--events` and `--tracks`, and games that were driven from outside.

use eco_core::{Input, Point, Scenario, World};
use persistence::Recording;

use crate::sandbox::{Sandbox, column};

const SMALL: &str = "eco run --seed 1 --animals 300 --set species.deer.mortality=0.01";

#[test]
fn the_events_add_up_to_the_totals_and_say_who_ate_whom() {
    let sandbox = Sandbox::new();
    let more = "schedule.more={at=1,add.lion=2}";
    let report = sandbox.json(&format!(
        "{SMALL} --set {more} --ticks 1200 --events e --csv c --tracks t --every 1"
    ));
    let [events, totals, tracks] = ["e", "c", "t"].map(|name| sandbox.read(name));
    assert!(events.starts_with("tick,event,id,species,x,y,age,cause,other\n"));
    let rows: Vec<Vec<&str>> = events.lines().map(|line| line.split(',').collect()).collect();
    let count = |kind: &str| rows.iter().filter(|row| row[1] == kind).count();
    assert_eq!(
        [count("born"), count("died")],
        [&report["births"], &report["deaths"]].map(|it| it.as_u64().unwrap() as usize)
    );
    assert_eq!(count("added"), 1);
    for cause in ["eaten", "other"] {
        let deaths = rows.iter().filter(|row| row[3] == "deer" && row[7] == cause).count();
        assert!(deaths > 0);
        assert_eq!(column(&totals, &format!("deer.{cause}")).pop().unwrap(), deaths.to_string());
    }

    // The other animal is in the tracks at that tick, within reach.
    let track = |tick: &str, id: &str| {
        let line = tracks.lines().find(|line| line.starts_with(&format!("{tick},{id},")));
        line.unwrap().split(',').collect::<Vec<_>>()
    };
    let apart = |a: &str, b: &str| (a.parse::<f64>().unwrap() - b.parse::<f64>().unwrap()).abs();
    let kill = rows.iter().find(|row| row[7] == "eaten").unwrap();
    let killer = track(kill[0], kill[8]);
    assert!(["lion", "tiger"].contains(&killer[2]) && apart(killer[3], kill[4]) < 15.0);
    let birth = rows.iter().find(|row| row[1] == "born").unwrap();
    assert_eq!(track(birth[0], birth[8])[2..5], birth[3..6]);
}

#[test]
fn the_last_tracks_are_the_census_with_a_column_for_each_mark() {
    let sandbox = Sandbox::new();
    sandbox
        .ok(&format!("{SMALL} --set species.lion.marks.rank=0.5 --ticks 70 --tracks t --census c"));
    let tracks = sandbox.read("t");
    let census = sandbox.read("c");
    let mut ticks = column(&tracks, "tick");
    ticks.dedup();
    assert_eq!(ticks, ["0", "60", "70"]);
    let last =
        tracks.lines().filter_map(|line| line.strip_prefix("tick,").or(line.strip_prefix("70,")));
    assert!(last.eq(census.lines()));
    for (species, rank) in column(&census, "species").into_iter().zip(column(&census, "rank")) {
        assert_eq!(rank, if species == "lion" { "0.5" } else { "" });
    }
}

#[test]
fn a_resumed_run_goes_on_with_its_events_and_tracks() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SMALL} --ticks 600 --events whole-e --tracks whole-t"));
    sandbox.ok(&format!("{SMALL} --ticks 300 --events e --tracks t --save s"));
    for _ in 0..2 {
        sandbox.ok("eco run --resume s --ticks 600 --events e --tracks t");
        assert_eq!(sandbox.read("e"), sandbox.read("whole-e"));
        assert_eq!(sandbox.read("t"), sandbox.read("whole-t"));
    }
    let edited = sandbox.read("e").replace(',', ";");
    sandbox.write("e", &edited);
    sandbox.run("eco run --resume s --ticks 600 --events e").says(1, "cannot be continued");
    assert_eq!(sandbox.read("e"), edited);
}

#[test]
fn a_table_from_the_first_release_gains_the_new_columns() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run classic --seed 1 --ticks 60 --csv c --save s");
    let cut = |line: &str| format!("{}\n", line.rsplitn(3, ',').last().unwrap());
    sandbox.write("c", sandbox.read("c").lines().map(cut).collect::<String>());
    sandbox.ok("eco run --resume s --ticks 120 --csv c");
    assert_eq!(column(&sandbox.read("c"), "lion.other"), ["", "0", "0"]);
}

#[test]
fn a_game_that_was_driven_from_outside_verifies() {
    let mut scenario = Scenario::default();
    scenario.set("species.deer.marks.seen", "0").unwrap();
    let mut game = Recording::<World>::new(scenario, 1).unwrap();
    for tick in 0..200 {
        let lions = game.game().animals().filter(|it| it.species_name == "lion");
        let steer = Input::steer_all(lions.map(|it| (it.id, it.heading.rotated(0.05) * 70.0)));
        let moved = Input::move_to(tick, Point::new(0.1 * tick as f64, 9.0));
        game.step(&[
            steer,
            moved,
            Input::feed(tick, 0.3),
            Input::mark(tick, "seen", 0.1),
            Input::kill(tick * 3),
        ]);
    }
    let sandbox = Sandbox::new();
    sandbox.write("r", game.to_replay().unwrap());
    assert_eq!(sandbox.json("replay verify r")["digest"], format!("{:016x}", game.game().digest()));
}
