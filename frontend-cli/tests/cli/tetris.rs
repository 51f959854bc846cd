use crate::sandbox::Sandbox;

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
    for command in ["tetris perft TI --board", "tetris run --seed 1 --pieces 5 --board"] {
        let as_text = sandbox.ok(&format!("{command} T........./XX.XXXXXXX"));
        assert_eq!(sandbox.ok(&format!("{command} {fumen}")), as_text);
    }
    assert_eq!(sandbox.ok("tetris perft IOL"), "5266\n");
}

#[test]
fn a_replay_becomes_a_fumen_with_a_page_a_piece() {
    let sandbox = Sandbox::new();
    sandbox.ok("tetris run --seed 1 --pieces 3 --record r");
    let fumen = sandbox.ok("replay fumen r");
    // An empty field kept for three more pages, and three letters a page.
    assert!(fumen.starts_with("v115@vhD") && fumen.trim().len() == 8 + 4 * 3, "{fumen}");
}

#[test]
fn an_endless_game_with_no_limit_still_ends() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("tetris run --seed 1 --save s")["pieces"], 1000);
    assert_eq!(sandbox.json("tetris run --resume s")["pieces"], 2000);
}
