//! Rules as TOML: what is printed reads back, and what is wrong is refused by its key.

use tetris_core::Orientation::{East, North, South};
use tetris_core::{Config, Goal, Piece, Preset};

fn read(text: &str) -> Config {
    Config::default().with_rules_toml(text).unwrap()
}

#[test]
fn a_printed_preset_is_whole_and_reads_back_as_itself() {
    for &preset in Preset::ALL {
        let config = Config::default().with_preset(preset);
        // Under any other base too, so no key is missing from the file.
        for base in Preset::ALL {
            let text = config
                .rules_toml()
                .replace(&format!("base = \"{preset}\""), &format!("base = '{base}'"));
            assert_eq!(read(&text), config, "{preset} on {base}");
        }
    }
}

#[test]
fn what_a_file_leaves_out_comes_from_its_base() {
    let mut config = Config::default();
    config.goal = Goal::Sprint;
    let text = "\u{feff}base = 'League'\r\ndas = 7\r\n[kicks.st]\r\n0-r = [[1, -2]]\r\n";
    let config = config.with_rules_toml(text).unwrap();
    assert_eq!((config.goal, config.das, config.preset()), (Goal::Sprint, 7, None));

    let kicks = &config.rules.kicks;
    assert_eq!(kicks.get(Piece::T, North, East), [(1, -2)]);
    assert_eq!(
        (kicks.get(Piece::Z, North, East).len(), kicks.get(Piece::T, North, South).len()),
        (5, 6)
    );
    assert_eq!(read(&config.rules_toml()).rules, config.rules);
    assert_eq!(read(""), Config::default());
}

#[test]
fn a_wrong_file_is_refused_with_the_key_and_the_cause() {
    let seven = "kicks.T.0-R = [[0,0], [0,1], [0,2], [1,0], [1,1], [1,2], [2,0]]";
    let cases = [
        (seven, "kicks.T.0-R: a turn may try 6 shifts, not 7"),
        ("kicks.I.R-L = [[0, -3]]", "kicks.I.R-L: [0, -3] goes further than 2 cells"),
        ("kicks.I.R-L = [[0, 1], [0, 1]]", "kicks.I.R-L: [0, 1] comes twice"),
        ("kicks.I.R-L = [[0, 1, 2]]", "kicks.I.R-L: [0, 1, 2] is not a shift"),
        ("kicks.I.R-L = [0, 1]", "`kicks.I.R-L`"),
        ("kicks.I.R-R = []", "kicks.I.R-R: name a turn by two different states"),
        ("kicks.OT.0-R = []", "kicks.OT: an O turns on the spot"),
        ("kicks.all.0-R = []", "kicks.all: name a table by the letters"),
        ("kicks.ST.0-R = []\nkicks.T.0-R = []", "kicks.T.0-R: this turn of T is given twice"),
        ("base = 'nes'", "base: \"nes\" is not a rule set"),
        ("hodl = true", "hodl: no such key"),
        ("attack.surge = 1", "attack.surge: no such key"),
        ("hold = 'yes'", "expected a boolean in `hold`"),
        ("spins = 'all'", "`all_mini` in `spins`"),
        ("das = 0", "das must be from 1 to 60, not 0"),
        ("das = -1", "`das`"),
        ("timing = 3", "`timing`"),
        ("timing.gravity = []", "the length of timing.gravity must be from 1 to 100"),
        ("timing.gravity = [nan]", "from 0.01 to 3000 ticks, not NaN in `timing.gravity`"),
        ("scores.plain = [1, 2]", "scores.plain: give 5 numbers, not 2"),
        ("scores.plain = [1, 2, 3, 4, 5, 6]", "scores.plain"),
        ("attack.full = [1, 2, 3, 400]", "attack.full must be from 0 to 100, not 400"),
        ("\nhold = ", "line 2"),
    ];
    for (text, expected) in cases {
        let message = Config::default().with_rules_toml(text).expect_err(text).to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
}
