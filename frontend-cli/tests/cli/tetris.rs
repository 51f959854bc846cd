use serde::Deserialize;
use tetris_core::Field;

use crate::sandbox::Sandbox;

/// Each command that takes a board, up to the board.
const BOARD_COMMANDS: [&str; 3] =
    ["tetris board", "tetris perft TI --board", "tetris run --seed 1 --pieces 5 --board"];

#[test]
fn a_run_stops_at_its_pieces_or_its_goal() {
    let sandbox = Sandbox::new();
    let counted = sandbox.json("tetris run --seed 1 --pieces 50 --level 7");
    assert_eq!((&counted["pieces"], &counted["level"]), (&50.into(), &7.into()));
    assert_eq!(counted["end"], "pieces");
    let sprint = sandbox.json("tetris run --seed 1 --goal Sprint --cols 7 --rows 30");
    assert!(sprint["end"] == "goal" && sprint["lines"].as_u64() >= Some(40));
}

#[test]
fn deal_gives_the_pieces_that_a_game_plays() {
    let sandbox = Sandbox::new();
    sandbox.ok("tetris run --seed 9 --pieces 30 --record r");
    let inputs = sandbox.ok("replay inputs r");
    let played: String = inputs.split(r#""piece":""#).skip(1).map(|rest| &rest[..1]).collect();
    assert_eq!(sandbox.ok("tetris deal --seed 9 --count 30"), played + "\n");
}

#[test]
fn a_board_is_accepted_as_text_or_fumen_everywhere() {
    let sandbox = Sandbox::new();
    let fumen = sandbox.ok("tetris board ........../t........./##.XXXXXXX --fumen");
    assert_eq!(sandbox.ok(&format!("tetris board {fumen}")), "T........./XX.XXXXXXX\n");
    for command in BOARD_COMMANDS {
        let as_text = sandbox.ok(&format!("{command} T........./XX.XXXXXXX"));
        assert_eq!(sandbox.ok(&format!("{command} {fumen}")), as_text);
    }
    assert_eq!(sandbox.ok("tetris perft IOL"), "5266\n");
}

#[test]
fn a_replay_becomes_a_fumen_that_reads_back_page_by_page() {
    let sandbox = Sandbox::new();
    sandbox.ok("tetris run --seed 1 --pieces 12 --record r");
    let fumen = sandbox.ok("replay fumen r");
    for locked in [0, 1, 7, 12] {
        let state = &sandbox.json(&format!("replay show r --at {locked}"))["state"];
        let field = Field::deserialize(&state["field"]).unwrap();
        let page = locked + 1;
        let ran = sandbox.run(&format!("tetris board {fumen} --page {page}"));
        assert_eq!(ran.says(0, "the fumen has 13 pages").stdout, format!("{field}\n"));
    }
    sandbox.run(&format!("tetris board {fumen} --page 14")).says(1, "from 1 to 13, not 14");
}

#[test]
fn no_command_takes_an_empty_first_page_in_silence() {
    let sandbox = Sandbox::new();
    let note = "has 2 pages; this is page 1, which is empty; --page N picks another";
    for command in BOARD_COMMANDS {
        let first = sandbox.run(&format!("{command} v115@vhARQJvhAAAA")).says(0, note);
        assert_eq!(first.stdout, sandbox.ok(&format!("{command} ..........")));
        let second =
            sandbox.run(&format!("{command} v115@vhARQJvhAAAA --page 2")).says(0, "page 2");
        assert_eq!(second.stdout, sandbox.ok(&format!("{command} ...IIII...")));
    }
}

#[test]
fn a_board_may_be_a_field_file() {
    let sandbox = Sandbox::new();
    // The name is also a row of cells.
    sandbox.write("tst.txt", "\u{feff}# Two lines\r\n2\r\nXX________\r\nXXXX____XX\r\n");
    sandbox.write("broken", "2\nXX________\nXX_\n");
    for command in BOARD_COMMANDS {
        let as_text = sandbox.ok(&format!("{command} XX......../XXXX....XX"));
        assert_eq!(sandbox.ok(&format!("{command} tst.txt")), as_text);
        sandbox.run(&format!("{command} tss.txt")).says(1, "tss.txt");
        sandbox.run(&format!("{command} broken")).says(1, "broken: row 2 from the top has 3 cells");
    }
}

#[test]
fn an_endless_game_with_no_limit_still_ends() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("tetris run --seed 1 --save s")["pieces"], 1000);
    assert_eq!(sandbox.json("tetris run --resume s")["pieces"], 2000);
}

#[test]
fn printed_rules_play_as_their_preset_does() {
    let sandbox = Sandbox::new();
    let listed = sandbox.ok("tetris rules");
    let names: Vec<&str> = listed.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, ["guideline", "league", "classic"]);
    for name in names {
        sandbox.write("own.toml", sandbox.ok(&format!("tetris rules {name}")));
        for command in ["run --seed 1 --pieces 40", "deal --seed 1 --count 40", "perft TIS"] {
            let by_name = sandbox.ok(&format!("tetris {command} --rules {name}"));
            assert_eq!(sandbox.ok(&format!("tetris {command} --rules own.toml")), by_name);
        }
    }
    let pieces = |rules| sandbox.ok(&format!("tetris deal --seed 1 --count 40 --rules {rules}"));
    assert_ne!(pieces("Classic"), pieces("league"));
}

#[test]
fn a_replay_carries_its_rules() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "own.toml",
        "attack.plain = [7, 7, 7, 7]\ntiming.clear_delay = 5\nkicks.T.0-2 = [[0, 1]]",
    );
    let run = sandbox.json("tetris run --seed 1 --goal dig --rules own.toml --record r --save s");
    assert!(run["rules"] == "custom" && run["end"] == "goal" && run["attack"].as_u64() > Some(70));
    std::fs::remove_file(sandbox.path("own.toml")).unwrap();
    assert_eq!(sandbox.json("replay verify r")["digest"], run["digest"]);
    assert_eq!(sandbox.json("tetris run --resume s"), run);
}

#[test]
fn wrong_rules_are_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox
        .run("tetris perft T --rules leage")
        .says(1, "use guideline, league or classic, or the name of a file");
    sandbox.write("own.toml", "kicks.T.0-R = [[3, 0]]");
    sandbox
        .run("tetris run --rules own.toml")
        .says(1, "own.toml: kicks.T.0-R: [3, 0] goes further");
    sandbox.run("tetris run --rules classic --bot cat").says(1, "--bot needs rules with hold");

    sandbox.write("own.toml", "hold = false");
    sandbox.run("tetris run --rules own.toml --record own.toml").says(1, "own.toml");
    assert_eq!(sandbox.read("own.toml"), "hold = false");
}
