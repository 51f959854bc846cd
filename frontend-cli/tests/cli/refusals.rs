use crate::sandbox::Sandbox;

#[test]
fn a_bad_number_is_refused_with_the_name_of_its_option() {
    let sweep = "eco sweep classic --out out";
    let timed_sweep = format!("{sweep} --ticks 1");
    let seeded_sweep = format!("{sweep} --seeds 1..1");
    let whole_sweep = format!("{seeded_sweep} --ticks 1");
    // With the values that are whole numbers and yet not allowed.
    let options = [
        ("eco run classic", "seed", ""),
        ("eco run classic", "ticks", ""),
        ("eco run classic", "animals", "0 18446744073709551615"),
        ("eco run classic", "threads", "0 9999"),
        ("eco run classic", "every", "0"),
        ("eco run classic", "digest-every", "0 18446744073709551615"),
        ("tetris run", "pieces", ""),
        ("tetris run", "rows", "0 4294967295"),
        ("tetris run", "cols", "0 4294967295"),
        ("tetris run", "level", "0 4294967295"),
        ("tetris run --bot true", "bot-think", "18446744073709551615"),
        ("tetris run --bot true", "bot-timeout", "0 18446744073709551615"),
        ("tetris deal", "count", "18446744073709551615"),
        ("replay show file", "at", ""),
        (&timed_sweep, "seeds", "5..1 0..18446744073709551615 1.."),
        (&seeded_sweep, "ticks", "18446744073709551615"),
        (&whole_sweep, "shard", "0/0 2/2 1"),
    ];
    let sandbox = Sandbox::new();
    for (command, option, values) in options {
        for value in ["-1", "1.5", "NaN", "99999999999999999999"]
            .into_iter()
            .chain(values.split_whitespace())
        {
            let ran = sandbox.run(&format!("{command} --{option} {value}"));
            let named = ran.stderr.lines().next().is_some_and(|line| line.contains(option));
            assert!(matches!(ran.status, Some(1 | 2)) && named, "--{option} {value}: {ran:?}");
        }
    }
    assert_eq!(sandbox.names("."), [""; 0]);
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.toml", "[world]\nwidth = wide");
    for (command, status, cause) in [
        ("eco run savannah", 1, "savanna, classic, herd"),
        ("eco scenario savannah", 1, "savanna, classic, herd"),
        ("eco run bad.toml", 1, "line 2"),
        ("eco run --set world.widht=9", 1, "`width`"),
        ("eco run --set world.width=nan", 1, "`world.width` must be from"),
        ("eco run classic --set species.deer.count=99999", 1, "too crowded"),
        ("eco run --plot plot.png", 1, ".svg"),
        ("eco collect nowhere", 1, "no sweep is there"),
        ("tetris perft IOQ", 1, "'Q' is not a piece"),
        ("tetris board v115@!", 1, "fumen"),
        ("tetris run --cols 8 --bot true", 1, "10 columns"),
        ("eco run --set world.width", 2, "KEY=VALUE"),
        ("eco run --resume file --animals 1", 2, "cannot be used with"),
        ("tetris run --goal fun", 2, "marathon"),
        ("eco walk", 2, "walk"),
    ] {
        assert_eq!(sandbox.run(command).says(status, cause).stdout, "");
    }
}
